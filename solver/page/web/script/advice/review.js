// Skill and luck in win chance, as `solve verify --objective win` measures them. A decision costs
// what it loses against the best. A roll's luck is its best keep's worth, less the worth before it.

import { ascending } from "../rules/dice.js";
import { chanceAfter, judgeAt, optionFor, planToWin } from "./plans.js";

const NOISE = 1e-9;

/** A loss that the play-outs cannot tell from their own error is not charged.
 * @param {Ranked<{}>} option */
const costOf = ({ loss, close }) => (close ? 0 : loss);

/** @param {Ranked<{}>} option */
const isMistake = (option) => costOf(option) > NOISE;

/** A turn's keeps, each with the dice set aside before it. @param {Roll[]} rolls */
export const keepsOf = (rolls) =>
  rolls.map(({ roll, keep }, n) => {
    const kept = ascending(rolls.slice(0, n).flatMap((earlier) => earlier.keep));
    return { kept, roll, keep };
  });

/** @param {Grade} grade is added to @param {Plan} plan @param {Turn} turn @param {number} number its own */
function* gradeKeeps(grade, plan, { before: position, rolls }, number) {
  for (const { kept, roll, keep } of keepsOf(rolls)) {
    const keeps = plan.keeps(kept, roll);
    const made = optionFor(keeps, keep);
    grade.hasDice = true;
    grade.luck += keeps[0].value - plan.value(kept);
    grade.cost += costOf(made);
    if (isMistake(made))
      grade.keeps.push({ turn: number, position, kept, roll, keep, loss: made.loss, plan });
    yield;
  }
}

/** Gives the worth of what was chosen.
 * @param {Grade} grade is added to @param {Plan} plan @param {Turn} turn @param {number} number its own */
function gradeChoice(grade, plan, { before: position, rolls, total, target }, number) {
  const targets = plan.targets(total);
  const [chosen] = targets.filter((option) => option.target === target);
  const { loss, value } = chosen;
  // As in `solve verify`, a turn that was entered without dice stays out of the sums.
  if (rolls.length) grade.cost += costOf(chosen);
  if (isMistake(chosen))
    grade.choices.push({ turn: number, position, target, best: targets[0].target, loss, plan });
  return value;
}

/** Each seat's grade, or null if some turn has no win chances.
 * @param {Setup} setup @param {Forecast} forecast @param {Turn[]} turns
 * @returns {Work<{grades: Grade[], estimated: boolean} | null>} */
export function* review(setup, forecast, turns) {
  const { book, players } = setup;
  /** @type {Grade[]} */
  const grades = players.map(() => ({ cost: 0, luck: 0, hasDice: false, keeps: [], choices: [] }));
  let estimated = false;
  for (const [number, turn] of turns.entries()) {
    const { before, after, rolls, stealRolls, total } = turn;
    const grade = grades[before.mover];
    const earlier = turns.slice(0, number); // a decision is judged by what was known then
    if (rolls.length) {
      const plan = yield* planToWin(setup, forecast, before, earlier);
      if (!plan) return null;
      estimated ||= plan.basis === "estimate";
      yield* gradeKeeps(grade, plan, turn, number);
    }
    if (stealRolls.length || book.targets(before, total).length > 1) {
      const plan = yield* planToWin(setup, forecast, before, earlier, [total]);
      if (!plan) return null;
      estimated ||= plan.basis === "estimate";
      const expected = gradeChoice(grade, plan, turn, number);
      const judge = judgeAt(setup, forecast, before, earlier);
      if (stealRolls.length) grade.luck += (yield* chanceAfter(judge, after)) - expected;
    }
  }
  for (const { keeps, choices } of grades) {
    keeps.sort((a, b) => b.loss - a.loss);
    choices.sort((a, b) => b.loss - a.loss);
  }
  return { grades, estimated };
}
