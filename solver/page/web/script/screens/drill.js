// The drill: a roll to answer, how the answer compares, and the mean cost over time.

import { BLOCK, progress } from "../practice/drill.js";
import { decimal, say } from "../words/say.js";
import { rulesLine } from "./board.js";
import { box, button, element, screen } from "./elements.js";
import { aside, marked, picker } from "./options.js";

/** @typedef {import("../app.js").App} App */

const BARS = 8;

/** The first block, to compare with, and the latest. @param {App} app */
function chart(app) {
  const all = progress(app.trainer.answers);
  if (!all.length) return null;
  const blocks = all.length > BARS ? [all[0], ...all.slice(1 - BARS)] : all;
  const highest = Math.max(...blocks.map(({ mean }) => mean)) || 1;
  const bars = blocks.map(({ from, to, mean }) =>
    box(
      "li",
      box("small", `${from}–${to}`),
      box("span", element("i", { style: `width:${(100 * mean) / highest}%` })),
      box("b", decimal(mean)),
    ),
  );
  const title = say(`drill.mean.${app.sheet.setup.game.standing.name}`, { n: BLOCK });
  return box("section.card.stack", box("h3", title), element("ol.bars", { id: "progress" }, bars));
}

/** @param {App} app @returns {View} */
export function drillView(app) {
  const { trainer, sheet, passing } = app;
  if (!passing.drill) return { name: "", content: null };
  const { deal, answer } = passing.drill;
  const content = [
    rulesLine({ ...sheet.setup, solo: true }),
    box("p", say(deal.isOwn ? "drill.own" : "drill.common"), " ", say("drill.ask")),
    aside(sheet.setup.book, deal.kept),
    answer
      ? [
          marked(sheet.setup, trainer.material.plan, null, deal, answer),
          button("next.main", () => trainer.next(), say("drill.next"), { "data-first": true }),
        ]
      : picker(app, deal.roll, (keep) => trainer.answer(deal, keep), true),
    chart(app),
  ];
  const title = `${say("drill")}: ${say(sheet.setup.game.id)}`;
  return {
    name: `${trainer.answers.length} ${answer}`,
    content: screen(app, title, content),
  };
}
