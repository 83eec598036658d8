// A plan ranks the keeps and the targets of one turn, played for itself or for the win.

import { legalKeeps, score, totals } from "../rules/dice.js";
import { outcomes } from "../rules/outcomes.js";
import { solveTurn, stateOf, tied, worthsOf } from "./turn.js";

/** Best first, each with its loss. Ties go to the better mean total, then keep their order.
 * @template {{value: number, mean?: number}} T @param {T[]} options
 * @param {number} margin a smaller loss than this is too close to call */
function ranked(options, margin) {
  const most = Math.max(...options.map(({ value }) => value));
  const mean = (/** @type {T} */ option) => Math.round(1e9 * (option.mean ?? 0));
  return options
    .map((option) => ({ ...option, loss: tied(most, option.value) ? 0 : most - option.value }))
    .map((option) => ({ ...option, close: option.loss < margin }))
    .sort((a, b) => (tied(a.value, b.value) ? mean(b) - mean(a) : b.value - a.value));
}

/** @param {TurnRules} turn @param {number[]} worths @param {Plan["basis"]} basis
 * @param {Plan["targets"]} targets @param {number} margin @returns {Plan} */
export function planFor(turn, worths, basis = "turn", targets = () => [], margin = 0) {
  const { values, means } = solveTurn(turn, worths);
  const after = (/** @type {Dice} */ kept) =>
    stateOf(turn, turn.dice - kept.length, score(turn, kept));
  return {
    basis,
    targets,
    value: (kept) => values[after(kept)],
    chances: (kept) => solveTurn(turn, worths, after(kept)).chances,
    keeps: (kept, roll) =>
      ranked(
        legalKeeps(turn, roll).map((keep) => {
          const state = after([...kept, ...keep]);
          return { keep, value: values[state], mean: means[state] };
        }),
        margin,
      ),
  };
}

/** @param {Rulebook} book */
export const planForTurn = (book) => planFor(book.turn, worthsOf(book));

/** Null if the game does not settle, or the forecast cannot follow its rules.
 * @param {Rulebook} book @param {Forecast} forecast @param {Position} position
 * @returns {Work<Plan | null>} */
export function* planToWin(book, forecast, position) {
  if (!forecast.follows(position)) return null;
  /** @type {{target: number, value: number}[][]} */
  const uses = [];
  for (const total of totals(book.turn)) {
    const options = [];
    for (const target of book.targets(position, total)) {
      let value = 0;
      for (const { chance, after } of outcomes(book, position, total, target)) {
        value += chance * (yield* forecast.chance(after, position.mover, position));
      }
      if (Number.isNaN(value)) return null;
      options.push({ target, value });
      yield;
    }
    uses[total] = options;
  }
  const worths = uses.map((options) => Math.max(...options.map(({ value }) => value)));
  const basis = forecast.solved(position) ? "solved" : "estimate";
  const margins = forecast.margins(position);
  const targets = (/** @type {number} */ total) => ranked(uses[total], margins.choices);
  return planFor(book.turn, worths, basis, targets, margins.keeps);
}
