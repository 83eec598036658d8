// Keeps and targets as a list to choose from, with what each is worth.

import { ascending, objection, score } from "../rules/dice.js";
import { decimal, percent, say, signed, some } from "../words/say.js";
import { box, button, dice, die, element } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** An estimate is shown to fewer places. @param {number} loss @param {Plan} plan */
export const winCost = (loss, plan) =>
  say("win.cost", { n: percent(loss, plan.basis === "solved" ? 2 : 1) });

/** @param {Setup} setup @param {Plan} plan @param {Ranked<{}>} option @param {number} place */
export function verdict({ book, game }, plan, { value, loss }, place) {
  let [cost, worth] = [winCost(loss, plan), say("win", { n: percent(value) })];
  if (plan.basis === "estimate") worth = say("win", { n: say("about", { n: percent(value, 0) }) });
  if (plan.basis === "turn") {
    const n = book.mean(value);
    cost = say(`${game.standing.name}.cost`, { n: some(loss) });
    worth = say(`${game.standing.name}.mean`, { n: decimal(n), signed: signed(n) });
  }
  return box("span.verdict", loss ? cost : say(place ? "tied" : "best"), box("small", worth));
}

/** @param {Ranked<{}>} option */
export const optionClass = ({ loss }) => (loss ? "option" : "option.main");

/** @param {Rulebook} book @param {Dice} kept */
export const aside = (book, kept) =>
  kept.length > 0 &&
  element(
    "p.aside",
    { id: "aside" },
    box("small", say("aside")),
    dice(kept),
    box("b", say("sum", { n: score(book.turn, kept) })),
  );

/** The dice rolled, to pick any keep by hand.
 * @param {App} app @param {Dice} roll @param {(keep: Dice) => void} take
 * @param {boolean} only whether there is no other way to keep */
export function picker(app, roll, take, only) {
  const { picked } = app.passing;
  const keep = ascending(picked.map((n) => roll[n]));
  const refusal = objection(app.evening.setup.book.turn, roll, keep);
  const toggles = roll.map((face, n) => {
    const others = picked.filter((other) => other !== n);
    const toggle = () => app.show({ picked: picked.includes(n) ? others : [...picked, n] });
    const attributes = {
      "data-steady": "pick",
      "aria-pressed": picked.includes(n),
      "aria-label": say("die", { n: face }),
    };
    return button(`pick${n}`, toggle, die(face), attributes);
  });
  const label = refusal ? say(...refusal) : say("keep.picked");
  return [
    box("div.hand", toggles),
    (only || picked.length > 0) &&
      button(refusal ? "take" : "take.main", () => take(keep), label, { disabled: !!refusal }),
  ];
}
