// A game's finished turns, as a log for `solve verify`.

import { standIns } from "./stand-ins.js";

/** @param {string} text */
const cell = (text) => (/[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

/** @param {Setup} setup @param {Turn[]} turns @param {string[]} names */
export function asLog({ game, book }, turns, names) {
  // With the seat in front, no name is read as a word such as "heal", or as a formula.
  const label = (/** @type {number} */ seat) => `${seat + 1}. ${names[seat]}`;
  const invent = standIns(book);
  const rows = [["game", "player", "roll", "keep", "choice", game.standing.name, "note"]];
  for (const turn of turns) {
    const { before, after, total, target } = turn;
    const rolls = turn.rolls.length ? turn.rolls : invent.turn(total);
    const stealRolls = turn.stealRolls.length ? turn.stealRolls : invent.steal(total, turn.hits);
    const choice = target === before.mover ? "heal" : label(target);
    const chose = book.targets(before, total).length > 1;
    for (const [n, step] of [...rolls, ...stealRolls].entries()) {
      const { standing } = n === rolls.length + stealRolls.length - 1 ? after : before;
      const real = turn.rolls.includes(step) || turn.stealRolls.includes(step);
      rows.push([
        "1",
        label(before.mover),
        step.roll.join(" "),
        step.keep.join(" "),
        chose && n === rolls.length - 1 ? choice : "",
        standing.join(" "),
        real ? "" : "stand-in dice",
      ]);
    }
  }
  // The mark at the start makes a spreadsheet read the names as UTF-8.
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\n`).join("")}`;
}
