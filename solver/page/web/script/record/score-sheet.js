import { drawing, isSpent, play, startTurn } from "../rules/referee.js";
import { readSetup } from "../rules/setup.js";
import { isBetweenTurns, laterTurns, refit } from "./correction.js";

/** One game: its saved moves, replayed, with undo, redo and corrections. */
export class ScoreSheet {
  /** Before the first move, and after each. @type {State[]} */
  states = [];

  /** @param {SavedGame} game is changed in place
   * @param {() => void} damaged is told if a saved move is illegal */
  constructor(game, damaged) {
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

  get canUndo() {
    return this.game.moves.length > (this.correcting?.settled ?? 0);
  }

  get canRedo() {
    return this.game.undone.length > 0;
  }

  /** Whether the next move is the computer's. It also draws for a play-off in which it has a seat.
   * @param {State} state */
  isComputers(state = this.state) {
    const { book, levels } = this.setup;
    if (state.phase === "over" || this.correcting?.turn === state.turns.length) return false;
    const seats = state.drawn ? [] : drawing(book, state);
    return [state.position.mover, ...seats].some((seat) => levels[seat]);
  }

  /** Says whether all were legal. @param {string[]} moves */
  replay(moves) {
    this.states = [startTurn(this.setup.book, this.setup.start)];
    this.game.moves = [];
    return moves.every((move) => this.add(move));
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
    if (isSpent(this.setup.book, this.state)) this.add("e");
    this.game.undone = [];
    this.afterMove();
    return true;
  }

  /** Whether no person made this move, so that it is undone with the one before.
   * @param {State} state before it @param {string} move */
  isAutomatic(state, move) {
    return move === "e" || (this.isComputers(state) && this.setup.levels.includes(""));
  }

  /** Right after a correction, this takes all of that back. */
  undo() {
    if (this.justCorrected) return this.cancelCorrection();
    while (this.canUndo) {
      const [move] = this.game.moves.splice(-1);
      this.states.pop();
      this.game.undone.unshift(move);
      if (!this.isAutomatic(this.state, move)) break;
    }
    if (!this.correcting) this.afterMove();
  }

  redo() {
    const { undone } = this.game;
    if (!undone.length) return false;
    do this.add(undone.splice(0, 1)[0]);
    while (undone.length && this.isAutomatic(this.state, undone[0]));
    this.afterMove();
    return true;
  }

  /** Goes back to the start of a turn, for it to be entered anew. The later turns wait.
   * @param {number} turn from 0 */
  correct(turn) {
    if (this.correcting) return;
    // A mistyped correction may have cost later turns, so a second try starts from before it.
    if (this.justCorrected && this.game.correction?.turn === turn) this.cancelCorrection();
    const { moves: was, undone } = this.game;
    const settled = was.findIndex(
      (move, n) => this.states[n].turns.length === turn && move[0] !== "s",
    );
    const waiting = laterTurns(this.states, was, turn);
    const unfit = this.game.correction?.unfit ?? [];
    this.replay(was.slice(0, settled));
    this.game.undone = [];
    this.game.correction = { turn, was, undone, settled, waiting, unfit, kept: 0, finished: false };
  }

  cancelCorrection() {
    const { correction } = this.game;
    if (!correction?.was) return;
    this.game.correction = null;
    this.game.undone = correction.undone;
    this.replay(correction.was);
  }

  /** Carries a correction on. Once it is finished, the next move ends the chance to take it back. */
  afterMove() {
    const { correction } = this.game;
    if (!correction) return;
    if (!correction.finished) this.placeWaitingTurns(correction);
    else if (correction.unfit.length) correction.was = null;
    else this.game.correction = null;
  }

  /** Plays the waiting turns for as long as they follow on. @param {Correction} correction */
  placeWaitingTurns(correction) {
    if (this.state.turns.length <= correction.turn || !isBetweenTurns(this.state)) return;
    const { waiting, unfit } = correction;
    while (waiting.length && isBetweenTurns(this.state)) {
      const fit = refit(this.setup, this.state, waiting[0]);
      if (fit === "early") break;
      const [turn] = waiting.splice(0, 1);
      if (Array.isArray(fit)) {
        for (const move of fit) this.add(move);
        correction.kept++;
      } else {
        unfit.push({ ...turn, reason: fit });
        if (fit === "victim") break; // its player has to enter it anew
      }
    }
    correction.settled = this.game.moves.length;
    correction.finished = !waiting.length;
  }
}
