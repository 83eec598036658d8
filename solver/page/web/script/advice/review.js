// Skill and luck in win chance, as `solve verify --objective win` measures them. A decision costs
// what it loses against the best. A roll's luck is its best keep's worth, less the worth before it.

import { ascending } from "../rules/dice.js";
import { planToWin } from "./plans.js";

const WORST = 3;
const NOISE = 1e-9;

/** Each seat's grade, or null if the game does not settle.
 * @param {Setup} setup @param {Forecast} forecast @param {Turn[]} turns
 * @returns {Work<{grades: Grade[], estimated: boolean} | null>} */
export function* review({ book, players }, forecast, turns) {
  /** @type {Grade[]} */
  const grades = players.map(() => ({ cost: 0, luck: 0, worst: [] }));
  for (const { before: position, after, rolls, total, target } of turns) {
    const plan = yield* planToWin(book, forecast, position);
    if (!plan) return null;
    const grade = grades[position.mover];
    /** @type {Dice} */
    let kept = [];
    for (const { roll, keep } of rolls) {
      const keeps = plan.keeps(kept, roll);
      const [{ loss }] = keeps.filter((option) => `${option.keep}` === `${keep}`);
      grade.luck += keeps[0].value - plan.value(kept);
      grade.cost += loss;
      if (loss > NOISE) grade.worst.push({ position, kept, roll, keep, loss, plan });
      kept = ascending([...kept, ...keep]);
    }
    const [chosen] = plan.targets(total).filter((option) => option.target === target);
    grade.cost += chosen.loss;
    grade.luck += (yield* forecast.chance(after, position.mover)) - chosen.value;
  }
  for (const grade of grades)
    grade.worst = grade.worst.sort((a, b) => b.loss - a.loss).slice(0, WORST);
  return { grades, estimated: turns.some(({ before }) => !forecast.solved(before)) };
}
