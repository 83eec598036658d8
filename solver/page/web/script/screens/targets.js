// The choice after a turn: whom to hit, or whether to heal.

import { say } from "../words/say.js";
import { targetLine } from "./board.js";
import { box, button, element, prompt } from "./elements.js";
import { optionClass, verdict } from "./options.js";
import { figuresLine } from "./why.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app @returns {View} */
export function choosing(app) {
  const { setup, state } = app.sheet;
  const { position, total } = state;
  const advice = app.saved.advice ? app.advice() : null;
  const ranked = advice?.plan.targets(total) ?? [];
  const targets = ranked.length
    ? ranked.map(({ target }) => target)
    : setup.book.targets(position, total);
  const list = targets.map((target, place) => {
    const option = ranked[place];
    const content = [
      box("b", targetLine(setup, position, target)),
      advice && option && verdict(setup, advice.plan, ranked, place),
      advice && figuresLine(setup.book.afterChoice(position, total, target)),
    ];
    const name = `c${target}.${option ? optionClass(option) : "option"}`;
    return box(
      "li",
      button(name, () => app.play(`c${target}`), content, { "data-first": !!option && !place }),
    );
  });
  const lacking = advice?.basis === "waiting" ? "working" : `${advice?.basis}`;
  const content = [
    prompt(`${say("total", { n: total })} ${say(...setup.book.meaning(total))}`, say("ask.target")),
    advice &&
      element("p.note", { id: "basis" }, say(ranked.length ? `basis.${advice.basis}` : lacking)),
    box("ol.stack.options", list),
  ];
  return { name: `targets ${advice?.basis}`, content };
}
