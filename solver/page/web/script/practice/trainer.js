import { planForTurn } from "../advice/plans.js";
import { deal, drillName, lossOf, noteRelapse, stillWrong, traps } from "./drill.js";

/** So many of the latest games are searched for mistakes. */
const GAMES_SEARCHED = 5;

/** What the drill needs of the page.
 * @typedef {object} Host
 * @property {Saved} saved
 * @property {import("../record/game-list.js").GameList} gameList
 * @property {import("../advice/adviser.js").Adviser} adviser
 * @property {(open: Partial<Passing>) => void} stay */

/** Runs the drill, under the rules of the game in hand. */
export class Trainer {
  /** @type {{name: string, plan: Plan, common: Deal[]} | null} */
  prepared = null;

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
  }

  get material() {
    const { setup } = this.host.gameList.sheet;
    const name = drillName(setup);
    if (this.prepared?.name !== name) {
      const plan = planForTurn(setup.book);
      this.prepared = { name, plan, common: traps(setup.book.turn, plan) };
    }
    return this.prepared;
  }

  get answers() {
    const name = drillName(this.host.gameList.sheet.setup);
    return this.host.saved.drill.filter(({ rules }) => rules === name);
  }

  /** Mistakes from games join in as soon as those have been reviewed. */
  get own() {
    const { name, plan } = this.material;
    const played = this.host.gameList.sheets
      .map(({ counted }) => counted)
      .filter(({ setup, state }) => drillName(setup) === name && state.turns.length);
    const latest = played.slice(-GAMES_SEARCHED);
    const work = `${name} ${latest.map(({ game }) => game.moves)}`;
    return stillWrong(plan, this.host.adviser.mistakes(work, latest) ?? [], this.answers);
  }

  /** A roll that is waiting for its answer. */
  question() {
    return { deal: deal(this.material.common, this.own, this.answers.at(-1)), answer: null };
  }

  next() {
    this.host.stay({ drill: this.question() });
  }

  /** Is told of each keep that a person makes in a game. @param {Deal & Roll} made */
  watch(made) {
    noteRelapse(() => this.material.plan, made, this.answers);
  }

  /** @param {Deal & {isOwn: boolean}} dealt @param {Dice} keep */
  answer(dealt, keep) {
    const { name, plan } = this.material;
    const { kept, roll } = dealt;
    this.host.saved.drill.push({ rules: name, kept, roll, cost: lossOf(plan, dealt, keep) });
    this.host.stay({ drill: { deal: dealt, answer: keep } });
  }
}
