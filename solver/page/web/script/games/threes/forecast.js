// Win chances in Threes Away. A duel is solved, and so is the last round at any table. Before that
// a larger table is estimated as a race, in which everyone plays each turn for its score alone.

import { solveTurn } from "../../advice/turn.js";
import { sum, totals } from "../../rules/dice.js";
import { inRoundOrder } from "./order.js";
import { race } from "./race.js";

/** @param {Rulebook} book @returns {Forecast} */
export function forecast(book) {
  const { turn } = book;
  const possible = totals(turn);
  const estimate = race(book);
  /** @type {Map<string, number>} */
  const known = new Map();

  /** Only differences matter; and in the last round, of those who have finished, only the leaders.
   * @param {Position} position @param {number} seat */
  function key({ standing, mover, rounds }, seat) {
    const leads = standing.map((score) => turn.direction * (score - standing[seat]));
    if (rounds > 1 || seat >= mover) return `${rounds} ${mover} ${seat} ${leads}`;
    const done = leads.slice(0, mover);
    return Math.max(...done) > 0 ? null : `${done.filter((n) => !n).length} ${leads.slice(mover)}`;
  }

  /** @param {Position} position @param {number} seat one who has just played, or played this round
   * @returns {Work<number>} */
  function* solve(position, seat) {
    const { winners, mover, standing } = position;
    // Those who draw for the first turn of a play-off have equal chances.
    const sharing = winners.length ? winners : book.mayStart(position);
    if (sharing.length) return Number(sharing.includes(seat)) / sharing.length;
    if (position.playOff || position.starter) return yield* solve(...inRoundOrder(position, seat));
    const name = key(position, seat);
    if (name === null) return 0;
    if (!known.has(name)) {
      const [worths, shares] = [Array(6 * turn.dice + 1).fill(0), Array(6 * turn.dice + 1).fill(0)];
      for (const total of possible) {
        const after = book.after(position, { total, target: mover, hits: 0 });
        worths[total] = yield* solve(after, mover);
        // Where the start rotates, the last player of a duel's round is also the first of the next.
        if (seat === mover) shares[total] = worths[total];
        else shares[total] = standing.length === 2 ? 1 - worths[total] : yield* solve(after, seat);
      }
      const { chances } = solveTurn(turn, worths);
      // Dividing keeps a certain win at exactly 1, and so the other's chance at exactly 0.
      known.set(
        name,
        sum(shares.map((share, total) => share * chances[total])) / sum([...chances]),
      );
      yield;
    }
    return known.get(name) ?? 0;
  }

  return {
    solved: ({ standing, rounds }) => standing.length === 2 || rounds === 1,
    *chance(position, seat) {
      if (position.winners.length || position.playOff) return yield* solve(position, seat);
      const [round, place] = inRoundOrder(position, seat);
      const solvable = round.standing.length === 2 || (round.rounds === 1 && place < round.mover);
      return yield* (solvable ? solve : estimate)(round, place);
    },
  };
}
