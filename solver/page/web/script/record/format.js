// The shape of the saved state. docs/maintaining/page.md describes it.

import { FACES } from "../rules/dice.js";

export const VERSION = 4;

/** @param {any} value */
const isTexts = (value) =>
  typeof value === "object" &&
  !!value &&
  Object.values(value).every((one) => typeof one === "string");
/** @param {any} value */
const isList = (value) => Array.isArray(value) && isTexts(value);
/** @param {any} value @param {(one: any) => boolean} test */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);
/** @param {any} value */
const isDice = (value) => isListOf(value, (face) => FACES.includes(face));

/** @param {any} turn */
const isLaterTurn = (turn) =>
  isList(turn?.moves) && [turn.number, turn.seat, turn.total, turn.target].every(Number.isInteger);

/** @param {any} progress */
const isProgress = (progress) =>
  [progress?.settled, progress?.kept].every(Number.isInteger) &&
  isListOf(progress.waiting, isLaterTurn) &&
  isListOf(
    progress.unfit,
    (turn) => isLaterTurn(turn) && ["over", "out", "victim"].includes(turn.reason),
  );

/** @param {any} correction @returns {boolean} */
const isCorrection = (correction) =>
  isProgress(correction) &&
  Number.isInteger(correction.turn) &&
  (correction.was === null || isList(correction.was)) &&
  isTexts(correction.startWas) &&
  isList(correction.undone) &&
  (correction.previous === null || isCorrection(correction.previous)) &&
  isListOf(correction.placings, (one) => isProgress(one) && Number.isInteger(one.after));

/** @param {any} time */
const isTime = (time) => Number.isInteger(time) && !Number.isNaN(new Date(time).getTime());

/** @param {any} game */
const isGame = (game) =>
  isTexts(game?.setup) &&
  (game.started === null || isTime(game.started)) &&
  isList(game.moves) &&
  isList(game.undone) &&
  (game.correction === null || isCorrection(game.correction));

/** @param {any} answer */
const isAnswer = (answer) =>
  typeof answer?.rules === "string" &&
  isDice(answer.kept) &&
  isDice(answer.roll) &&
  Number.isFinite(answer.cost);

/** @param {any} saved @returns {saved is Saved} */
export const isValid = (saved) =>
  saved?.version === VERSION &&
  typeof saved.language === "string" &&
  [saved.advice, saved.coach, saved.stealDice].every((one) => typeof one === "boolean") &&
  isList(saved.quick) &&
  (saved.draft === null || isTexts(saved.draft)) &&
  isListOf(saved.games, isGame) &&
  Number.isInteger(saved.current) &&
  isListOf(saved.drill, isAnswer);

/** @returns {Saved} */
export const blank = () => ({
  version: VERSION,
  language: "",
  advice: true,
  coach: false,
  quick: [],
  stealDice: false,
  draft: null,
  games: [],
  current: 0,
  drill: [],
});
