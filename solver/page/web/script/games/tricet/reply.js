// One mover's reply to a grid's present values. A turn changes the lives of one player, so its
// successors are numbered player × levels + level.

import { totals } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";

/** @typedef {import("./grid.js").Grid} Grid */

/** For each total and each of its targets, by the target's level: where those lives land.
 * @param {Rulebook} book @param {Grid} grid */
function* landings(book, grid) {
  /** @param {number} lives @returns {Position} */
  const all = (lives) => ({
    standing: Array(grid.players).fill(lives),
    mover: 0,
    rounds: 0,
    winners: [],
  });
  const found = [];
  for (const total of totals(book.turn)) {
    const uses = [];
    for (const target of book.targets(all(1), total)) {
      const from = grid.levels.map((lives) => {
        const landed = new Map();
        for (const { chance, after } of outcomes(book, all(lives), total, target)) {
          for (const [level, weight] of grid.around(after.standing[target])) {
            const successor = target * grid.levels.length + level;
            landed.set(successor, (landed.get(successor) ?? 0) + chance * weight);
          }
        }
        return { to: Int32Array.from(landed.keys()), chance: Float64Array.from(landed.values()) };
      });
      uses.push({ target, from });
      yield;
    }
    found.push({ total, uses, best: uses[0].from[0] });
  }
  return found;
}

/** Makes a function that plays the turn in a position. That returns the chance that no level
 * changes, and fills `gains` with what the other outcomes add to each player's win chance.
 * @param {Rulebook} book @param {Grid} grid @param {Grid} smaller the grid for one player fewer
 * @param {(worths: Float64Array, position: number) => Float64Array} play gives the totals' chances */
export function* replier(book, grid, smaller, play) {
  const { players, values, strides, levels } = grid;
  const byTotal = yield* landings(book, grid);
  const targets = [
    ...new Set([0, ...byTotal.flatMap(({ uses }) => uses.map((use) => use.target))]),
  ];
  const width = levels.length;
  const now = new Int32Array(players);
  const rows = new Int32Array(players * width); // where each successor's values start
  const own = new Float64Array(players * width);
  const reached = new Float64Array(players * width);
  const worths = new Float64Array(6 * book.turn.dice + 1);
  /** A player's place once the dice have passed. @param {number} player */
  const place = (player) => (player ? player - 1 : players - 1);

  /** @param {number} out */
  function without(out) {
    let position = 0;
    for (let step = 1, seat = 0; step <= players; step++) {
      if (step % players === out) continue;
      position += (smaller.floor[levels[now[step % players]]] - 1) * smaller.strides[seat++];
    }
    return position * (players - 1);
  }

  /** @param {number} target @param {number} level @param {number} player */
  function value(target, level, player) {
    const row = rows[target * width + level] + place(player);
    if (level) return values[row];
    return player === target ? 0 : smaller.values[row - Number(place(player) > place(target))];
  }

  /** @param {number} position @param {Float64Array} gains */
  return (position, gains) => {
    const passed = grid.passed(position);
    for (let player = 0; player < players; player++) now[player] = grid.level(position, player);
    for (const target of targets) {
      const stride = strides[place(target)];
      for (let level = 0; level < width; level++) {
        const row = level ? (passed + (level - now[target]) * stride) * players : without(target);
        rows[target * width + level] = row;
        own[target * width + level] = value(target, level, 0);
      }
    }
    for (const entry of byTotal) {
      let most = -1;
      for (const { target, from } of entry.uses) {
        const landing = from[now[target]];
        let worth = 0;
        for (let n = 0; n < landing.to.length; n++) worth += landing.chance[n] * own[landing.to[n]];
        if (worth > most * (1 + 1e-14)) {
          most = worth;
          entry.best = landing;
        }
      }
      worths[entry.total] = most;
    }
    const chances = play(worths, position);
    reached.fill(0);
    for (const { total, best } of byTotal) {
      for (let n = 0; n < best.to.length; n++)
        reached[best.to[n]] += chances[total] * best.chance[n];
    }
    let stay = 0;
    gains.fill(0);
    for (const target of targets) {
      for (let level = 0; level < width; level++) {
        const chance = reached[target * width + level];
        if (level === now[target]) stay += chance;
        else if (chance) {
          for (let player = 0; player < players; player++) {
            gains[player] += chance * value(target, level, player);
          }
        }
      }
    }
    return stay;
  };
}
