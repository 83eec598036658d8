// Solves a grid in order of total lives. A turn may change nothing, so a position and its rotations
// form a cycle: everyone replies, the replies are summed as a geometric series, and this repeats.
// If lives only fall, one sweep is enough.

import { span } from "../../rules/dice.js";
import { replier } from "./reply.js";

/** @typedef {import("./grid.js").Grid} Grid */

const SETTLED = 1e-13;
const SWEEPS_PER_POLICY = 10; // a turn's keeps are costly to find, and change little in a sweep

/** The lowest position of each cycle, by total level. @param {Grid} grid */
function* cycles(grid) {
  /** @type {number[][]} */
  const byLevel = span(0, grid.players * grid.base).map(() => []);
  for (let first = 0; first < grid.size; first++) {
    let [level, lowest] = [0, true];
    for (let step = 0, position = first; step < grid.players && lowest; step++) {
      level += position % grid.base;
      position = grid.passed(position);
      lowest = first <= position;
    }
    if (lowest) byLevel[level].push(first);
    if (first % 1000 === 0) yield;
  }
  return byLevel.flat();
}

/** Fills in the grid's values, and says whether they settled.
 * @param {Rulebook} book @param {Grid} grid @param {Grid} smaller
 * @param {(worths: Float64Array) => Float64Array} play
 * @param {{sweeps: number, replies: number}} effort @returns {Work<boolean>} */
export function* solveGrid(book, grid, smaller, play, { sweeps, replies }) {
  const { players, values } = grid;
  /** @type {Float64Array[]} */
  const played = Array(grid.size);
  let fresh = true;
  const reply = yield* replier(book, grid, smaller, (worths, position) => {
    // The first reply is borrowed from a neighbour, which gives the next one values to go on.
    const borrowed = played[position] || replies === 1 ? null : played[position - 1];
    if (fresh) played[position] = borrowed ?? play(worths);
    return played[position];
  });
  const members = new Int32Array(players);
  const stays = new Float64Array(players);
  const gains = span(1, players).map(() => new Float64Array(players));

  /** Returns the largest change. @param {number} first */
  function improve(first) {
    let round = 1;
    for (let step = 0; step < players; step++) {
      members[step] = step ? grid.passed(members[step - 1]) : first;
      stays[step] = reply(members[step], gains[step]);
      round *= stays[step];
    }
    if (round > 1 - 1e-9) return 1; // nobody will ever move
    let change = 0;
    for (let player = 0; player < players; player++) {
      let value = 0;
      // The first lap sums the series for the first position; the second hands it round.
      for (let lap = 0; lap < 2; lap++) {
        for (let step = players - 1; step >= 0; step--) {
          const column = (player + players - step) % players;
          value = gains[step][column] + stays[step] * value;
          if (!lap) continue;
          const cell = members[step] * players + column;
          change = Math.max(change, Math.abs(value - values[cell]));
          values[cell] = value;
        }
        value /= 1 - round;
      }
    }
    return change;
  }

  const order = yield* cycles(grid);
  for (let sweep = 0; sweep < sweeps; sweep++) {
    fresh = sweep % SWEEPS_PER_POLICY === 0;
    let largest = 0;
    for (const first of order) {
      let change = 1;
      for (let n = 0; n < replies && (n < 2 || change > SETTLED); n++) change = improve(first);
      largest = Math.max(largest, change);
      yield;
    }
    if (fresh && largest <= SETTLED) return true;
  }
  return false;
}
