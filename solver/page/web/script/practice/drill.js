// The drill: single keeps, played for the turn alone.

import { optionFor } from "../advice/plans.js";
import { rolls } from "../advice/turn.js";
import { ascending, score, sum } from "../rules/dice.js";
import { cautiousLines, keepByLines, obviousLines } from "./cards.js";
import { anyOf } from "./computer.js";

/** So many rolls of each kind are dealt. */
const TRAPS = 6;
/** In lives or points. A smaller mistake is not worth dealing again. */
const WORTH_DRILLING = 0.05;
/** How often one of the player's own mistakes is dealt, if there is any. */
const SHARE_OF_OWN = 0.4;
export const BLOCK = 10;

/** Names the rules of a single turn, so that unlike rules have drills of their own. Stored answers
 * carry this name, so a new option may add to it only where it is used, as a list of rows does.
 * @param {Setup} setup */
export function drillName({ game, rules }) {
  const values = game.options
    .filter(({ wholeGame }) => !wholeGame)
    .flatMap(({ name, rows }) => (rows ? rules[name].map(rows.spelt) : [rules[name]]));
  return [game.id, ...values].join(" ");
}

/** @param {Plan} plan @param {Deal} deal @param {Dice} keep */
export const lossOf = (plan, { kept, roll }, keep) => optionFor(plan.keeps(kept, roll), keep).loss;

/** The rolls on which some lines lose. A roll's weight is how often it comes up, times what it costs.
 * @param {TurnRules} turn @param {Plan} plan @param {CardLine[]} lines */
function trapsFor(turn, plan, lines) {
  const found = [];
  /** By the number of dice kept, and then by their score. @type {Map<number, {kept: Dice, reach: number}>[]} */
  const states = Array.from({ length: turn.dice + 1 }, () => new Map());
  states[0].set(0, { kept: [], reach: 1 });
  for (let aside = 0; aside < turn.dice - 1; aside++) {
    for (const { kept, reach } of states[aside].values()) {
      for (const { roll, chance } of rolls(turn.dice - aside)) {
        const keep = keepByLines(turn, lines, kept, roll);
        const loss = lossOf(plan, { kept, roll }, keep);
        if (loss >= WORTH_DRILLING) found.push({ kept, roll, weight: reach * chance * loss });
        const more = ascending([...kept, ...keep]);
        const next = states[more.length].get(score(turn, more)) ?? { kept: more, reach: 0 };
        next.reach += reach * chance;
        states[more.length].set(score(turn, more), next);
      }
    }
  }
  return found;
}

/** @param {Deal} deal */
const nameOf = ({ kept, roll }) => `${kept} ${roll}`;

/** The worst traps for two rules of thumb. So that no one rule answers them, as many are taken for
 * each size of roll and each size of best keep. @param {TurnRules} turn @param {Plan} plan @returns {Deal[]} */
export function traps(turn, plan) {
  const found = [obviousLines(turn), cautiousLines(turn)]
    .flatMap((lines) => trapsFor(turn, plan, lines))
    .sort((a, b) => b.weight - a.weight);
  /** @type {Map<string, Deal[]>} */
  const kinds = new Map();
  for (const { kept, roll } of new Map(found.map((one) => [nameOf(one), one])).values()) {
    const kind = `${roll.length} ${plan.keeps(kept, roll)[0].keep.length}`;
    kinds.set(kind, [...(kinds.get(kind) ?? []), { kept, roll }].slice(0, TRAPS));
  }
  return [...kinds.values()].flat();
}

/** Mistakes from games and from the drill, but for those answered well in the drill since.
 * @param {Plan} plan @param {(Deal & Roll)[]} mistakes from games @param {DrillAnswer[]} answers
 * @returns {Deal[]} */
export function stillWrong(plan, mistakes, answers) {
  const past = mistakes.map((one) => ({ ...one, cost: lossOf(plan, one, one.keep) }));
  const inOrder = [
    ...answers.filter(({ relapsed }) => relapsed),
    ...past,
    ...answers.filter(({ relapsed }) => !relapsed),
  ];
  const latest = new Map(inOrder.map((one) => [nameOf(one), one]));
  return [...latest.values()].filter(({ cost }) => cost >= WORTH_DRILLING);
}

/** Marks the answers to a roll that has just gone wrong in a game, so that they no longer mend it.
 * @param {() => Plan} plan @param {Deal & Roll} made @param {DrillAnswer[]} answers */
export function noteRelapse(plan, made, answers) {
  const earlier = answers.filter((answer) => nameOf(answer) === nameOf(made));
  if (!earlier.length || lossOf(plan(), made, made.keep) < WORTH_DRILLING) return;
  for (const answer of earlier) answer.relapsed = true;
}

/** The next roll to answer, which is never the last one again.
 * @param {Deal[]} common @param {Deal[]} own @param {Deal | undefined} last @param {() => number} random */
export function deal(common, own, last, random = Math.random) {
  const isNew = (/** @type {Deal} */ one) => !last || nameOf(one) !== nameOf(last);
  const isOwn = own.some(isNew) && random() < SHARE_OF_OWN;
  const { kept, roll } = anyOf((isOwn ? own : common).filter(isNew), random);
  return { kept, roll, isOwn };
}

/** The mean cost of each ten answers, oldest first. The last block may be short.
 * @param {DrillAnswer[]} answers */
export function progress(answers) {
  const blocks = [];
  for (let first = 0; first < answers.length; first += BLOCK) {
    const costs = answers.slice(first, first + BLOCK).map(({ cost }) => cost);
    blocks.push({ from: first + 1, to: first + costs.length, mean: sum(costs) / costs.length });
  }
  return blocks;
}
