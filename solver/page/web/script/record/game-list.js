import { FieldError, levelled, nameFields, readSetup, startFields } from "../rules/setup.js";
import { newGame, ScoreSheet } from "./score-sheet.js";

/** Every game so far, and which of them is in hand. */
export class GameList {
  /** @type {WeakMap<SavedGame, ScoreSheet>} */
  replayed = new WeakMap();

  /** @param {Saved} saved is changed in place
   * @param {() => void} damaged is told before anything unplayable is dropped */
  constructor(saved, damaged) {
    this.saved = saved;
    /** @type {() => void} */
    this.damaged = damaged;
    const inHand = saved.games[saved.current];
    saved.games = saved.games.filter((game) => this.isReadable(game));
    this.resume(inHand);
    this.sheetOf(saved.games[saved.current]); // so that any damage is found before the first save
  }

  /** @param {SavedGame} game */
  isReadable(game) {
    try {
      readSetup(game.setup);
      return true;
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.damaged();
      return false;
    }
  }

  /** @param {SavedGame} game @returns {ScoreSheet} */
  sheetOf(game) {
    const sheet = this.replayed.get(game) ?? new ScoreSheet(game, this.damaged);
    this.replayed.set(game, sheet);
    return sheet;
  }

  get sheet() {
    return this.sheetOf(this.saved.games[this.saved.current]);
  }

  /** Oldest first, with the single turns that were played for advice. */
  get sheets() {
    return this.saved.games.map((game) => this.sheetOf(game));
  }

  /** Takes up this game, or single turns if it is gone. @param {SavedGame} game */
  resume(game) {
    this.saved.current = this.saved.games.indexOf(game);
    if (this.saved.current < 0) this.start({});
  }

  /** Throws a FieldError, and changes nothing, if the set-up is wrong. Single turns go on where
   * they were left under the same rules. @param {Fields} fields */
  start(fields) {
    const nameOf = (/** @type {Setup} */ { game, rules }) => JSON.stringify([game.id, rules]);
    const setup = readSetup(fields);
    const alike = this.saved.games.filter(
      (game) =>
        setup.solo && !game.setup.players && nameOf(readSetup(game.setup)) === nameOf(setup),
    );
    const game = alike.at(-1) ?? newGame(fields, Date.now());
    if (alike.length) game.setup = fields;
    else this.saved.games.push(game);
    this.resume(game);
  }

  /** Takes the names from the fields, and corrects the start if that has changed. @param {Fields} fields */
  amend(fields) {
    const { sheet } = this;
    sheet.amend(nameFields(fields));
    const start = startFields(fields);
    const [now, then] = [sheet.setup, readSetup({ ...sheet.game.setup, ...start })];
    const hasChanged =
      JSON.stringify([now.start, now.rules]) !== JSON.stringify([then.start, then.rules]);
    if (hasChanged) sheet.correctStart(start);
  }

  /** If it is the game in hand, single turns go on under its rules. @param {SavedGame} game */
  remove(game) {
    const inHand = this.sheet.game;
    this.saved.games = this.saved.games.filter((other) => other !== game);
    if (game === inHand) this.start({ ...levelled(game.setup), players: "" });
    else this.resume(inHand);
  }
}

/** An evening lasts until six in the morning. */
const SMALL_HOURS = 6;

/** The start of the day in whose evening a game began, or 0 if it has no date. @param {SavedGame} game */
export function eveningOf({ started }) {
  if (!started) return 0;
  const day = new Date(started);
  day.setHours(day.getHours() - SMALL_HOURS);
  return day.setHours(0, 0, 0, 0);
}

/** The finished games that each name played and won, most wins first. A shared win counts for each.
 * @param {ScoreSheet[]} sheets @param {(setup: Setup) => string[]} namesOf */
export function tally(sheets, namesOf) {
  /** @type {Map<string, {name: string, won: number, played: number}>} */
  const rows = new Map();
  for (const { setup, state } of sheets.filter(({ state }) => state.phase === "over")) {
    for (const [seat, name] of namesOf(setup).entries()) {
      const row = rows.get(name.toLowerCase()) ?? { name, won: 0, played: 0 };
      row.played++;
      if (state.position.winners.includes(seat)) row.won++;
      rows.set(name.toLowerCase(), row);
    }
  }
  return [...rows.values()].sort((a, b) => b.won - a.won);
}
