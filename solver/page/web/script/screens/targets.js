// The choice after a turn: whom to hit, or whether to heal.

import { ascending } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { say } from "../words/say.js";
import { namesOf, sentences, targetLine } from "./board.js";
import { box, button, element, prompt } from "./elements.js";
import { verdict } from "./options.js";
import { figuresLine } from "./why.js";

/** @typedef {import("../app.js").App} App */

/** How the others are supposed to play, where that is not perfectly.
 * @param {Setup} setup @param {Plan} plan */
export function supposition(setup, plan) {
  const supposed = sentences(plan.supposed(namesOf(setup)));
  return supposed && element("p.note", { id: "supposed" }, supposed);
}

/** The victims keep their seats' order whatever the advice, and healing comes last.
 * @param {Rulebook} book @param {Position} position @param {number} total */
function inSeatOrder(book, position, total) {
  const seats = ascending([...book.targets(position, total)]);
  const isOwn = (/** @type {number} */ seat) => seat === position.mover;
  return [...seats.filter((seat) => !isOwn(seat)), ...seats.filter(isOwn)];
}

/** @param {App} app @returns {View} */
export function choosing(app) {
  const { setup, state } = app.sheet;
  const { position, total } = state;
  const advice = app.saved.advice ? app.advice() : null;
  const ranked = advice?.plan.targets(total) ?? [];
  const list = inSeatOrder(setup.book, position, total).map((target) => {
    const place = ranked.findIndex((option) => option.target === target);
    const isBest = place === 0;
    const content = [
      box("b", targetLine(setup, position, target)),
      advice && place >= 0 && verdict(setup, advice.plan, ranked, place),
      advice && figuresLine(setup.book.afterChoice(position, total, target)),
    ];
    const move = spell("choice", target);
    const name = `${move}.${isBest ? "option.main" : "option"}`;
    return box(
      "li",
      button(name, () => app.play(move), content, { "data-first": isBest }),
    );
  });
  const { book } = setup;
  const reason = book.steal(total) && book.stealReason?.(total);
  const lacking = advice?.basis === "waiting" ? "working" : `${advice?.basis}`;
  const content = [
    prompt(
      sentences(reason ? [reason] : [["total", { n: total }], book.meaning(total)]),
      say("ask.target"),
    ),
    advice &&
      element("p.note", { id: "basis" }, say(ranked.length ? `basis.${advice.basis}` : lacking)),
    box("ol.stack.options", list),
    advice && supposition(setup, advice.plan),
  ];
  return { name: `targets ${advice?.basis}`, content };
}
