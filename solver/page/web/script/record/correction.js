// The turns that come after a corrected one, and whether each still fits.

import { kindOf, spell } from "../rules/moves.js";
import { isSpent, play } from "../rules/referee.js";

/** What a correction has for its turn if it changes how the game began. */
export const THE_START = -1;

/** @param {State} state */
export const isBetweenTurns = ({ phase, roll, kept }) =>
  phase === "over" || (phase === "turn" && !roll.length && !kept.length);

/** Every turn after this one, with any that is under way.
 * @param {State[]} states before each move, and after the last @param {string[]} moves
 * @param {number} turn @returns {LaterTurn[]} */
export function laterTurns(states, moves, turn) {
  const now = states[states.length - 1];
  const later = [];
  for (let number = turn + 1; number <= now.turns.length; number++) {
    const own = moves.filter((_, n) => states[n].turns.length === number);
    const seat = (now.turns[number]?.before ?? now.position).mover;
    const { total, target } = now.turns[number] ?? now;
    if (own.length) later.push({ number, seat, total, target, moves: own });
  }
  return later;
}

/** @param {LaterTurn} turn @param {MoveKind} kind */
export const hasMove = ({ moves }, kind) => moves.some((move) => kindOf(move) === kind);

/** The same choice, among the targets of now. Where the rules name the victim, the player chose
 * only to hit, and whoever is now in that place takes it.
 * @param {Rulebook} book @param {State} state @param {number} target */
function sameChoice(book, { position, total }, target) {
  const targets = book.targets(position, total);
  return targets.includes(target) ? target : targets.filter((seat) => seat !== position.mover)[0];
}

/** The moves that play a turn from here, or why there are none: the game is "over", its player is
 * "out", the "victim" whom they picked is out, or it is too "early", since another's turn comes first.
 * The moves stop short of the turn's end if a steal that ended early can now take more.
 * @param {Setup} setup @param {State} start @param {LaterTurn} turn
 * @returns {string[] | "over" | "out" | "victim" | "early"} */
export function refit(setup, start, turn) {
  const { book } = setup;
  const { seat, total, target, moves } = turn;
  if (start.phase === "over") return "over";
  if (book.isOut(start.position, seat)) return "out";
  let state = start;
  /** @type {string[]} */
  const fitted = [];
  /** Passes over a move that is no longer legal: a draw, where there is now no play-off.
   * @param {string} move */
  function add(move) {
    const next = play(setup, state, move);
    if (!next) return;
    state = next;
    fitted.push(move);
  }

  const draws = moves.filter((move) => kindOf(move) === "draw");
  for (const move of draws) add(move);
  if (state.position.mover !== seat) return "early";
  if (book.picksVictim(total) && book.isOut(state.position, target)) return "victim";

  // Whether there is a choice, and whether a steal ends early, depend on the lives.
  const isAimed = target !== seat || hasMove(turn, "choice");
  for (const move of moves) {
    const kind = kindOf(move);
    if (kind === "draw" || kind === "choice" || kind === "earlyEnd") continue;
    add(move);
    if (state.phase === "choice" && isAimed) add(spell("choice", sameChoice(book, state, target)));
  }
  if (isSpent(book, state)) add(spell("earlyEnd"));
  return fitted;
}
