// Skill and luck in win chance, as `solve verify --objective win` measures them. A decision costs
// what it loses against the best. A roll's luck is its best keep's worth, less the worth before it.

import { ascending } from "../rules/dice.js";
import { planToWin } from "./plans.js";

const NOISE = 1e-9;

/** An option that an estimate cannot tell from the best is no mistake. @param {Ranked<{}>} option */
const isMistake = ({ loss, close }) => loss > NOISE && !close;

/** A turn's keeps, each with the dice set aside before it. @param {Roll[]} rolls */
export const keepsOf = (rolls) =>
  rolls.map(({ roll, keep }, n) => {
    const kept = ascending(rolls.slice(0, n).flatMap((earlier) => earlier.keep));
    return { kept, roll, keep };
  });

/** Each seat's grade, or null if some turn has no win chances.
 * @param {Setup} setup @param {Forecast} forecast @param {Turn[]} turns
 * @returns {Work<{grades: Grade[], estimated: boolean} | null>} */
export function* review({ book, players }, forecast, turns) {
  /** @type {Grade[]} */
  const grades = players.map(() => ({ cost: 0, luck: 0, hasDice: false, keeps: [], choices: [] }));
  let estimated = false;
  for (const [
    turn,
    { before: position, after, rolls, stealRolls, total, target },
  ] of turns.entries()) {
    const plan = yield* planToWin(book, forecast, position);
    if (!plan) return null;
    estimated ||= plan.basis === "estimate";
    const grade = grades[position.mover];
    for (const { kept, roll, keep } of keepsOf(rolls)) {
      const keeps = plan.keeps(kept, roll);
      const [made] = keeps.filter((option) => `${option.keep}` === `${keep}`);
      grade.hasDice = true;
      grade.luck += keeps[0].value - plan.value(kept);
      grade.cost += made.loss;
      if (isMistake(made))
        grade.keeps.push({ turn, position, kept, roll, keep, loss: made.loss, plan });
    }
    const targets = plan.targets(total);
    const [chosen] = targets.filter((option) => option.target === target);
    // As in `solve verify`, what was entered without dice stays out of the sums.
    if (rolls.length) grade.cost += chosen.loss;
    if (stealRolls.length) {
      grade.luck += (yield* forecast.chance(after, position.mover, position)) - chosen.value;
    }
    if (isMistake(chosen)) {
      grade.choices.push({
        turn,
        position,
        target,
        best: targets[0].target,
        loss: chosen.loss,
        plan,
      });
    }
  }
  for (const { keeps, choices } of grades) {
    keeps.sort((a, b) => b.loss - a.loss);
    choices.sort((a, b) => b.loss - a.loss);
  }
  return { grades, estimated };
}
