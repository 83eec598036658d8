// A game's finished turns, as a log for `solve verify`.

import { UNSEEN } from "../rules/dice.js";
import { asArguments, ofStarters } from "../rules/setup.js";
import { standIns } from "./stand-ins.js";

/** @param {string} text */
const cell = (text) => (/[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** Such as `tricet-2026-03-14-201530.csv`. @param {string} stem @param {string} ending */
export function datedName(stem, ending) {
  const now = new Date();
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString();
  return `${stem}-${local.slice(0, 10)}-${local.slice(11, 19).replaceAll(":", "")}.${ending}`;
}

/** The command that checks a log, and grades it as the review does. @param {Setup} setup @param {string} file */
export const verifyCommand = (setup, file) =>
  `solve verify ${setup.game.id} ${file} ${asArguments(setup)} --objective win`;

/** @param {Setup} setup @param {Turn[]} turns @param {string[]} names */
export function asLog(setup, turns, names) {
  const { game, book } = setup;
  // With the seat in front, no name is read as a word such as "heal", or as a formula.
  const label = (/** @type {number} */ seat) => `${seat + 1}. ${names[seat]}`;
  const invent = standIns(book);
  const rows = [["game", "player", "roll", "keep", "choice", game.standing.name, "note"]];
  for (const turn of turns) {
    const { before, after, total, target } = turn;
    const rolls = turn.rolls.length ? turn.rolls : invent.turn(total);
    const stealRolls = [...turn.stealRolls];
    if (turn.unrolled) stealRolls.push(...invent.rest(turn.unrolled));
    else if (!stealRolls.length) stealRolls.push(...invent.steal(total, turn.hits));
    const choice = target === before.mover ? "heal" : label(target);
    const chose = book.targets(before, total).length > 1;
    for (const [n, step] of [...rolls, ...stealRolls].entries()) {
      const { standing } = n === rolls.length + stealRolls.length - 1 ? after : before;
      const isEntered = turn.rolls.includes(step) || turn.stealRolls.includes(step);
      const lacksMisses = step.roll.includes(UNSEEN);
      const { roll, keep } = lacksMisses ? invent.misses(total, step) : step;
      let note = isEntered ? "" : "stand-in dice";
      if (lacksMisses) note = "stand-in misses";
      rows.push([
        "1",
        label(before.mover),
        roll.join(" "),
        keep.join(" "),
        chose && n === rolls.length - 1 ? choice : "",
        ofStarters(setup, standing).join(" "),
        note,
      ]);
    }
  }
  // The mark at the start makes a spreadsheet read the names as UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\n`).join("")}`;
}
