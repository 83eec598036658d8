// What can still be entered without dice, after the dice that have been entered.

import { ascending, countOf, legalKeeps, score, span, totals } from "./dice.js";

/** @param {TurnRules} turn @param {State} state */
export function possibleTotals(turn, { kept, roll, hand }) {
  const forced = roll.filter((face) => turn.forced.includes(face));
  const keeps = roll.length === hand ? legalKeeps(turn, roll) : [forced];
  const found = keeps.flatMap((keep) => {
    const banked = score(turn, [...kept, ...keep]);
    return totals({ ...turn, dice: hand - keep.length }).map((rest) => banked + rest);
  });
  return ascending([...new Set(found)]);
}

/** Whether so many hits take, or heal, all the lives that there are to be had.
 * @param {Rulebook} book @param {State} state @param {number} hits */
export function takesAll(book, { position, total, target, steal }, hits) {
  if (!steal) return false;
  const livesAfter = (/** @type {number} */ hits) =>
    `${book.after(position, { total, target, hits }).standing}`;
  return livesAfter(hits) === livesAfter(Math.max(hits + 1, steal.odds.length));
}

/** Whether this number of hits is offered as "so many or more".
 * @param {Rulebook} book @param {State} state @param {number} hits */
export const standsForMore = (book, state, hits) =>
  !!state.steal && hits < state.steal.mostHits && takesAll(book, state, hits);

/** The numbers of hits that the throw in hand can have. @param {State} state @param {Steal} steal */
export function possibleInThrow({ roll, hand }, steal) {
  const hits = countOf(roll, steal.number);
  return span(hits, hits + hand - roll.length);
}

/** The numbers of hits in all. The list ends at the first that takes all.
 * @param {Rulebook} book @param {State} state @param {Steal} steal */
export function possibleHits(book, state, steal) {
  const { roll, hand, leastHits } = state;
  const least = leastHits || steal.hits + possibleInThrow(state, steal)[0];
  const luckiest = steal.after([...roll, ...Array(hand - roll.length).fill(steal.number)]);
  const most = Math.min(luckiest.mostHits, steal.odds.length - 1);
  const all = span(Math.min(least, most), most);
  const last = all.findIndex((hits) => takesAll(book, state, hits));
  return last < 0 ? all : all.slice(0, last + 1);
}
