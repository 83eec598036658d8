// A scorekeeper for random games, who knows what the players really did. They enter it in any way that
// the page offers, correct it, undo and redo, reload, and answer truthfully whatever the page asks.

import { newGame, ScoreSheet } from "../../solver/page/web/script/record/score-sheet.js";
import { possibleHits, standsForMore } from "../../solver/page/web/script/rules/possible.js";
import { readSetup } from "../../solver/page/web/script/rules/setup.js";

const TOTALS = [18, 24, 27, 29, 30, 31, 32, 33, 34, 35, 36];

/** The positions that real turns lead to. It shares only the rulebook with the score sheet. */
function replayed(fields, turns) {
  const { book, start } = readSetup(fields);
  let position = start;
  const played = [];
  let lacking = null;
  for (const turn of turns) {
    const { seat, total, heals, picked, hits } = turn;
    if (position.winners.length || !position.standing[seat]) continue;
    const isVictimOut = picked !== null && !position.standing[picked];
    if (seat !== position.mover || isVictimOut) {
      lacking = { before: turn, replaces: seat === position.mover };
      break;
    }
    const target = heals ? seat : (picked ?? book.targets(position, total)[0]);
    position = book.after(position, { total, target, hits });
    played.push(turn);
  }
  return { position, played, lacking };
}

class Scorekeeper {
  /** What really happened. */
  turns = [];
  counts = { corrections: 0, askedForHits: 0, askedForTurn: 0 };

  constructor(fields, random) {
    this.fields = fields;
    this.random = random;
    this.sheet = new ScoreSheet(newGame(fields));
  }

  any(options) {
    return options[Math.floor(this.random() * options.length)];
  }

  /** A turn that the mover might play here. */
  someTurn(position) {
    const { book } = this.sheet.setup;
    const [seat, total] = [position.mover, this.any(TOTALS)];
    const target = this.any(book.targets(position, total));
    const throws = [];
    let steal = book.steal(total);
    while (steal?.hand) {
      throws.push(
        Array.from({ length: steal.hand }, () => this.any([1, 2, 3, 4, 5, 6, steal.number])),
      );
      steal = steal.after(throws.at(-1));
    }
    const picked = book.picksVictim(total) && target !== seat ? target : null;
    return { seat, total, heals: target === seat, picked, throws, hits: steal?.hits ?? 0 };
  }

  /** After a tap, Undo and Redo or a reload must leave everything as it is. */
  tap(move) {
    if (!this.sheet.play(move)) throw new Error(`refused: ${move}`);
    const shown = () => JSON.stringify([this.sheet.game.moves, this.sheet.correcting]);
    const before = shown();
    let undone = 0;
    for (; this.sheet.canUndo && this.random() < 0.3; undone++) this.sheet.undo();
    if (this.random() < 0.2)
      this.sheet = new ScoreSheet(JSON.parse(JSON.stringify(this.sheet.game)));
    for (; undone; undone--) this.sheet.redo();
    if (shown() !== before) throw new Error(`Undo and Redo made ${shown()} of ${before}`);
  }

  /** The rest of the steal on the screen. */
  enterSteal({ throws, hits }) {
    const number = this.sheet.state.turns.length;
    while (this.sheet.state.steal && this.sheet.state.turns.length === number) {
      const { setup, state } = this.sheet;
      const way = state.leastHits ? "in all" : this.any(["in all", "dice", "hits", "hits"]);
      const roll = throws[state.stealRolls.length];
      const offered = Math.min(hits, possibleHits(setup.book, state, state.steal).at(-1));
      if (way === "dice") this.tap(`r${roll.join("")}`);
      else if (way === "hits") this.tap(`x${roll.filter((n) => n === state.steal.number).length}`);
      else this.tap(`${standsForMore(setup.book, state, offered) ? "a" : "h"}${offered}`);
    }
  }

  enter(turn) {
    const { position, turns } = this.sheet.state;
    const isStillOn = () => this.sheet.state.turns.length === turns.length;
    this.tap(`t${turn.total}`);
    if (isStillOn() && this.sheet.state.phase === "choice") {
      const [usual] = this.sheet.setup.book.targets(position, turn.total);
      this.tap(`c${turn.heals ? turn.seat : (turn.picked ?? usual)}`);
    }
    if (isStillOn()) this.enterSteal(turn);
  }

  playOn() {
    const turn = this.someTurn(this.sheet.state.position);
    this.turns.push(turn);
    this.enter(turn);
  }

  /** Puts another turn in the place of one, or gives a player other lives at the start. */
  correct() {
    this.counts.corrections++;
    const number = this.any([-1, ...this.turns.keys()]);
    // Without an OK, this would be a second try, and bring back turns that the first left out.
    if (this.sheet.game.correction?.turn === number) this.sheet.game.correction = null;
    if (number < 0) {
      const start = { [this.any(["lives1", "lives2"])]: String(this.any([2, 6, 14])) };
      this.fields = { ...this.fields, ...start };
      this.sheet.correctStart(start);
    } else {
      this.sheet.correct(number);
      this.turns[number] = this.someTurn(this.sheet.state.position);
      this.enter(this.turns[number]);
    }
    while (this.sheet.correcting) this.answer();
    this.turns = replayed(this.fields, this.turns).played;
  }

  answer() {
    const { state } = this.sheet;
    const { played, lacking } = replayed(this.fields, this.turns);
    if (state.steal) {
      this.counts.askedForHits++;
      return this.enterSteal(played[state.turns.length]);
    }
    if (!lacking) throw new Error("the page asks for a turn that it has");
    this.counts.askedForTurn++;
    const turn = this.someTurn(state.position);
    this.turns.splice(this.turns.indexOf(lacking.before), Number(lacking.replaces), turn);
    this.enter(turn);
  }
}

/** For each step of a game, where the page has it and where it really stands. */
export function keepScore(fields, random) {
  const keeper = new Scorekeeper(fields, random);
  const steps = [];
  for (let step = 0; step < 30; step++) {
    const isOver = keeper.sheet.state.phase === "over";
    if (isOver || (keeper.turns.length && random() < 0.3)) keeper.correct();
    else keeper.playOn();
    const real = replayed(keeper.fields, keeper.turns);
    steps.push([keeper.sheet.state.position, real.lacking ? "a turn is lacking" : real.position]);
  }
  return { steps, ...keeper.counts };
}
