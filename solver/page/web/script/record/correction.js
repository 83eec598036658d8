// The turns that come after a corrected one, and whether each still fits.

import { isSpent, play } from "../rules/referee.js";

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

/** The moves that play a turn from here, or why there are none: the game is "over", its player is
 * "out", its "victim" cannot be chosen, or it is too "early", since another's turn comes first.
 * @param {Setup} setup @param {State} start @param {LaterTurn} turn
 * @returns {string[] | "over" | "out" | "victim" | "early"} */
export function refit(setup, start, { seat, target, moves }) {
  if (start.phase === "over") return "over";
  if (setup.book.isOut(start.position, seat)) return "out";
  let state = start;
  /** @type {string[]} */
  const fitted = [];
  /** @param {string} move */
  function add(move) {
    const next = state.turns.length === start.turns.length && play(setup, state, move);
    if (!next) return false;
    state = next;
    fitted.push(move);
    return true;
  }

  for (const move of moves.filter((move) => move[0] === "s")) add(move);
  if (state.position.mover !== seat) return "early";
  // With other lives, a choice or the early end of a steal may be needed where it was not.
  for (const move of moves.filter((move) => !"sce".includes(move[0]))) {
    add(move);
    const wasChosen = target !== seat || moves.includes(`c${seat}`);
    if (state.phase === "choice" && wasChosen && !add(`c${target}`)) return "victim";
    if (isSpent(setup.book, state)) add("e");
  }
  const played = state.turns[start.turns.length] ?? state;
  const chose = moves.some((move) => move[0] === "c");
  return chose && played.target !== target ? "victim" : fitted;
}
