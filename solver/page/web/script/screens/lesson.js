// How to play, and the card. Both are for the rules of a game that may not have begun.

import { cardFor } from "../practice/cards.js";
import { readSetup } from "../rules/setup.js";
import { say } from "../words/say.js";
import { rulesLine, sentences } from "./board.js";
import { box, button, dice, element, screen } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** @param {Point} point */
const pointView = (point) =>
  box(
    "div.point",
    (point.heading || point.dice) &&
      box(
        "p.row",
        point.heading && box("b", point.heading),
        point.dice && dice(point.dice, point.marked),
      ),
    box("p", sentences(point.sentences)),
  );

/** @param {App} app @param {Fields} fields */
export const cardButton = (app, fields) =>
  button("card", () => app.open("card", { fields }), say("card.show"));

/** @param {App} app @returns {View} */
export function lessonView(app) {
  const { fields } = app.passing;
  const setup = readSetup(fields);
  const chapters = setup.game
    .lesson(setup)
    .map(({ title, points }) =>
      box("section.card.stack", box("h2", say(title)), points.map(pointView)),
    );
  const title = `${say("lesson")}: ${say(setup.game.id)}`;
  return { name: "", content: screen(app, title, [chapters, cardButton(app, fields)]) };
}

/** A printed line has `[6]` for a die. @param {string} line */
const withDice = (line) =>
  line.split(/\[(\d)\]/).map((part, n) => (n % 2 ? dice([Number(part)]) : part));

/** @param {App} app @returns {View} */
export function cardView(app) {
  const setup = readSetup(app.passing.fields);
  const { name, exact } = cardFor(setup.game, setup.rules);
  const lines = say(`card.${name}`).split("\n");
  const content = [
    rulesLine(setup),
    box("p", say("card.how")),
    element(
      "ol.card.stack.lines",
      { id: "lines" },
      lines.map((line) => box("li", withDice(line))),
    ),
    setup.book.putsOut && box("p", say(`card.${name}.safeguard`)),
    !exact && box("p.note", say("card.other")),
  ];
  return { name: "", content: screen(app, `${say("card")}: ${say(setup.game.id)}`, content) };
}
