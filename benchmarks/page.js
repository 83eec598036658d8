// Half of page.py. One seat follows the page's advice while the others play the solved game, and
// each of its turns adds what that advice gives up in solved win chance.

import { planToWin } from "../solver/page/web/script/advice/plans.js";
import { solveTurn, worthsOf } from "../solver/page/web/script/advice/turn.js";
import { span, sum, totals } from "../solver/page/web/script/rules/dice.js";
import { outcomes } from "../solver/page/web/script/rules/outcomes.js";
import { readSetup } from "../solver/page/web/script/rules/setup.js";
import { finish, random, solvedForecast } from "./page_tables.js";

const { fields, tables, games } = JSON.parse(process.argv[2]);
const setup = readSetup(fields);
const { game, book, rules, start } = setup;
const estimated = game.forecast(book, rules, start);

const solved = solvedForecast(game, book, tables);

function draw(chances) {
  let left = random();
  for (const [n, chance] of chances.entries()) {
    left -= chance;
    if (left < 0) return n;
  }
  return chances.findLastIndex(Boolean);
}

/** A way to play a turn: the chance of each total, and its target. */
function policy(plan) {
  const worths = span(0, 6 * book.turn.dice).fill(0);
  for (const total of totals(book.turn)) worths[total] = plan.targets(total)[0].value;
  return {
    chances: solveTurn(book.turn, worths).chances,
    target: (total) => plan.targets(total)[0].target,
  };
}

const plain = solveTurn(book.turn, worthsOf(book)).chances;
const PLAYERS = {
  page: (position) => policy(finish(planToWin(setup, estimated, position))),
  turn: (position) => ({ chances: plain, target: (total) => book.targets(position, total)[0] }),
};

/** A duel or a last round, which the page solves as Python does. */
const isEnding = ({ standing, rounds }) =>
  rounds ? rounds === 1 : standing.filter(Boolean).length === 2;

/** In an ending, nothing more is counted. */
function givenUp(player, seat) {
  let [position, loss] = [start, 0];
  while (!position.winners.length && !isEnding(position) && !book.isOut(position, seat)) {
    const truth = finish(planToWin(setup, solved, position));
    const { chances, target } = position.mover === seat ? player(position) : policy(truth);
    if (position.mover === seat) {
      const worth = (total) =>
        truth.targets(total).find((use) => use.target === target(total)).value;
      loss +=
        truth.value([]) - sum(totals(book.turn).map((total) => chances[total] * worth(total)));
      if (player === PLAYERS.page) {
        const guess = finish(planToWin(setup, estimated, position)).value([]);
        errors.push(Math.abs(guess - truth.value([])));
      }
    }
    const total = draw(chances);
    const ends = outcomes(book, position, total, target(total));
    position = ends[draw(ends.map(({ chance }) => chance))].after;
  }
  return loss;
}

const errors = [];
const losses = Object.entries(PLAYERS).map(([name, player]) => [
  name,
  span(1, games).map((n) => givenUp(player, n % start.standing.length)),
]);
console.log(JSON.stringify({ ...Object.fromEntries(losses), errors }));
