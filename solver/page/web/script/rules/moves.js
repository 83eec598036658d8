// A move is saved as a letter and digits, such as `k566`. Only this file knows the letters.

/** @type {Record<MoveKind, string>} */
const LETTERS = {
  die: "d",
  roll: "r",
  keep: "k",
  total: "t",
  choice: "c",
  hitsInThrow: "x",
  hitsInAll: "h",
  hitsAtLeast: "a",
  earlyEnd: "e",
  draw: "s",
  restart: "n",
};
const KINDS = new Map(
  Object.entries(LETTERS).map(([kind, letter]) => [letter, /** @type {MoveKind} */ (kind)]),
);

/** `spell("keep", [5, 6, 6])` is "k566". @param {MoveKind} kind @param {number | Dice} value */
export const spell = (kind, value = []) => LETTERS[kind] + [value].flat().join("");

/** The kind is undefined if the text is no move. @param {string} text */
export function readMove(text) {
  const [, letter, digits = ""] = /^([a-z])(\d*)$/.exec(text) ?? [];
  return {
    kind: KINDS.get(letter),
    number: digits ? Number(digits) : Number.NaN,
    faces: [...digits].map(Number),
  };
}

/** @param {string} text */
export const kindOf = (text) => readMove(text).kind;
