// Part of page.py. Prints the first mover's chance for a set-up form, or null if the page gives none
// against perfect opponents.

import { planToWin } from "../solver/page/web/script/advice/plans.js";
import { readSetup } from "../solver/page/web/script/rules/setup.js";
import { finish } from "./page_tables.js";

const setup = readSetup(JSON.parse(process.argv[2]));
const { game, book, rules, start } = setup;
const plan = finish(planToWin(setup, game.forecast(book, rules, start), start));
console.log(JSON.stringify(plan && !plan.supposed([]).length ? plan.value([]) : null));
