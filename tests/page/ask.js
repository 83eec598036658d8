// Lets the tests question the page's script without a browser: a JSON question in, an answer out.

import { readFileSync } from "node:fs";
import { planForTurn, planToWin } from "../../solver/page/web/script/advice/plans.js";
import { review } from "../../solver/page/web/script/advice/review.js";
import { rolls, solveTurn } from "../../solver/page/web/script/advice/turn.js";
import { totalsAt } from "../../solver/page/web/script/advice/ways.js";
import { GAMES } from "../../solver/page/web/script/games/games.js";
import { Grid } from "../../solver/page/web/script/games/tricet/grid.js";
import { solveGrid } from "../../solver/page/web/script/games/tricet/solve.js";
import { cardFor } from "../../solver/page/web/script/practice/cards.js";
import { computerKeep, computerMove } from "../../solver/page/web/script/practice/computer.js";
import {
  deal,
  drillName,
  noteRelapse,
  progress,
  stillWrong,
  traps,
} from "../../solver/page/web/script/practice/drill.js";
import { restore } from "../../solver/page/web/script/record/backup.js";
import { asLog, verifyCommand } from "../../solver/page/web/script/record/log.js";
import { newGame, ScoreSheet } from "../../solver/page/web/script/record/score-sheet.js";
import { readSaved } from "../../solver/page/web/script/record/upgrade.js";
import { legalKeeps, score, span, totals } from "../../solver/page/web/script/rules/dice.js";
import { looks } from "../../solver/page/web/script/rules/names.js";
import {
  possibleHits,
  possibleTotals,
  standsForMore,
} from "../../solver/page/web/script/rules/possible.js";
import { play, startTurn } from "../../solver/page/web/script/rules/referee.js";
import { asArguments, FieldError, readSetup } from "../../solver/page/web/script/rules/setup.js";
import { news, sentences } from "../../solver/page/web/script/screens/board.js";
import { afterKeep, why } from "../../solver/page/web/script/screens/why.js";
import { cs } from "../../solver/page/web/script/words/cs.js";
import { en } from "../../solver/page/web/script/words/en.js";
import { say, speak } from "../../solver/page/web/script/words/say.js";
import { keepScore } from "./scorekeeper.js";

function finish(work) {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

function speaking(language) {
  globalThis.document = { documentElement: {} };
  globalThis.navigator ??= { language };
  speak(language);
}

const forecastOf = ({ game, book, rules, start }) => game.forecast(book, rules, start);
const planAtStart = (setup) =>
  setup.solo ? planForTurn(setup.book) : finish(planToWin(setup, forecastOf(setup), setup.start));

function seeded(seed) {
  return () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
}

const sheetOf = (setup) => new ScoreSheet(newGame(setup));

const QUESTIONS = {
  /** The score sheet after some steps: moves, `undo`, `redo`, `cancel`, `fix2` for turn 2, or
   * `lives1=9` for the start. It begins with a form's fields, or with the first game of a saved state. */
  sheet({ fields, saved, steps, language = "en" }) {
    speaking(language);
    const sheet = saved ? new ScoreSheet(readSaved(saved).games[0]) : sheetOf(fields);
    const actions = {
      undo: () => sheet.undo(),
      redo: () => sheet.redo(),
      cancel: () => sheet.cancelCorrection(),
    };
    for (const step of steps) {
      if (actions[step]) actions[step]();
      else if (step.startsWith("fix")) sheet.correct(Number(step.slice(3)) - 1);
      else if (step.includes("=")) sheet.correctStart(Object.fromEntries([step.split("=")]));
      else if (!sheet.play(step)) throw new Error(`refused: ${step}`);
    }
    const { setup, state, game } = sheet;
    const { steal, phase } = state;
    return {
      ...state.position,
      moves: game.moves.join(" "),
      correction: game.correction,
      isComputers: sheet.isComputers(),
      counted: sheet.counted.state.position,
      news: news(setup, state).join(" "),
      steal,
      totals: phase === "turn" && possibleTotals(setup.book.turn, state),
      hits: steal && possibleHits(setup.book, state, steal),
      endsInMore:
        steal && standsForMore(setup.book, state, possibleHits(setup.book, state, steal).at(-1)),
      log: asLog(setup, state.turns, setup.players.map(String)),
      command: verifyCommand(setup, "log.csv"),
    };
  },

  scorekeepers: (forms) => forms.map((fields, n) => keepScore(fields, seeded(1 + 7919 * n))),

  /** A saved state after some files have been opened, and what was said of each. */
  restored({ here, files }) {
    const saved = readSaved(here);
    return { said: files.map((text) => restore(saved, text)), saved };
  },

  lessons({ forms, language }) {
    speaking(language);
    return forms.map((fields) => {
      const setup = readSetup(fields);
      const points = setup.game.lesson(setup).flatMap(({ points }) => points);
      return points.map((point) => ({ ...point, text: sentences(point.sentences) }));
    });
  },

  /** What the card keeps from every roll, after every score that can have been set aside. */
  card(fields) {
    const setup = readSetup(fields);
    const { turn } = setup.book;
    const { exact, name } = cardFor(setup.game, setup.rules);
    const keep = (kept, roll) => computerKeep(setup, { position: setup.start, kept, roll }, null);
    const keeps = span(1, turn.dice).flatMap((hand) => {
      const banks = new Map(rolls(turn.dice - hand).map(({ roll }) => [score(turn, roll), roll]));
      return [...banks].flatMap(([banked, kept]) =>
        rolls(hand).map(({ roll }) => [roll, banked, keep(kept, roll)]),
      );
    });
    return { exact, name, keeps };
  },

  /** Games among computers: the moves of each, and what each seat's decisions cost. */
  computers({ fields, games, graded }) {
    const random = seeded(77);
    const forecast = forecastOf(readSetup(fields));
    return span(1, games).map(() => {
      const sheet = sheetOf(fields);
      const { setup } = sheet;
      while (sheet.isComputers()) {
        const plan = graded
          ? finish(planToWin(setup, forecast, sheet.state.position, sheet.state.turns))
          : null;
        const move = computerMove(setup, sheet.state, plan, random);
        if (!sheet.play(move)) throw new Error(`refused: ${move}`);
      }
      const grades = graded ? finish(review(setup, forecast, sheet.state.turns)).grades : [];
      return {
        moves: sheet.game.moves,
        costs: grades.map(({ cost }) => cost),
        winners: sheet.state.position.winners,
      };
    });
  },

  drill({ fields, mistakes, answers, keptSince = [] }) {
    const { book } = readSetup(fields);
    const plan = planForTurn(book);
    for (const made of keptSince) noteRelapse(() => plan, made, answers);
    const [common, own] = [traps(book.turn, plan), stillWrong(plan, mistakes, answers)];
    const random = seeded(5);
    const deals = span(1, 50).map(() => deal(common, own, answers.at(-1), random));
    return { common, own, deals, progress: progress(answers) };
  },

  why({ fields, keep }) {
    const setup = readSetup(fields);
    return afterKeep(setup, planAtStart(setup), setup.start, keep);
  },

  /** The sentence under the keeps, with the runner-up's loss, for each of some rolls. */
  reasons({ fields, asked, language = "en" }) {
    speaking(language);
    const setup = readSetup(fields);
    const plan = planAtStart(setup);
    return asked.map(({ kept, roll }) => {
      const [best, other] = plan.keeps(kept, roll);
      return [why(setup, plan, setup.start, kept, best.keep, other?.keep), other?.loss ?? 0];
    });
  },

  said({ language, phrases }) {
    speaking(language);
    return phrases.map(([key, gaps]) => say(key, gaps));
  },

  totalsAt: ({ fields, level }) => [...finish(totalsAt(readSetup(fields), level))],

  looks: (names) => names.map(looks),

  words: () => ({ cs, en, games: GAMES }),

  /** The state after each step of each case, or null where the step is refused. */
  steps: (cases) =>
    cases.map(({ fields, steps }) => {
      const setup = readSetup(fields);
      let state = startTurn(setup.book, setup.start);
      return steps.map(({ roll, keep, choice, player, victim }) => {
        if (player !== state.position.mover + 1) return null; // the page asks nobody else
        const stealing = state.phase === "steal";
        if (stealing && `${state.steal.keepFrom(roll)}` !== `${keep}`) return null;
        const moves = roll.map((face) => `d${face}`);
        if (!stealing) moves.push(`k${keep.join("")}`);
        if (choice) moves.push(`c${(victim ?? player) - 1}`);
        const next = moves.reduce((state, move) => state && play(setup, state, move), state);
        state = next ?? state;
        if (!next) return null;
        const { standing, mover, winners } = next.position;
        return {
          phase: next.phase,
          player: next.phase === "over" ? null : mover + 1,
          dice: next.hand,
          [setup.game.standing.name]: standing,
          winners: winners.map((seat) => seat + 1),
        };
      });
    }),

  /** What the page makes of each form: the wrong field, or the rules and each total's mean. */
  forms: (forms) =>
    forms.map((fields) => {
      try {
        const setup = readSetup(fields);
        const { book } = setup;
        const means = totals(book.turn).map((total) => book.mean(book.worth(total)));
        const value = book.mean(planForTurn(book).value([]));
        return { options: asArguments(setup), drill: drillName(setup), means, value };
      } catch (error) {
        if (!(error instanceof FieldError)) throw error;
        return { wrong: error.field, why: error.phrase[0] };
      }
    }),

  /** For each game, the position after each turn, which is a list of moves. */
  turns: (games) =>
    games.map(({ fields, turns }) => {
      const setup = readSetup(fields);
      let state = startTurn(setup.book, setup.start);
      return turns.map((moves) => {
        state = moves.reduce((state, move) => state && play(setup, state, move), state);
        return state?.position ?? null;
      });
    }),

  /** The first mover's chance in each game, or null where the page gives none. */
  chances: (forms) =>
    forms.map((fields) => {
      const plan = planAtStart(readSetup(fields));
      return plan && { basis: plan.basis, value: plan.value([]) };
    }),

  /** The position after these moves, or null if one is refused. */
  moves({ fields, moves }) {
    const setup = readSetup(fields);
    const start = startTurn(setup.book, setup.start);
    return (
      moves.reduce((state, move) => state && play(setup, state, move), start)?.position ?? null
    );
  },

  advice({ fields, asked }) {
    const setup = readSetup(fields);
    const forecast = forecastOf(setup);
    return asked.map(({ position, kept, roll, total }) => {
      const plan = position
        ? finish(planToWin(setup, forecast, { ...setup.start, ...position }))
        : planForTurn(setup.book);
      if (!plan) return null;
      const targets = total && plan.targets(total);
      return { basis: plan.basis, value: plan.value([]), keeps: plan.keeps(kept, roll), targets };
    });
  },

  /** The advice after some moves, with what the page supposes, and the review of those moves.
   * The targets of the totals in `made` are those shown once that total is in. */
  victims({ fields, moves = [], made = [], graded, language = "en" }) {
    speaking(language);
    const sheet = sheetOf(fields);
    for (const move of moves) if (!sheet.play(move)) throw new Error(`refused: ${move}`);
    const { setup, state } = sheet;
    const planned = (possible) =>
      finish(planToWin(setup, forecastOf(setup), state.position, state.turns, possible));
    const plan = planned();
    const grades = graded && finish(review(setup, forecastOf(setup), state.turns)).grades;
    return (
      plan && {
        value: plan.value([]),
        targets: span(0, 36).map((total) =>
          (made.includes(total) ? planned([total]) : plan).targets(total),
        ),
        keeps: plan.keeps([6, 6, 6, 6], [4, 6]),
        supposed: plan.supposed(setup.players.map(String)).map((phrase) => say(...phrase)),
        mistakes: graded && grades.map(({ choices }) => choices.map(({ turn }) => turn)),
      }
    );
  },

  settles({ fields, sweeps }) {
    const { book, rules } = readSetup(fields);
    const [one, two] = [1, 2].map((players) => new Grid(span(0, rules.heal_cap), players));
    const best = (worths) => solveTurn(book.turn, worths).chances;
    return finish(solveGrid(book, two, one, best, { sweeps, replies: 1 }));
  },

  /** A game of middling play, in which so great a share of results is entered without dice. */
  game({ fields, seed, quick, graded }) {
    const setup = readSetup(fields);
    const { book, players } = setup;
    const random = seeded(seed);
    const any = (options) => options[Math.floor(random() * options.length)];
    const plain = planForTurn(book);
    const all = totals(book.turn);
    const likely = [...(book.turn.direction > 0 ? all.slice(-12) : all.slice(0, 12)), 30];
    function move({ phase, position, total, steal, roll, hand, kept }) {
      if (phase === "choice") return `c${any(book.targets(position, total))}`;
      if (!roll.length && random() < quick) {
        return steal ? `h${any([0, 1, 2, 3, 3, 4, 5, 6])}` : `t${any(likely)}`;
      }
      if (steal && !roll.length && random() < 0.5) return `x${any([0, 0, 1, Math.min(2, hand)])}`;
      if (roll.length < hand) return `d${any([1, 2, 3, 4, 5, 6])}`;
      const keep =
        random() < 0.7 ? plain.keeps(kept, roll)[0].keep : any(legalKeeps(book.turn, roll));
      return `k${keep.join("")}`;
    }
    const sheet = sheetOf(fields);
    while (sheet.state.phase !== "over") sheet.play(move(sheet.state));
    const { state } = sheet;
    const grades = graded ? finish(review(setup, forecastOf(setup), state.turns)).grades : null;
    return {
      log: asLog(setup, state.turns, players.map(String)),
      options: asArguments(setup),
      command: verifyCommand(setup, "log.csv"),
      winners: state.position.winners,
      endsAStealEarly: sheet.game.moves.includes("e"),
      grades: grades?.map((grade) => ({
        cost: grade.cost,
        luck: grade.luck,
        choices: grade.choices.map(({ loss }) => loss),
        worst: grade.keeps.map(({ loss }) => loss),
      })),
    };
  },
};

console.log(JSON.stringify(QUESTIONS[process.argv[2]](JSON.parse(readFileSync(0, "utf-8")))));
