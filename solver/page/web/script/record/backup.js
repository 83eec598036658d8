// All games as one file, which holds the saved state just as the browser does.

import { FieldError } from "../rules/setup.js";
import { ScoreSheet } from "./score-sheet.js";
import { readSaved } from "./upgrade.js";

/** @param {SavedGame} game */
function isPlayable(game) {
  try {
    return new ScoreSheet({ ...game }).game.moves.length === game.moves.length;
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    return false;
  }
}

/** What tells one game from another, leaving aside a correction that is not finished. A game with a
 * date is the same under other names. @param {SavedGame} game */
function factsOf({ setup, started, moves, correction }) {
  const unfinished = correction?.finished ? null : correction;
  const fields = Object.entries({ ...setup, ...unfinished?.startWas }).filter(
    ([name, value]) => value && !(started && name.startsWith("name")),
  );
  return { beginning: `${started} ${fields.sort()}`, moves: unfinished?.was ?? moves };
}

/** Whether one game is the other, at the same or an earlier point.
 * @param {SavedGame} early @param {SavedGame} late */
function leadsTo(early, late) {
  if (early.started !== late.started) return false;
  const [first, all] = [early, late].map(factsOf);
  return first.beginning === all.beginning && first.moves.every((move, n) => move === all.moves[n]);
}

/** The answers that are not here yet. The same one may have been given twice.
 * @param {DrillAnswer[]} here @param {DrillAnswer[]} brought */
function newAnswers(here, brought) {
  const nameOf = (/** @type {DrillAnswer} */ { rules, kept, roll, cost }) =>
    `${rules} ${kept} ${roll} ${cost}`;
  const unmatched = here.map(nameOf);
  return brought.filter((answer) => {
    const place = unmatched.indexOf(nameOf(answer));
    if (place >= 0) unmatched.splice(place, 1);
    return place < 0;
  });
}

/** Adds a file's games and drill answers to those here, and says what came of it. No move is lost:
 * a game here gives way only to itself, played further. A faulty file changes nothing.
 * @param {Saved} saved is changed in place @param {string} text @returns {Phrase} */
export function restore(saved, text) {
  const file = readSaved(text);
  if (typeof file === "string") return [`backup.${file}`];
  if (!file.games.every(isPlayable)) return ["backup.damaged"];

  const inHand = saved.games[saved.current];
  const brought = file.games.filter((game) => !saved.games.some((here) => leadsTo(game, here)));
  const furtherOf = (/** @type {SavedGame} */ here) =>
    brought.find((game) => here.started && leadsTo(here, game));
  saved.games = [...saved.games.filter((here) => !furtherOf(here)), ...brought];
  saved.games.sort((a, b) => (a.started ?? 0) - (b.started ?? 0));
  saved.current = saved.games.indexOf(furtherOf(inHand) ?? inHand);
  saved.drill = [...newAnswers(saved.drill, file.drill), ...saved.drill];

  const count = (/** @type {SavedGame[]} */ games) =>
    games.filter(({ setup }) => setup.players).length;
  return ["backup.opened", { n: count(brought), known: count(file.games) - count(brought) }];
}
