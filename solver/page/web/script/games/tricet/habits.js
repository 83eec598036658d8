// Whom a player hits: the habits of `solve advise --seats`, and which of them a person's hits show.

import { span } from "../../rules/dice.js";
import { living } from "./effects.js";

/** How likely each habit is taken to be before any hit. A judgement, and not a measurement. */
const PRIOR = { mixed: 0.5, leader: 0.1, weakest: 0.1, next: 0.1, previous: 0.1, random: 0.1 };
/** The share of hits that stray from a habit, so that one odd hit does not rule it out. */
const STRAY = 0.1;

/** Of equals, a habit hits whoever plays soonest. `mixed` is `leader`, `weakest` and `random`, a
 * third each. @param {Habit} habit @param {ArrayLike<number>} standing
 * @param {number[]} opponents in playing order @param {number} draw uniform, from 0 to below 1 */
export function victimOf(habit, standing, opponents, draw) {
  if (habit === "next") return opponents[0];
  if (habit === "previous") return opponents[opponents.length - 1];
  if (habit === "random") return opponents[Math.floor(draw * opponents.length)];
  if (habit === "mixed" && draw >= 2 / 3) {
    return opponents[Math.floor((3 * draw - 2) * opponents.length)];
  }
  const sign = habit === "leader" || (habit === "mixed" && draw < 1 / 3) ? 1 : -1;
  let victim = opponents[0];
  for (let n = 1; n < opponents.length; n++) {
    if (sign * standing[opponents[n]] > sign * standing[victim]) victim = opponents[n];
  }
  return victim;
}

/** The chance that one with this habit would have made this hit.
 * @param {Habit} habit @param {Turn} turn */
function likelihood(habit, { before: { standing, mover }, target }) {
  const opponents = living(standing, mover).slice(1);
  const parts = 3 * opponents.length; // within each, every draw gives the same victim
  const victims = span(1, parts).map((n) =>
    victimOf(habit, standing, opponents, (n - 0.5) / parts),
  );
  const share = victims.filter((victim) => victim === target).length / parts;
  return (1 - STRAY) * share + STRAY / opponents.length;
}

/** The likeliest habit of a seat, by Bayes' rule, from the turns in which it picked a victim.
 * @param {Rulebook} book @param {Turn[]} turns @param {number} seat */
export function habitShown(book, turns, seat) {
  const hits = turns.filter(
    ({ before, total, target }) =>
      before.mover === seat &&
      target !== seat &&
      book.targets(before, total).filter((other) => other !== seat).length > 1,
  );
  const habits = /** @type {Habit[]} */ (Object.keys(PRIOR));
  const logOdds = habits.map((habit) =>
    hits.reduce((odds, hit) => odds + Math.log(likelihood(habit, hit)), Math.log(PRIOR[habit])),
  );
  return habits[logOdds.indexOf(Math.max(...logOdds))];
}
