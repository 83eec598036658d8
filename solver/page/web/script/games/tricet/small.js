// Win chances at a table with few lives left, with no levels: every position that play can still
// reach is worked out, on demand. Lives only fall here, and nobody picks a victim.
//
// A position is the lives of those still in, from the mover's on. A turn may change nothing, so a
// position and its rotations form a cycle. Its players reply to each other until nobody changes.

import { solveTurn } from "../../advice/turn.js";
import { span, sum, totals } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";
import { carryOut, seatsHit } from "./effects.js";

const SETTLED = 1e-11;
/** A cycle that has not settled after so many replies gets the mean of as many more. */
const REPLIES = 10;
const GUESSES = 2;
/** With guesses, a turn is solved anew only if the worth of changing nothing has moved this far. */
const STALE = 0.002;
/** If a lap of the table is this likely to change nothing, nobody will ever move. */
const STAND_OFF = 1 - 1e-9;

/** One number for a position, as nobody has 64 lives. @param {number[]} lives */
const nameOf = (lives) => lives.reduce((name, each) => name * 64 + each, 0);

/** @param {number[]} lives @param {number} steps */
const rotated = (lives, steps) => [...lives.slice(steps), ...lives.slice(0, steps)];

/** Makes a function that gives, for a total and the lives at stake, the chance of each loss.
 * @param {Rulebook} book */
function losses(book) {
  /** @type {Map<number, Float64Array>} */
  const known = new Map();
  return (/** @type {number} */ total, /** @type {number} */ lives) => {
    let chances = known.get(lives * 64 + total);
    if (!chances) {
      chances = new Float64Array(lives + 1);
      const duel = { standing: [lives, lives], mover: 0, rounds: 0, winners: [] };
      const [target] = book.targets(duel, total);
      for (const { chance, after } of outcomes(book, duel, total, target)) {
        chances[lives - after.standing[target]] += chance;
      }
      known.set(lives * 64 + total, chances);
    }
    return chances;
  };
}

/** The ways in which damage can fall among so many players, whatever its size: the *blows*. Each
 * total comes with the number of its own.
 * @param {Rulebook} book @param {EffectTable} table @param {number} players */
function blowsAmong(book, table, players) {
  const position = { standing: Array(players).fill(1), mover: 0, rounds: 0, winners: [] };
  const byTotal = totals(book.turn).map((total) => {
    const [[effect], [target]] = [table[total], book.targets(position, total)];
    const seats = seatsHit(effect, position, target);
    return { name: `${seats} ${effect.spills}`, seats, spills: effect.spills };
  });
  const blows = [...new Map(byTotal.map((blow) => [blow.name, blow])).values()];
  blows.sort((a, b) => a.seats[0] - b.seats[0]);
  const names = blows.map(({ name }) => name);
  return { blows, blowOf: byTotal.map(({ name }) => names.indexOf(name)) };
}

/** @param {Rulebook} book @param {EffectTable} table
 * @param {((worths: Float64Array) => Float64Array) | null} guess gives the totals' chances quickly.
 * With it, most turns are solved just once, when the guesses have brought their worths near. */
export function smallTables(book, table, guess) {
  /** Each player's chance, and whether all cycles from there on settled.
   * @type {Map<number, {wins: number[], settled: boolean}>} */
  const known = new Map();
  const lossesOf = losses(book);
  const possible = totals(book.turn);
  const worths = new Float64Array(6 * book.turn.dice + 1);
  const among = span(0, 8).map((players) => blowsAmong(book, table, Math.max(players, 2)));

  /** By blow and by the lives lost, everyone's chances afterwards. A loss of 0 is left to the
   * cycle. @param {number[]} lives @returns {Work<{ends: number[][][], settled: boolean}>} */
  function* successors(lives) {
    const players = lives.length;
    const ends = [];
    let settled = true;
    for (const { seats, spills } of among[players].blows) {
      const theirs = seats.map((seat) => lives[seat]);
      const atStake = spills ? sum(theirs) : Math.max(...theirs);
      /** @type {number[][]} */
      const byLoss = [[]];
      for (let amount = 1; amount <= atStake; amount++) {
        const after = carryOut([...lives], seats, -amount, spills);
        const next = [];
        for (let step = 1; step <= players; step++) {
          if (after[step % players]) next.push(after[step % players]);
        }
        const found = known.get(nameOf(next)) ?? (yield* solve(next));
        settled &&= found.settled;
        const wins = Array(players).fill(0);
        for (let step = 1, place = 0; step <= players; step++) {
          if (after[step % players]) wins[step % players] = found.wins[place++];
        }
        byLoss.push(wins);
      }
      ends.push(byLoss);
    }
    return { ends, settled };
  }

  /** The mover's best turn: the chance that no life is lost, and what the other outcomes add to
   * each player's chance. @param {number[][][]} ends @param {number} players
   * @param {number} unchanged the mover's chance if no life is lost
   * @param {(worths: Float64Array) => Float64Array} play gives the chances of the totals */
  function reply(ends, players, unchanged, play) {
    const { blowOf } = among[players];
    for (const [n, total] of possible.entries()) {
      const byLoss = ends[blowOf[n]];
      const odds = lossesOf(total, byLoss.length - 1);
      worths[total] = odds[0] * unchanged;
      for (let lost = 1; lost < odds.length; lost++) worths[total] += odds[lost] * byLoss[lost][0];
    }
    const chances = play(worths);
    const gains = Array(players).fill(0);
    let stay = 0;
    for (let n = 0; n < possible.length; n++) {
      const byLoss = ends[blowOf[n]];
      const odds = lossesOf(possible[n], byLoss.length - 1);
      stay += chances[possible[n]] * odds[0];
      for (let lost = 1; lost < odds.length; lost++) {
        const chance = chances[possible[n]] * odds[lost];
        if (!chance) continue;
        for (let player = 0; player < players; player++) {
          gains[player] += chance * byLoss[lost][player];
        }
      }
    }
    return { stay, gains };
  }

  /** Everyone's chances in each position of a cycle, as the sum of a geometric series.
   * @param {{stay: number, gains: number[]}[]} turns */
  function summed(turns) {
    const players = turns.length;
    return turns.map((_, first) => {
      const wins = Array(players).fill(0);
      let reach = 1;
      for (let step = 0; step < players; step++) {
        const { stay, gains } = turns[(first + step) % players];
        for (let n = 0; n < players; n++) wins[(n + step) % players] += reach * gains[n];
        reach *= stay;
      }
      return wins.map((win) => (reach > STAND_OFF ? Number.NaN : win / (1 - reach)));
    });
  }

  /** Makes a function that gives the chances of the totals for one position, reply after reply. */
  function turnPlayer() {
    let replies = 0;
    /** @type {{unchanged: number, chances: Float64Array} | null} */
    let last = null;
    return (/** @type {Float64Array} */ worths, /** @type {number} */ unchanged) => {
      if (guess && replies++ < GUESSES) return guess(worths);
      if (!last || Math.abs(unchanged - last.unchanged) > (guess ? STALE : 0)) {
        last = { unchanged, chances: solveTurn(book.turn, worths).chances };
      }
      return last.chances;
    };
  }

  /** @param {number[]} lives @returns {Work<{wins: number[], settled: boolean}>} */
  function* solve(lives) {
    const players = lives.length;
    if (players === 1) return { wins: [1], settled: true };
    const found = known.get(nameOf(lives));
    if (found) return found;
    const cycle = lives.map((_, steps) => rotated(lives, steps));
    const onward = [];
    for (const member of cycle) onward.push(yield* successors(member));

    // To begin with, a turn that changes nothing is taken to be like one that costs a victim a life.
    let unchanged = onward.map(({ ends }) => (ends[1] ?? ends[0])[1][0]);
    /** @type {number[][][]} */
    const history = [];
    let change = 1;
    const plays = cycle.map(turnPlayer);
    while (
      (change > SETTLED || (guess && history.length <= GUESSES)) &&
      history.length < 2 * REPLIES
    ) {
      const turns = onward.map(({ ends }, n) =>
        reply(ends, players, unchanged[n], (worths) => plays[n](worths, unchanged[n])),
      );
      const wins = summed(turns);
      const next = wins.map((_, n) => wins[(n + 1) % players][players - 1]);
      change = Math.max(...next.map((value, n) => Math.abs(value - unchanged[n])));
      unchanged = next;
      history.push(wins);
      yield;
    }
    const counted = history.slice(change > SETTLED ? REPLIES : -1);
    const settled = change <= SETTLED && onward.every((member) => member.settled);
    const results = cycle.map((_, n) => ({
      wins: lives.map((_, player) => sum(counted.map((wins) => wins[n][player])) / counted.length),
      settled,
    }));
    for (const [n, member] of cycle.entries()) known.set(nameOf(member), results[n]);
    return results[0];
  }

  return {
    solve,
    isSettled: (/** @type {number[]} */ lives) => !!known.get(nameOf(lives))?.settled,
  };
}
