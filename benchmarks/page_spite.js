// Part of page.py. Prints the page's advice in some positions, after some recorded hits.

import { readFileSync } from "node:fs";
import { planToWin } from "../solver/page/web/script/advice/plans.js";
import { span } from "../solver/page/web/script/rules/dice.js";
import { readSetup } from "../solver/page/web/script/rules/setup.js";
import { finish } from "./page_tables.js";

const { fields, hits, positions } = JSON.parse(readFileSync(0, "utf-8"));
const setup = readSetup(fields);
const forecast = setup.game.forecast(setup.book, setup.rules, setup.start);

const found = positions.map((standing) => {
  const position = { ...setup.start, standing };
  const plan = finish(planToWin(setup, forecast, position, hits));
  const targetsAt = (total) =>
    finish(planToWin(setup, forecast, position, hits, [total])).targets(total);
  return {
    value: plan.value([]),
    totals: [...plan.chances([])],
    targets: Object.fromEntries(span(31, 36).map((total) => [total, targetsAt(total)])),
  };
});
console.log(JSON.stringify(found));
