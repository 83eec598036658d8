import { planForTurn, planToWin } from "./plans.js";
import { keepsOf, review } from "./review.js";
import { inSlices } from "./slices.js";

/** Advice and grades for the game in hand. What it has solved serves again in a like game. */
export class Adviser {
  /** @type {{name: string, forecast: Forecast, plain: Plan} | null} */
  known = null;

  /** @param {() => void} finished is told when an answer that was not ready has come */
  constructor(finished) {
    this.work = inSlices(finished);
  }

  /** @param {Setup} setup */
  knowing({ game, book, rules, start }) {
    const name = JSON.stringify([
      game.id,
      rules,
      start.standing.length,
      Math.max(...start.standing),
    ]);
    if (this.known?.name !== name) {
      this.known = { name, forecast: game.forecast(book, rules, start), plain: planForTurn(book) };
    }
    return this.known;
  }

  /** The best plan that is ready, and what it stands on. @param {Setup} setup @param {State} state */
  advice(setup, state) {
    const { position, turns, phase, total } = state;
    const { forecast, plain } = this.knowing(setup);
    if (setup.solo) return { plan: plain, basis: plain.basis };
    const plan =
      phase === "choice"
        ? this.work(state, () => planToWin(setup, forecast, position, turns, [total]))
        : this.work(position, () => planToWin(setup, forecast, position, turns));
    if (plan) return { plan, basis: plan.basis };
    return { plan: plain, basis: plan === null ? "stand_off" : "waiting" };
  }

  /** Undefined until it is ready. @param {Setup} setup @param {Turn[]} turns */
  review(setup, turns) {
    return this.work(turns, () => review(setup, this.knowing(setup).forecast, turns));
  }

  /** The keeps that people got wrong in these games, and all keeps of single turns.
   * Undefined until it is ready.
   * @param {string} name of the work @param {{setup: Setup, state: State}[]} sheets */
  mistakes(name, sheets) {
    return this.work(name, () => this.findMistakes(sheets));
  }

  /** @param {{setup: Setup, state: State}[]} sheets @returns {Work<(Deal & Roll)[]>} */
  *findMistakes(sheets) {
    const found = [];
    for (const { setup, state } of sheets) {
      if (setup.solo) {
        found.push(...state.turns.flatMap(({ rolls }) => keepsOf(rolls)));
        continue;
      }
      const reviewed = yield* review(setup, this.knowing(setup).forecast, state.turns);
      const people = reviewed?.grades.filter((_, seat) => !setup.levels[seat]) ?? [];
      found.push(...people.flatMap(({ keeps }) => keeps));
    }
    return found;
  }
}
