// The computer's moves, and dice rolled on the screen.

import { FACES, span } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { drawing } from "../rules/referee.js";
import { cardFor, keepByLines, obviousLines, safeguarded } from "./cards.js";

/** @template T @param {T[]} options @param {() => number} random */
export const anyOf = (options, random = Math.random) =>
  options[Math.floor(random() * options.length)];

/** The move that rolls all dice not yet entered. @param {State} state @param {() => number} random */
export function rollMove({ hand, roll }, random = Math.random) {
  const faces = span(1, hand - roll.length).map(() => anyOf(FACES, random));
  return spell("roll", faces);
}

/** @param {Setup} setup @param {State} state @param {Plan | null} plan null while it is worked out
 * @returns {Dice | null} null if the computer needs the plan */
export function computerKeep({ game, rules, book, levels }, { position, kept, roll }, plan) {
  const level = levels[position.mover];
  if (level === "best") return plan?.keeps(kept, roll)[0].keep ?? null;
  if (level === "obvious") return keepByLines(book.turn, obviousLines(book.turn), kept, roll);
  const keep = keepByLines(book.turn, cardFor(game, rules).lines, kept, roll);
  return safeguarded(book, { position, kept, roll }, keep);
}

/** The next move, or null if it has to wait for the plan. Below its best level, the computer hits
 * the first victim on offer and never heals.
 * @param {Setup} setup @param {State} state @param {Plan | null} plan @param {() => number} random */
export function computerMove(setup, state, plan, random = Math.random) {
  const { position, phase, total, roll, hand } = state;
  const seats = drawing(setup.book, state);
  if (seats.length && !state.drawn) return spell("draw", anyOf(seats, random));
  if (phase === "choice") {
    const [next] = setup.book.targets(position, total);
    if (setup.levels[position.mover] !== "best") return spell("choice", next);
    return plan && spell("choice", plan.targets(total)[0]?.target ?? next);
  }
  if (roll.length < hand) return rollMove(state, random);
  const keep = computerKeep(setup, state, plan);
  return keep && spell("keep", keep);
}
