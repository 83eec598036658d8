// Part of page.py. Holds the page's choices and keeps to a solved table, in positions drawn from it.

import { planToWin } from "../solver/page/web/script/advice/plans.js";
import { isSmall } from "../solver/page/web/script/games/tricet/forecast.js";
import { span } from "../solver/page/web/script/rules/dice.js";
import { readSetup } from "../solver/page/web/script/rules/setup.js";
import { finish, random, solvedForecast } from "./page_tables.js";

const { fields, tables, positions, lives } = JSON.parse(process.argv[2]);
const { game, book, rules, start } = readSetup(fields);
const estimated = game.forecast(book, rules, start);
const solved = solvedForecast(game, book, tables);
const between = (low, high) => low + Math.floor(random() * (high - low + 1));

/** What the page's first option costs, how far it led the truly best, and whether it said so. */
function judged(page, truth, name) {
  const isLike = (one) => (other) => `${one[name]}` === `${other[name]}`;
  const best = page.find(isLike(truth[0]));
  return { cost: truth.find(isLike(page[0])).loss, lead: best.loss, close: best.close };
}

const found = span(1, positions).map(() => {
  const position = { ...start, standing: start.standing.map(() => between(...lives)) };
  const page = finish(planToWin(book, estimated, position));
  const truth = finish(planToWin(book, solved, position));
  const rolls = span(1, 10).map(() =>
    span(1, 6)
      .map(() => between(1, 6))
      .sort(),
  );
  return {
    method: isSmall(position) ? "life by life" : "levels",
    error: Math.abs(page.value([]) - truth.value([])),
    choices: span(31, 35).map((total) =>
      judged(page.targets(total), truth.targets(total), "target"),
    ),
    keeps: rolls.map((roll) => judged(page.keeps([], roll), truth.keeps([], roll), "keep")),
  };
});
console.log(JSON.stringify(found));
