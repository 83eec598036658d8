// Keeps that follow a few lines, in which the first yes decides.

import { ascending, FACES, objection, score, span } from "../rules/dice.js";
import { usual } from "../rules/setup.js";

/** The faces that score, best first. @param {TurnRules} turn */
const bestFirst = ({ points, direction }) =>
  FACES.filter((face) => points[face - 1]).sort(
    (a, b) => direction * (points[b - 1] - points[a - 1]),
  );

/** The obvious keeps: every die of the two best faces. @param {TurnRules} turn @returns {CardLine[]} */
export const obviousLines = (turn) => [{ faces: ascending(bestFirst(turn).slice(0, 2)) }];

/** The cautious keeps: every die of the best face. @param {TurnRules} turn @returns {CardLine[]} */
export const cautiousLines = (turn) => [{ faces: bestFirst(turn).slice(0, 1) }];

/** The card nearest to the rules, and whether it was made for just these.
 * @param {Game} game @param {Rules} rules */
export function cardFor(game, rules) {
  const fits = (/** @type {Card} */ card) =>
    Object.entries(card.rules).every(([name, value]) => rules[name] === value);
  const [card] = game.cards.filter(fits);
  const others = game.options.filter(({ name }) => !(name in card.rules) && name !== "rounds");
  const exact = others.every((option) => rules[option.name] === usual(option, rules));
  return { ...card, exact };
}

/** A die that scores nothing is always kept. A line that the rules forbid is passed over.
 * @param {TurnRules} turn @param {CardLine[]} lines @param {Dice} kept @param {Dice} roll */
export function keepByLines(turn, lines, kept, roll) {
  const isFree = (/** @type {number} */ face) => !turn.points[face - 1];
  const inRoll = score(turn, roll);
  const inAll = inRoll + score(turn, kept);
  for (const line of lines) {
    const keep = roll.filter((face) => line.faces.includes(face) || isFree(face));
    const [least, most] = line.inAll ?? [0, Infinity];
    const yes =
      !keep.every(isFree) &&
      roll.length <= (line.mostRolled ?? Infinity) &&
      roll.length - keep.length <= (line.mostLeft ?? Infinity) &&
      inRoll <= (line.mostInRoll ?? Infinity) &&
      inAll >= least &&
      inAll <= most;
    if (yes && !objection(turn, roll, keep)) return keep;
  }
  if (roll.some(isFree)) return roll.filter(isFree);
  const [best] = bestFirst(turn).filter((face) => roll.includes(face));
  return oneOf(turn, best, roll);
}

/** One die of this face, or all of them if they must go together.
 * @param {TurnRules} turn @param {number} face @param {Dice} roll */
const oneOf = (turn, face, roll) => (turn.oneFace ? roll.filter((one) => one === face) : [face]);

/** The card's last word: for a keep that is sure to put the mover out, the best die that is not.
 * @param {Rulebook} book @param {Pick<State, "position" | "kept" | "roll">} state @param {Dice} keep */
export function safeguarded({ turn, putsOut }, { position, kept, roll }, keep) {
  if (!putsOut) return keep;
  const leavesAChance = (/** @type {Dice} */ dice) => {
    const [banked, left] = [score(turn, [...kept, ...dice]), roll.length - dice.length];
    return span(banked + left, banked + 6 * left).some((total) => !putsOut(position, total));
  };
  const faces = bestFirst(turn).filter((face) => roll.includes(face));
  return [keep, ...faces.map((face) => oneOf(turn, face, roll))].find(leavesAChance) ?? keep;
}
