import { kindOf, spell } from "../rules/moves.js";
import { drawing, isSpent, play, statesOf } from "../rules/referee.js";
import { readSetup } from "../rules/setup.js";
import { hasMove, isBetweenTurns, laterTurns, refit, THE_START } from "./correction.js";

/** @param {Fields} setup @param {number | null} started @returns {SavedGame} */
export const newGame = (setup, started = null) => ({
  setup,
  started,
  moves: [],
  undone: [],
  correction: null,
});

/** One game: its saved moves, replayed, with undo, redo and corrections. */
export class ScoreSheet {
  /** Before the first move, and after each. @type {State[]} */
  states = [];
  /** The sheet from before the correction, once it has been asked for. @type {ScoreSheet | null} */
  uncorrected = null;

  /** @param {SavedGame} game is changed in place
   * @param {() => void} damaged is told if a saved move is illegal */
  constructor(game, damaged = () => {}) {
    /** @type {SavedGame} */
    this.game = game;
    this.setup = readSetup(game.setup);
    if (!this.replay(game.moves)) damaged();
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  /** The correction that is still being entered, if any. */
  get correcting() {
    const { correction } = this.game;
    return correction && !correction.finished ? correction : null;
  }

  /** Whether a correction has been entered, and nothing has been played since. */
  get justCorrected() {
    const { correction } = this.game;
    return !!(correction?.finished && correction.was);
  }

  /** Whether a turn has been picked for correction, and nothing entered for it. */
  get isCorrectionEmpty() {
    return !!this.correcting && this.correcting.turn !== THE_START && !this.canUndo;
  }

  /** Whether a correction must be finished or cancelled before another can begin. */
  get isBusy() {
    return !!this.correcting && !this.isCorrectionEmpty;
  }

  /** The game as it counts: a correction changes it only once it is finished. @returns {ScoreSheet} */
  get counted() {
    if (!this.correcting?.was) return this;
    const setup = { ...this.game.setup, ...this.correcting.startWas };
    this.uncorrected ??= new ScoreSheet({ ...newGame(setup), moves: this.correcting.was });
    return this.uncorrected;
  }

  get canUndo() {
    const { moves, correction } = this.game;
    if (!correction?.was) return moves.length > 0;
    return moves.length > correction.settled || correction.placings.length > 0;
  }

  get canRedo() {
    return this.game.undone.length > 0;
  }

  /** Whether the next move is the computer's. It also draws for a play-off in which it has a seat.
   * @param {State} state */
  isComputers(state = this.state) {
    const { book, levels } = this.setup;
    const isBeingEntered = this.correcting?.turn === state.turns.length || state.leastHits > 0;
    if (state.phase === "over" || isBeingEntered) return false;
    const seats = state.drawn ? [] : drawing(book, state);
    return [state.position.mover, ...seats].some((seat) => levels[seat]);
  }

  /** Says whether all were legal. @param {string[]} moves */
  replay(moves) {
    this.states = statesOf(this.setup, moves);
    this.game.moves = moves.slice(0, this.states.length - 1);
    return this.game.moves.length === moves.length;
  }

  /** @param {string} move */
  add(move) {
    const next = play(this.setup, this.state, move);
    if (!next) return false;
    this.states.push(next);
    this.game.moves.push(move);
    return true;
  }

  /** Says whether the move was legal. @param {string} move */
  play(move) {
    if (move === this.game.undone[0]) return this.redo();
    if (!this.add(move)) return false;
    if (isSpent(this.setup.book, this.state)) this.add(spell("earlyEnd"));
    this.game.undone = [];
    this.afterMove();
    return true;
  }

  /** Whether no person made this move, so that it is undone with the one before.
   * @param {State} state before it @param {string} move */
  isAutomatic(state, move) {
    const isComputers = this.isComputers(state) && this.setup.levels.includes("");
    return isComputers || kindOf(move) === "earlyEnd";
  }

  /** Takes back one tap. If that had let a correction place later turns, they wait again. */
  undo() {
    while (this.canUndo) {
      this.unplaceTurns();
      const [move] = this.game.moves.splice(-1);
      this.states.pop();
      this.game.undone.unshift(move);
      if (!this.isAutomatic(this.state, move)) break;
    }
  }

  redo() {
    const { undone } = this.game;
    if (!undone.length) return false;
    do {
      this.add(undone.splice(0, 1)[0]);
      this.afterMove();
    } while (undone.length && this.isAutomatic(this.state, undone[0]));
    return true;
  }

  /** Changes some fields of the set-up. The moves are the caller's to mend. @param {Fields} fields */
  amend(fields) {
    this.game.setup = { ...this.game.setup, ...fields };
    this.setup = readSetup(this.game.setup);
    this.uncorrected = null;
  }

  /** Goes back to the start of a turn, for it to be entered anew. The later turns wait.
   * @param {number} turn from 0 */
  correct(turn) {
    if (!this.makeWay()) return;
    const settled = this.game.moves.findIndex(
      (move, n) => this.states[n].turns.length === turn && kindOf(move) !== "draw",
    );
    const { was } = this.beginCorrection(turn, settled);
    this.replay(was.slice(0, settled));
  }

  /** Plays every turn again, from other lives, scores or rounds. @param {Fields} start all of its fields */
  correctStart(start) {
    if (!this.makeWay()) return;
    const correction = this.beginCorrection(THE_START, 0);
    for (const name of Object.keys(start)) correction.startWas[name] = this.game.setup[name] ?? "";
    this.amend(start);
    this.replay([]);
    this.placeWaitingTurns(correction);
  }

  /** Says whether a correction can begin. */
  makeWay() {
    if (this.isCorrectionEmpty) this.cancelCorrection();
    return !this.correcting;
  }

  /** The turns after this one. A mistyped correction may have left some out, so a second try at
   * the same turn takes them from before the first. @param {number} turn */
  turnsAfter(turn) {
    const { setup, moves, correction } = this.game;
    const unfit = correction?.unfit ?? [];
    let before = { setup, moves, unfit };
    for (let tried = correction; tried?.was && tried.turn === turn; tried = tried.previous) {
      const itsSetup = { ...before.setup, ...tried.startWas };
      before = { setup: itsSetup, moves: tried.was, unfit: tried.previous?.unfit ?? [] };
    }
    const hasLostNone = before.unfit.length === unfit.length;
    if (hasLostNone) return { waiting: laterTurns(this.states, moves, turn), unfit };
    const states = statesOf(readSetup(before.setup), before.moves);
    return { waiting: laterTurns(states, before.moves, turn), unfit: before.unfit };
  }

  /** @param {number} turn @param {number} settled */
  beginCorrection(turn, settled) {
    const { moves, undone, correction: previous } = this.game;
    /** @type {Correction & {was: string[]}} */
    const correction = {
      turn,
      was: moves,
      startWas: {},
      undone,
      previous,
      settled,
      ...this.turnsAfter(turn),
      kept: 0,
      placings: [],
      finished: false,
    };
    Object.assign(this.game, { correction, undone: [] });
    this.uncorrected = null;
    return correction;
  }

  cancelCorrection() {
    const { correction } = this.game;
    if (!correction?.was) return;
    Object.assign(this.game, { correction: correction.previous, undone: correction.undone });
    this.amend(correction.startWas);
    this.replay(correction.was);
  }

  /** Ends the chance to take a finished correction back. The turns that it left out stay on show. */
  makeCorrectionFinal() {
    const { correction } = this.game;
    if (!correction?.finished) return;
    const onlyItsLosses = { ...correction, was: null, previous: null, placings: [] };
    this.game.correction = correction.unfit.length ? onlyItsLosses : null;
  }

  /** Carries a correction on. */
  afterMove() {
    const { correction, moves } = this.game;
    if (!correction) return;
    if (correction.finished) this.makeCorrectionFinal();
    else if (isBetweenTurns(this.state)) {
      if (this.state.turns.length === correction.turn) return; // only the draw for it is in
      const { settled, waiting, unfit, kept } = correction;
      correction.placings.push({ after: moves.length, settled, waiting, unfit, kept });
      this.placeWaitingTurns(correction);
    }
  }

  /** Plays the waiting turns for as long as they follow on. @param {Correction} correction */
  placeWaitingTurns(correction) {
    let mustAsk = false;
    while (correction.waiting.length && !mustAsk) {
      const [turn, ...rest] = correction.waiting;
      const fit = refit(this.setup, this.state, turn);
      if (fit === "early") break;
      correction.waiting = rest;
      if (Array.isArray(fit)) {
        for (const move of fit) this.add(move);
        correction.kept++;
        mustAsk = hasMove(turn, "earlyEnd") && !isBetweenTurns(this.state);
      } else {
        correction.unfit = [...correction.unfit, { ...turn, reason: fit }];
        mustAsk = fit === "victim";
      }
    }
    correction.settled = this.game.moves.length;
    correction.finished = !correction.waiting.length && !mustAsk;
  }

  /** If the last thing that happened was a placing of later turns, this takes it back. */
  unplaceTurns() {
    const { correction, moves } = this.game;
    const placing = correction?.settled === moves.length && correction.placings.pop();
    if (!placing) return;
    const { after, ...before } = placing;
    Object.assign(correction, before, { finished: false });
    this.replay(moves.slice(0, after));
  }
}
