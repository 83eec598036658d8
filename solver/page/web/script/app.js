import { Adviser } from "./advice/adviser.js";
import { BackButton } from "./back-button.js";
import { keepStorage, wakefulness } from "./device.js";
import { Files } from "./files.js";
import { isCostly } from "./practice/coach.js";
import { Pacer } from "./practice/pacer.js";
import { Trainer } from "./practice/trainer.js";
import { GameList } from "./record/game-list.js";
import { Store } from "./record/storage.js";
import { spell } from "./rules/moves.js";
import { checkNames } from "./rules/names.js";
import { FieldError, levelled, nameFields, readSetup } from "./rules/setup.js";
import { namesInForm } from "./screens/board.js";
import { pageView } from "./screens/page.js";
import { speak } from "./words/say.js";

/** @type {Passing} */
const NOTHING_OPEN = {
  screen: "table",
  beneath: null,
  viewed: null,
  fields: {},
  evening: null,
  picked: [],
  all: false,
  retry: null,
  doubted: null,
  drill: null,
  question: null,
  problem: null,
  exported: null,
  restored: null,
};

/** Everything that a player can do. Each action changes the state, saves it and draws it anew. */
export class App {
  store = new Store();
  saved = this.store.load();
  gameList = new GameList(this.saved, () => this.store.setAside());
  /** What is open on the screen. It is not saved. */
  passing = NOTHING_OPEN;
  adviser = new Adviser(() => {
    const { doubted } = this.passing;
    if (doubted && this.isAtTable && !this.isDoubtful(doubted)) this.makeKeep(doubted);
    else if (!this.saved.draft) this.draw("late"); // a form may be half typed, so it is left alone
  });
  trainer = new Trainer(this);
  computer = new Pacer(this);
  files = new Files(this);
  backButton = new BackButton(() => this.back());
  keepAwake = wakefulness();

  /** @param {import("./screens/display.js").Display} display */
  constructor(display) {
    this.display = display;
    this.store.watch(() => {
      this.saved = this.store.load();
      this.gameList = new GameList(this.saved, () => this.store.setAside());
      this.passing = NOTHING_OPEN;
      this.draw();
    });
  }

  /** The game in hand. */
  get sheet() {
    return this.gameList.sheet;
  }

  /** The game on the screen, which may be another from the list. */
  get shown() {
    return this.gameList.sheetOf(this.passing.viewed ?? this.sheet.game).counted;
  }

  /** @returns {Place} */
  get place() {
    const { screen, beneath, viewed, fields, evening } = this.passing;
    return { screen, beneath, viewed, fields, evening };
  }

  get isAtTable() {
    return !this.saved.draft && this.passing.screen === "table" && !this.passing.question;
  }

  get isQuick() {
    const { setup, state } = this.sheet;
    return !setup.solo && this.saved.quick.includes(state.phase);
  }

  /** Whether a person is picking a keep under the coach's eye. */
  get isCoaching() {
    const { phase, roll, hand } = this.sheet.state;
    const isKeeping = phase === "turn" && roll.length === hand && !this.sheet.isComputers();
    return this.saved.coach && this.isAtTable && !this.isQuick && isKeeping;
  }

  advice() {
    return this.adviser.advice(this.sheet.setup, this.sheet.state);
  }

  /** Null while play to win is being worked out. */
  readyPlan() {
    const { plan, basis } = this.advice();
    return basis === "waiting" ? null : plan;
  }

  review() {
    return this.adviser.review(this.shown.setup, this.shown.state.turns);
  }

  /** @param {Cause} cause */
  draw(cause = "action") {
    const { setup, state } = this.sheet;
    speak(this.saved.language);
    if (this.isAtTable && state.phase !== "over") this.advice(); // so that it is ready when the dice are in
    this.display.show(pageView(this), cause);
    this.backButton.follow(this.waysBack.length);
    this.keepAwake(!setup.solo && state.phase !== "over");
    if (!setup.solo) keepStorage();
    this.computer.pace();
  }

  /** Saves, and goes to the table. @param {Partial<Passing>} open what is on the screen instead */
  commit(open = {}) {
    this.passing = { ...NOTHING_OPEN, ...open };
    this.store.save(this.saved);
    this.draw();
  }

  /** Saves, and stays on this screen. @param {Partial<Passing>} open */
  stay(open = {}) {
    this.commit({ ...this.place, ...open });
  }

  /** @param {Partial<Passing>} change */
  show(change) {
    this.passing = { ...this.passing, ...change };
    this.draw();
  }

  /** Lays a screen over this one. @param {Passing["screen"]} screen @param {Partial<Passing>} about */
  open(screen, about = {}) {
    this.show({ ...NOTHING_OPEN, ...about, screen, beneath: this.place });
  }

  /** What each press of Back would do, one after another, until only the table is left. */
  get waysBack() {
    const { question, retry, doubted, beneath } = this.passing;
    const ways = [];
    if (question) ways.push(() => this.show({ question: null }));
    if (this.saved.draft) ways.push(() => this.closeForm());
    if (retry || doubted) ways.push(() => this.stay());
    for (let place = beneath; place; place = place.beneath) {
      const reached = place;
      ways.push(() => this.commit(reached));
    }
    if (this.sheet.isCorrectionEmpty) ways.push(() => this.cancelCorrection());
    return ways;
  }

  back() {
    this.waysBack[0]?.();
  }

  /** Changes a setting or the form. @param {Partial<Saved>} change */
  prefer(change) {
    Object.assign(this.saved, change);
    this.stay();
  }

  /** @param {string} move */
  play(move) {
    if (!this.sheet.play(move)) return;
    this.store.damaged = false;
    this.commit();
  }

  /** Whether the coach holds a keep back: it is costly, or cannot be judged yet. @param {Dice} keep */
  isDoubtful(keep) {
    const { kept, roll } = this.sheet.state;
    const plan = this.readyPlan();
    return !plan || isCostly(plan, kept, roll, keep);
  }

  /** The coach may ask first. @param {Dice} keep */
  keep(keep) {
    if (this.saved.coach && this.isDoubtful(keep)) this.show({ doubted: keep, picked: [] });
    else this.makeKeep(keep);
  }

  keepBest() {
    const { kept, roll } = this.sheet.state;
    this.keep(this.advice().plan.keeps(kept, roll)[0].keep);
  }

  /** @param {Dice} keep */
  makeKeep(keep) {
    const { kept, roll } = this.sheet.state;
    this.trainer.watch({ kept, roll, keep });
    this.play(spell("keep", keep));
  }

  undo() {
    if (!this.passing.retry && !this.passing.doubted) this.sheet.undo();
    this.commit();
  }

  redo() {
    this.sheet.redo();
    this.commit();
  }

  /** @param {number} turn */
  correct(turn) {
    this.sheet.correct(turn);
    this.commit();
  }

  cancelCorrection() {
    this.sheet.cancelCorrection();
    this.commit();
  }

  acceptCorrection() {
    this.sheet.game.correction = null;
    this.commit();
  }

  switchQuick() {
    const { phase } = this.sheet.state;
    const others = this.saved.quick.filter((other) => other !== phase);
    this.prefer({ quick: this.isQuick ? others : [...others, phase] });
  }

  /** The rules in hand, with the players of the latest game. @returns {Fields} */
  freshForm() {
    const { game, setup } = this.sheet;
    const latest = this.saved.games.filter((one) => one.setup.players).at(-1) ?? game;
    const { first: _, ...fields } = levelled(game.setup);
    return setup.solo ? { ...fields, ...nameFields(latest.setup) } : fields;
  }

  /** @param {string} players */
  openForm(players) {
    this.prefer({ draft: { ...this.freshForm(), players } });
  }

  /** The form for the names of the game in hand, and for how it began. */
  openAmends() {
    this.prefer({ draft: { ...this.sheet.game.setup, renaming: "on" } });
  }

  /** Asks first, if anything was typed or picked. */
  closeForm() {
    const { renaming, players: _, ...draft } = this.saved.draft ?? {};
    const opened = renaming ? this.sheet.game.setup : this.freshForm();
    const changed = Object.keys(draft).some((name) => draft[name] !== (opened[name] ?? ""));
    const yes = () => this.prefer({ draft: null });
    if (changed) this.show({ question: { words: "discard", yes } });
    else yes();
  }

  /** A field is being typed in, and must not be drawn anew. @param {string} name @param {string} text */
  type(name, text) {
    this.saved.draft = { ...this.saved.draft, [name]: text };
    this.store.save(this.saved);
  }

  /** @param {string} name @param {string} value */
  choose(name, value) {
    const draft = { ...this.saved.draft, [name]: value };
    for (const seat of ["first", "next"]) {
      if (Number(draft[seat]) > Number(draft.players)) delete draft[seat];
    }
    this.prefer({ draft });
  }

  /** Starts the form's game, or amends the one in hand. */
  submit() {
    const { renaming, ...fields } = this.saved.draft ?? {};
    this.unlessWrong(this.saved.draft ?? {}, () => {
      readSetup(fields);
      checkNames(namesInForm(fields), fields);
      if (renaming) this.gameList.amend(fields);
      else this.gameList.start(fields);
    });
  }

  /** @param {Fields} fields */
  start(fields) {
    this.unlessWrong(fields, () => this.gameList.start(fields));
  }

  /** If a field is wrong, the form opens and says which. @param {Fields} draft @param {() => void} act */
  unlessWrong(draft, act) {
    try {
      act();
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      this.saved.draft = draft;
      this.stay({ problem: error });
      return;
    }
    this.saved.draft = null;
    this.commit();
  }

  /** @param {SavedGame} game */
  resume(game) {
    this.gameList.resume(game);
    this.commit();
  }

  /** @param {SavedGame} game @param {Phrase[1]} gaps what names it in the question */
  remove(game, gaps) {
    const yes = () => {
      this.gameList.remove(game);
      this.stay();
    };
    this.show({ question: { words: "delete", gaps, yes } });
  }
}
