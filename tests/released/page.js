// Runs the page's script on a pretended phone: `node page.js SCRIPT_FOLDER play` or `… open`.
// The phone's local storage comes in on standard input, as a JSON object, and the answer is JSON.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, question] = process.argv.slice(2);
const load = (module) => import(pathToFileURL(`${folder}/${module}`));
const { App } = await load("app.js");
const { rollMove } = await load("practice/computer.js");
const { asLog } = await load("record/log.js");
const { legalKeeps } = await load("rules/dice.js");
const { asArguments } = await load("rules/setup.js");

const storage = JSON.parse(readFileSync(0, "utf-8") || "{}");
const localStorage = {
  getItem: (key) => storage[key] ?? null,
  setItem: (key, text) => Object.assign(storage, { [key]: text }),
  removeItem: (key) => delete storage[key],
};
Object.defineProperty(globalThis, "localStorage", { value: localStorage });
globalThis.addEventListener = () => {};
globalThis.document = { addEventListener: () => {} };

class UnseenApp extends App {
  draw() {}
}

/** Set-up forms, each with the number of moves after which its game is left, if it is. */
const EVENING = [
  { fields: { game: "tricet" }, moves: 30 },
  {
    fields: {
      game: "tricet",
      players: "3",
      first: "2",
      name1: "Jiří",
      name2: 'Šárka, "Š"',
      lives1: "9",
      lives2: "12",
      lives3: "8",
      spite: "on",
      healing: "on",
      heal_cap: "14",
      low_target: "12",
      target: "24",
      miss: "stop",
    },
  },
  {
    fields: {
      game: "threes",
      players: "3",
      name1: "Eva",
      scores2: "4",
      rounds: "2",
      moon: "score",
    },
  },
  { fields: { game: "tricet", players: "2", lives1: "6", lives2: "6", slower: "on" } },
  {
    fields: { game: "threes", players: "2", mode: "high", free_threes: "on", one_face: "on" },
    moves: 40,
  },
  { fields: { game: "threes", players: "2", rounds: "1", moon: "win" } },
  {
    fields: {
      game: "tricet",
      players: "2",
      faster: "on",
      target: "18",
      miss: "reroll",
      charge_excess: "on",
      no_restart: "on",
      one_face: "on",
    },
    moves: 60,
  },
  { fields: { game: "tricet", players: "2", name1: "Eva", name2: "Jan" }, moves: 75 },
  { fields: { game: "tricet", players: "3", lives: "4", spill: "on", level2: "card" } },
  {
    fields: { game: "tricet", players: "3", lives1: "0", level2: "obvious", level3: "best" },
    moves: 9,
  },
  { fields: { game: "threes", players: "3", rounds: "5", left: "2", next: "2", scores1: "7" } },
  {
    fields: {
      game: "tricet",
      players: "3",
      lives: "9",
      victim: "previous",
      on: "2",
      on1_from: "28",
      on2_from: "6",
      on2_to: "24",
      on2_what: "gain",
      on2_lives: "2",
    },
    moves: 90,
  },
  { fields: { game: "threes", players: "3", starter: "rotates" } },
];

/** Games that are played by the step: a move, `undo`, or `fix2` to correct the second turn. */
const SCRIPTED = [
  {
    fields: { game: "threes", players: "2", rounds: "1", ties: "replay" },
    steps: "t7 t7 s1 t4 r11122 k11122",
  },
  { fields: { game: "tricet", players: "2", lives: "8" }, steps: "t34 r441235" },
  { fields: { game: "tricet", players: "2" }, steps: "t27 t32 h2 d6 undo undo" },
  { fields: { game: "tricet", players: "2" }, steps: "t27 t28 t29 t26 undo fix2 d1" },
  { fields: { game: "tricet", players: "2" }, steps: "t27 t28 t29 fix1 t22" },
  { fields: { game: "tricet", players: "3", lives: "5" }, steps: "t29 t29 t29 t28 t28 fix1 t20" },
  { fields: { game: "tricet", players: "3", lives: "5" }, steps: "t20 t29 t29 t28 t27 fix1 t29" },
  { fields: { game: "tricet", players: "2" }, steps: "t32 x2 x0 h3 t12 t30 t30 t36 a1 fix2 t30" },
];

function takeStep(app, step) {
  if (step === "undo") app.undo();
  else if (step.startsWith("fix")) app.correct(Number(step.slice(3)) - 1);
  else app.play(step);
}

let seed = 2;
function any(options) {
  seed = (seed * 48271) % 2147483647;
  return options[seed % options.length];
}

/** A legal move. One result in three is entered without dice. */
function someMove({ setup: { book, solo, levels }, state, game }) {
  const { phase, position, total, steal, roll, hand, kept } = state;
  if (solo && game.moves.length === 10) return "n";
  if (phase === "choice") return `c${any(book.targets(position, total))}`;
  const notBegun = !roll.length && !(steal ? state.stealRolls : kept).length;
  if (!solo && notBegun && any([true, false, false])) {
    return steal ? `h${any([1, 2, 3])}` : `t${any(book.turn.dice === 6 ? [28, 33, 34] : [4, 9])}`;
  }
  if (roll.length < hand && levels[position.mover])
    return rollMove(state, () => any([0, 0.5, 0.9]));
  if (roll.length < hand) return `d${any([1, 2, 3, 4, 5, 6])}`;
  return `k${any(legalKeeps(book.turn, roll)).join("")}`;
}

/** What the players see of the game in hand. */
function seen({ setup, state }) {
  const { standing, mover, rounds, winners } = state.position;
  const { phase, hand, roll, kept } = state;
  return {
    game: setup.game.id,
    rules: setup.rules,
    players: setup.players,
    levels: setup.levels,
    totals: state.turns.map((turn) => turn.total),
    position: { standing, mover, rounds, winners },
    turn: { phase, hand, roll, kept },
  };
}

/** What Redo and Cancel would bring back, which this tries. */
function recoverable(sheet) {
  const totals = () => sheet.state.turns.map((turn) => turn.total);
  const numbers = (turns = []) => turns.map((turn) => turn.number);
  const { turn = null, waiting, unfit } = sheet.game.correction ?? {};
  const correction = { turn, waiting: numbers(waiting), unfit: numbers(unfit) };
  sheet.cancelCorrection();
  const cancelled = totals();
  while (sheet.canRedo) sheet.redo();
  return { correction, cancelled, redone: { totals: totals(), roll: sheet.state.roll } };
}

function exported({ setup, state }) {
  if (setup.solo) return null;
  const log = asLog(setup, state.turns, setup.players.map(String));
  return { log, options: `${setup.game.id} ${asArguments(setup)}` };
}

const QUESTIONS = {
  /** The local storage after an evening's play, with a form left open. */
  play() {
    const app = new UnseenApp();
    for (const { fields, moves = 1000 } of EVENING) {
      app.start(fields);
      for (let n = 0; n < moves && app.sheet.state.phase !== "over"; n++) {
        app.play(someMove(app.sheet));
      }
    }
    for (const { fields, steps } of SCRIPTED) {
      app.start(fields);
      for (const step of steps.split(" ")) takeStep(app, step);
    }
    for (const game of app.saved.games.slice(2, 4)) {
      app.resume(game);
      const roll = [1, 2, 4, 5, 6, 6].slice(0, app.sheet.setup.book.turn.dice);
      app.trainer.answer({ kept: [], roll, isOwn: false }, [2]);
    }
    app.prefer({ language: "cs", advice: false, coach: true, quick: ["steal"] });
    app.openForm("3");
    app.type("name3", "Olga");
    return storage;
  },

  /** All that the page finds in the storage. Each game is taken up, as from the list. */
  open() {
    const app = new UnseenApp();
    app.commit();
    const { language, advice, coach, quick, draft, current } = app.saved;
    const [games, exports] = [[], []];
    for (const [n, game] of app.saved.games.entries()) {
      if (n === 0 && !game.moves.length) continue; // the blank one on which the page first opened
      app.resume(game);
      exports.push(exported(app.sheet));
      const drill = app.trainer.answers.map(({ kept, roll, cost }) => ({ kept, roll, cost }));
      games.push({ ...seen(app.sheet), drill, ...recoverable(app.sheet) });
    }
    const { damaged, blocked } = app.store;
    const settings = { language, advice, coach, quick, draft, current };
    return { shown: { damaged, blocked, ...settings, games }, exports };
  },
};

// The adviser's message channel would keep Node.js waiting.
process.stdout.write(JSON.stringify(QUESTIONS[question]()), () => process.exit());
