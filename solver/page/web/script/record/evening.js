import { play, startTurn } from "../rules/referee.js";
import { FieldError, readSetup } from "../rules/setup.js";

/** Every game so far, as set-ups and moves. The last one is replayed, and undo drops a move. */
export class Evening {
  /** The last game, before its first move and after each. @type {State[]} */
  states = [];
  setup = readSetup({});

  /** @param {SavedGame[]} games is changed in place
   * @param {() => void} damaged is told before anything unplayable is dropped */
  constructor(games, damaged) {
    this.games = games;
    this.damaged = damaged;
    this.replay();
  }

  get game() {
    return this.games[this.games.length - 1];
  }

  get state() {
    return this.states[this.states.length - 1];
  }

  get canUndo() {
    return this.games.length > 1 || this.game.moves.length > 0;
  }

  /** Says whether the move was legal. @param {string} move */
  play(move) {
    const next = play(this.setup, this.state, move);
    if (!next) return false;
    this.states.push(next);
    this.game.moves.push(move);
    return true;
  }

  /** Throws a FieldError, and changes nothing, if the set-up is wrong. @param {Fields} setup */
  start(setup) {
    readSetup(setup);
    this.games.push({ setup, moves: [] });
    this.replay();
  }

  undo() {
    if (this.game.moves.pop()) this.states.pop();
    else if (this.canUndo) {
      this.games.pop();
      this.replay();
    }
  }

  replay() {
    if (!this.games.length) this.games.push({ setup: {}, moves: [] });
    try {
      this.setup = readSetup(this.game.setup);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.damaged();
      this.games.pop();
      this.replay();
      return;
    }
    this.states = [startTurn(this.setup.book, this.setup.start)];
    if (!this.game.moves.splice(0).every((move) => this.play(move))) this.damaged();
  }
}
