// Lets the tests question the page's script without a browser: a JSON question in, an answer out.

import { readFileSync } from "node:fs";
import { planForTurn, planToWin } from "../../solver/page/web/script/advice/plans.js";
import { review } from "../../solver/page/web/script/advice/review.js";
import { solveTurn } from "../../solver/page/web/script/advice/turn.js";
import { GAMES } from "../../solver/page/web/script/games/games.js";
import { Grid } from "../../solver/page/web/script/games/tricet/grid.js";
import { solveGrid } from "../../solver/page/web/script/games/tricet/solve.js";
import { asLog } from "../../solver/page/web/script/record/log.js";
import { legalKeeps, span, totals } from "../../solver/page/web/script/rules/dice.js";
import { play, startTurn } from "../../solver/page/web/script/rules/referee.js";
import { asArguments, readSetup } from "../../solver/page/web/script/rules/setup.js";
import { cs } from "../../solver/page/web/script/words/cs.js";
import { en } from "../../solver/page/web/script/words/en.js";

function finish(work) {
  let step = work.next();
  while (!step.done) step = work.next();
  return step.value;
}

const forecastOf = ({ game, book, rules, start }) => game.forecast(book, rules, start);

const QUESTIONS = {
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
        ? finish(planToWin(setup.book, forecast, { ...setup.start, ...position }))
        : planForTurn(setup.book);
      if (!plan) return null;
      const targets = total && plan.targets(total);
      return { basis: plan.basis, value: plan.value([]), keeps: plan.keeps(kept, roll), targets };
    });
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
    const random = () => {
      seed = (seed * 48271) % 2147483647;
      return seed / 2147483647;
    };
    const any = (options) => options[Math.floor(random() * options.length)];
    const plain = planForTurn(book);
    const all = totals(book.turn);
    const likely = [...(book.turn.direction > 0 ? all.slice(-12) : all.slice(0, 12)), 30];
    function move({ phase, position, total, steal, roll, hand, kept }) {
      if (phase === "choice") return `c${any(book.targets(position, total))}`;
      if (!roll.length && random() < quick) {
        return steal ? `h${any([0, 1, 2, 3, 3, 4, 5, 6])}` : `t${any(likely)}`;
      }
      if (roll.length < hand) return `d${any([1, 2, 3, 4, 5, 6])}`;
      const keep =
        random() < 0.7 ? plain.keeps(kept, roll)[0].keep : any(legalKeeps(book.turn, roll));
      return `k${keep.join("")}`;
    }
    let state = startTurn(book, setup.start);
    while (state.phase !== "over") state = play(setup, state, move(state));
    const grades = graded ? finish(review(setup, forecastOf(setup), state.turns)).grades : null;
    return {
      log: asLog(setup, state.turns, players.map(String)),
      options: asArguments(setup),
      winners: state.position.winners,
      grades: grades?.map((grade) => ({ ...grade, worst: grade.worst.map(({ loss }) => loss) })),
    };
  },
};

console.log(JSON.stringify(QUESTIONS[process.argv[2]](JSON.parse(readFileSync(0, "utf-8")))));
