// Reads a saved state, from this version of the page or any earlier one.

import { readMove, spell } from "../rules/moves.js";
import { standsForMore } from "../rules/possible.js";
import { statesOf } from "../rules/referee.js";
import { readSetup } from "../rules/setup.js";
import { laterTurns } from "./correction.js";
import { isValid, VERSION } from "./format.js";

/** In version 1 the game in hand was always the last. @param {any} saved */
function fromVersion1(saved) {
  const games = saved.games.map((/** @type {any} */ game) => ({
    ...game,
    undone: [],
    correction: null,
  }));
  return { ...saved, version: 2, coach: false, games, current: games.length - 1, drill: [] };
}

/** Versions 2 and 3 differ only in their number. @param {any} saved */
function fromVersion3(saved) {
  const games = saved.games.map((/** @type {any} */ game) => ({
    ...game,
    started: null,
    correction: game.correction && {
      ...game.correction,
      startWas: {},
      previous: null,
      placings: [],
    },
  }));
  const upgraded = { ...saved, version: 4, stealDice: false, games };
  return isValid(upgraded) ? { ...upgraded, games: upgraded.games.map(withOpenHits) } : null;
}

/** Before version 4, a tap on "2+" was saved as exactly 2 hits. Wherever 2 took all there was,
 * it becomes "at least 2". @param {SavedGame} game @returns {SavedGame} */
function withOpenHits(game) {
  let setup;
  try {
    setup = readSetup(game.setup);
  } catch {
    return game; // the list of games reports it
  }
  /** Some moves, and those that Redo would add. @param {string[]} moves @param {string[]} undone */
  const rewritten = (moves, undone) => {
    const all = [...moves, ...undone];
    const states = statesOf(setup, all);
    const each = all.map((move, n) => {
      const { kind, number } = readMove(move);
      const isOpen =
        kind === "hitsInAll" && states[n + 1] && standsForMore(setup.book, states[n], number);
      return isOpen ? [spell("hitsAtLeast", number), spell("earlyEnd")] : [move];
    });
    return { moves: each.slice(0, moves.length).flat(), undone: each.slice(moves.length).flat() };
  };

  const upgraded = { ...game, ...rewritten(game.moves, game.undone) };
  const { correction } = game;
  if (!correction?.was) return upgraded;
  const { moves: was, undone } = rewritten(correction.was, correction.undone);
  const settled = rewritten(game.moves.slice(0, correction.settled), []).moves.length;
  const states = statesOf(setup, was);
  const later = laterTurns(states, was.slice(0, states.length - 1), correction.turn);
  const waiting = correction.waiting.map(
    (turn) => later.find(({ number }) => number === turn.number) ?? turn,
  );
  return { ...upgraded, correction: { ...correction, was, undone, settled, waiting } };
}

/** @param {string} text @returns {Saved | "newer" | "damaged"} */
export function readSaved(text) {
  try {
    let saved = JSON.parse(text);
    if (saved.version > VERSION) return "newer";
    if (saved.version === 1) saved = fromVersion1(saved);
    if (saved.version === 2 || saved.version === 3) saved = fromVersion3(saved);
    return isValid(saved) ? saved : "damaged";
  } catch (error) {
    if (error instanceof SyntaxError || error instanceof TypeError) return "damaged";
    throw error;
  }
}
