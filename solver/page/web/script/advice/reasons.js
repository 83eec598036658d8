// Which figures speak for the best keep, so that a reason never argues against the advice.

import { sum } from "../rules/dice.js";

/** How strongly the rounded figures speak for ours: 0 if it leads in none, or trails in a chance or
 * in the net of the means. Means have one unit, so lives taken can make up for lives lost. A life or
 * a point counts as much as a percentage point.
 * @param {Telling} ours @param {Telling} theirs @param {number} morePlaces */
function strength(ours, theirs, morePlaces) {
  const printed = (/** @type {Figure} */ { chance, mean }) =>
    Math.round((chance ?? mean ?? 0) * 10 ** (2 + morePlaces));
  const chances = [];
  let means = 0;
  for (const [n, figure] of ours.figures.entries()) {
    const lead = (figure.isBad ? -1 : 1) * (printed(figure) - printed(theirs.figures[n]));
    if (figure.chance === undefined) means += lead;
    else chances.push(lead);
  }
  return Math.min(...chances, means) < 0 ? 0 : 100 * sum(chances) + means;
}

/** The clause that speaks most for the best keep, as it tells each; or null if none does.
 * @param {Prospects} best @param {Prospects} other */
export function reason(best, other) {
  const [ours, theirs] = [best.tellings, other.tellings];
  for (const morePlaces of [0, 1]) {
    const strengths = ours.map((telling, n) => strength(telling, theirs[n], morePlaces));
    const n = strengths.indexOf(Math.max(...strengths));
    if (strengths[n]) return { ours: ours[n], theirs: theirs[n], morePlaces };
  }
  return null;
}
