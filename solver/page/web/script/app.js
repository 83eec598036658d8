import { Adviser } from "./advice/adviser.js";
import { download, wakefulness } from "./device.js";
import { Evening } from "./record/evening.js";
import { asLog } from "./record/log.js";
import { Store } from "./record/storage.js";
import { FieldError } from "./rules/setup.js";
import { namesOf } from "./screens/board.js";
import { formView } from "./screens/form.js";
import { tableView } from "./screens/table.js";
import { speak } from "./words/say.js";

/** @type {Passing} */
const NOTHING_OPEN = { picked: [], all: false, retry: null, problem: null, exported: false };

/** Everything that a player can do. Each action changes the state, saves it and draws it anew. */
export class App {
  store = new Store();
  saved = this.store.load();
  evening = this.resume();
  passing = NOTHING_OPEN;
  adviser = new Adviser(() => this.saved.draft || this.draw("late"));
  keepAwake = wakefulness();

  /** @param {import("./screens/display.js").Display} display */
  constructor(display) {
    this.display = display;
    this.store.watch(() => {
      this.saved = this.store.load();
      this.evening = this.resume();
      this.passing = NOTHING_OPEN;
      this.draw();
    });
  }

  resume() {
    return new Evening(this.saved.games, () => this.store.setAside());
  }

  get isQuick() {
    const { setup, state } = this.evening;
    return !setup.solo && this.saved.quick.includes(state.phase);
  }

  advice() {
    return this.adviser.advice(this.evening.setup, this.evening.state.position);
  }

  review() {
    return this.adviser.review(this.evening.setup, this.evening.state.turns);
  }

  /** @param {Cause} cause */
  draw(cause = "action") {
    const { setup, state } = this.evening;
    speak(this.saved.language);
    if (state.phase !== "over") this.advice(); // so that it is ready when the dice are in
    this.display.show(this.saved.draft ? formView(this, this.saved.draft) : tableView(this), cause);
    this.keepAwake(!setup.solo && state.phase !== "over");
  }

  /** @param {Cause} cause */
  commit(cause = "action") {
    this.passing = NOTHING_OPEN;
    this.store.save(this.saved);
    this.draw(cause);
  }

  /** @param {Partial<Passing>} change */
  show(change) {
    this.passing = { ...this.passing, ...change };
    this.draw();
  }

  /** @param {Partial<Saved>} change */
  prefer(change) {
    Object.assign(this.saved, change);
    this.commit();
  }

  /** @param {string} move @param {Cause} cause */
  play(move, cause = "action") {
    if (!this.evening.play(move)) return;
    this.store.damaged = false;
    this.commit(cause);
  }

  /** @param {Cause} cause */
  undo(cause = "action") {
    if (!this.passing.retry) this.evening.undo();
    this.commit(cause);
  }

  switchQuick() {
    const { phase } = this.evening.state;
    const others = this.saved.quick.filter((other) => other !== phase);
    this.prefer({ quick: this.isQuick ? others : [...others, phase] });
  }

  /** The form starts from the present set-up, but for where the players stood at its start.
   * @param {string} players */
  openForm(players) {
    const { setup, game } = this.evening;
    const kept = Object.entries(game.setup).filter(
      ([name]) => !name.startsWith(setup.game.standing.name) && name !== "first",
    );
    this.prefer({ draft: { ...Object.fromEntries(kept), players } });
  }

  /** A field is being typed in, and must not be drawn anew. @param {string} name @param {string} text */
  type(name, text) {
    this.saved.draft = { ...this.saved.draft, [name]: text };
    this.store.save(this.saved);
  }

  /** @param {string} name @param {string} value */
  choose(name, value) {
    const draft = { ...this.saved.draft, [name]: value };
    if (Number(draft.first) > Number(draft.players)) delete draft.first;
    this.prefer({ draft });
  }

  /** @param {Fields} fields */
  start(fields) {
    try {
      this.evening.start(fields);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.prefer({ draft: fields });
      this.show({ problem: error });
      return;
    }
    this.prefer({ draft: null });
  }

  exportLog() {
    const { setup, state } = this.evening;
    download(`${setup.game.id}.csv`, asLog(setup, state.turns, namesOf(setup)));
    this.show({ exported: true });
  }
}
