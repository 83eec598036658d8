import { computerMove } from "./computer.js";

/** Milliseconds for which each of the computer's moves is shown. */
const PACE = 1300;

/** Makes the computer's moves, slowly enough to watch. */
export class Pacer {
  timer = 0;
  isSkipping = false;

  /** @param {import("../app.js").App} app */
  constructor(app) {
    this.app = app;
    document.addEventListener("visibilitychange", () => this.pace());
  }

  /** The computer waits after an undo or a correction, so that there is time to take it back. */
  get isPaused() {
    return this.app.sheet.canRedo || this.app.sheet.justCorrected;
  }

  get isDue() {
    return this.app.isAtTable && this.app.sheet.isComputers() && !this.isPaused;
  }

  /** Sets the timer for the next move, if that is the computer's. */
  pace() {
    clearTimeout(this.timer);
    this.isSkipping &&= this.isDue;
    if (!this.isDue || document.hidden) return;
    this.timer = setTimeout(() => this.move(), this.isSkipping ? 0 : PACE);
  }

  /** One move; or when skipping, the rest of the turn. */
  move() {
    const { app } = this;
    const { sheet } = app;
    // Drawing anew under a finger would lose its tap.
    if (app.display.isPressed) return this.pace();
    const turns = sheet.state.turns.length;
    do {
      const move = computerMove(sheet.setup, sheet.state, app.readyPlan());
      if (!move) return app.store.save(app.saved); // the adviser calls back
      sheet.play(move);
    } while (this.isSkipping && sheet.isComputers() && sheet.state.turns.length === turns);
    app.commit();
  }

  skip() {
    this.isSkipping = true;
    this.pace();
  }

  /** Ends either reason for `isPaused`. */
  unpause() {
    this.app.sheet.redo();
    this.app.sheet.makeCorrectionFinal();
    this.app.commit();
  }
}
