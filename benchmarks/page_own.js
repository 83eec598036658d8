// Part of page.py. Prints the first mover's chance for a set-up form, or null if the page gives none.

import { planToWin } from "../solver/page/web/script/advice/plans.js";
import { readSetup } from "../solver/page/web/script/rules/setup.js";
import { finish } from "./page_tables.js";

const { game, book, rules, start } = readSetup(JSON.parse(process.argv[2]));
const plan = finish(planToWin(book, game.forecast(book, rules, start), start));
console.log(JSON.stringify(plan?.value([]) ?? null));
