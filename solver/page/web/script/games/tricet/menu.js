// A short menu of ways to play a turn. Picking from it is much faster than solving the turn.

import { solveTurn } from "../../advice/turn.js";
import { sum, totals } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";

/** A growing menu checks the first picks, and then one in so many, against the solved turn. */
const FIRST_CHECKS = 1000;
const CHECK_EVERY = 61;
/** A way joins it if it adds this much win chance, and there is room. */
const WORTH_ADDING = 0.0005;
const MOST_WAYS = 150;

/** The chances of the totals under ways to play, from timid to greedy.
 * @param {Rulebook} book @param {number} top @returns {Work<Float64Array[]>} */
export function* menu(book, top) {
  const ways = new Map();
  for (const own of [1, 2, 4, 30]) {
    for (const other of [1, 4, 10, 30]) {
      const standing = [Math.min(own, top), Math.min(other, top)];
      const position = { standing, mover: 0, rounds: 0, winners: [] };
      for (const greed of [0.1, 0.4, 1.2]) {
        const worths = [];
        for (const total of totals(book.turn)) {
          const ends = outcomes(book, position, total, book.targets(position, total)[0]);
          const lead = ends.map((end) => end.after.standing[0] - greed * end.after.standing[1]);
          worths[total] = sum(ends.map(({ chance }, n) => chance * lead[n]));
        }
        const { chances } = solveTurn(book.turn, worths);
        ways.set(`${chances.map((chance) => Math.round(100 * chance))}`, chances);
        yield;
      }
    }
  }
  return [...ways.values()];
}

/** @param {Float64Array[]} ways @param {Float64Array} worths */
export function bestOf(ways, worths) {
  let best = ways[0];
  let most = -1;
  for (const chances of ways) {
    let value = 0;
    for (let total = 0; total < chances.length; total++) value += chances[total] * worths[total];
    if (value > most) {
      best = chances;
      most = value;
    }
  }
  return best;
}

/** Like `bestOf`, but it adds to the ways those that they turn out to lack.
 * @param {TurnRules} turn @param {Float64Array[]} usual */
export function growing(turn, usual) {
  const ways = [...usual];
  let picks = 0;
  return (/** @type {Float64Array} */ worths) => {
    const picked = bestOf(ways, worths);
    if (++picks > FIRST_CHECKS && picks % CHECK_EVERY) return picked;
    const { chances } = solveTurn(turn, worths);
    const added = sum([...worths].map((worth, total) => worth * (chances[total] - picked[total])));
    if (added > WORTH_ADDING && ways.length < MOST_WAYS) ways.push(chances);
    return chances;
  };
}
