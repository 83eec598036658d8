// How each seat is supposed to play in the games that are played out, and the words for it.

import { living } from "./effects.js";
import { habitShown } from "./habits.js";

/** @typedef {{level: string, habit: Habit, isKnown: boolean}} Supposed */

/** By seat. A person makes the obvious keeps, and the computer those of its level. Nobody can ask
 * for advice inside a play-out, so the mover and the best computer hit the leader there.
 * @param {Rulebook} book @param {Position} position @param {Company} company @returns {Supposed[]} */
export const supposedWays = (book, { standing, mover }, { levels, turns }) =>
  standing.map((_, seat) => {
    const level = seat === mover ? "best" : levels[seat];
    if (level) return { level, habit: level === "best" ? "leader" : "next", isKnown: true };
    return { level: "obvious", habit: habitShown(book, turns, seat), isKnown: false };
  });

/** @param {Rulebook} book @param {Rules} rules @param {Position} position
 * @param {Supposed[]} supposed @param {string[]} names @returns {Phrase[]} */
export function supposedWords(book, rules, { standing, mover }, supposed, names) {
  const opponents = living(standing, mover).slice(1);
  const people = opponents.filter((seat) => !supposed[seat].isKnown);
  /** @type {Phrase[]} */
  const phrases = [];
  if (people.length) phrases.push([`supposed.keeps_${book.turn.direction > 0 ? "high" : "low"}`]);
  if (people.length && rules.healing) phrases.push(["supposed.no_healing"]);
  for (const habit of new Set(rules.spite ? people.map((seat) => supposed[seat].habit) : [])) {
    const alike = people.filter((seat) => supposed[seat].habit === habit);
    phrases.push([
      `supposed.${habit}`,
      { names: alike.map((seat) => names[seat]), n: alike.length },
    ]);
  }
  if (people.length < opponents.length) phrases.push(["supposed.computer"]);
  return phrases;
}
