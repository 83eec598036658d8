// The turn that both games share: roll, keep at least one die for good, roll the rest.

export const FACES = [1, 2, 3, 4, 5, 6];
/** A die whose face has not been entered. */
export const UNSEEN = 0;

/** @param {number} first @param {number} last */
export const span = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {number[]} numbers */
export const ascending = (numbers) => [...numbers].sort((a, b) => a - b);

/** @param {Dice} one @param {Dice} other */
export const areSame = (one, other) => `${one}` === `${other}`;

/** @param {Dice} dice @param {number} face */
export const countOf = (dice, face) => dice.filter((die) => die === face).length;

/** For each die, whether it is one of a part of them. Of 5 6 6, the part 6 gives no, yes, no.
 * @param {Dice} dice @param {Dice} part */
export const inPart = (dice, part) =>
  dice.map((face, n) => countOf(dice.slice(0, n), face) < countOf(part, face));

/** @param {TurnRules} turn @param {Dice} dice */
export const score = (turn, dice) => sum(dice.map((face) => turn.points[face - 1]));

/** Every total that a turn can make. @param {TurnRules} turn */
export function totals(turn) {
  let sums = [0];
  for (let die = 0; die < turn.dice; die++) {
    sums = [...new Set(sums.flatMap((banked) => turn.points.map((points) => banked + points)))];
  }
  return ascending(sums);
}

/** More dice first, then the higher faces, as ties are settled.
 * @param {TurnRules} turn @param {Dice} roll @returns {Dice[]} */
export function legalKeeps(turn, roll) {
  /** @type {Dice[]} */
  let keeps = [[]];
  for (const face of new Set(roll)) {
    const alike = roll.filter((die) => die === face);
    const fewer = turn.oneFace ? [[]] : alike.map((_, n) => alike.slice(n + 1));
    const parts = turn.forced.includes(face) ? [alike] : [alike, ...fewer];
    keeps = parts.flatMap((part) => keeps.map((keep) => keep.concat(part)));
  }
  return keeps
    .filter((keep) => keep.length && (!turn.oneFace || keep[0] === keep.at(-1)))
    .sort((a, b) => b.length - a.length);
}

/** Why a keep from among the dice rolled is illegal, or null.
 * @param {TurnRules} turn @param {Dice} roll @param {Dice} keep @returns {Phrase | null} */
export function objection(turn, roll, keep) {
  if (legalKeeps(turn, roll).some((legal) => areSame(legal, keep))) return null;
  if (!keep.length) return ["keep.none"];
  const left = roll.filter((face) => turn.forced.includes(face));
  const short = left.length > keep.filter((face) => turn.forced.includes(face)).length;
  return short ? ["keep.forced", { n: left[0] }] : ["keep.one_face"];
}
