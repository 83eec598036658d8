// Entering what was thrown: die by die, the hits in a throw, or one number for a whole turn or steal.

import { rollMove } from "../practice/computer.js";
import { FACES, span, UNSEEN } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { possibleHits, possibleInThrow, possibleTotals, standsForMore } from "../rules/possible.js";
import { say, whole } from "../words/say.js";
import { box, button, dice, die, element, labelled } from "./elements.js";
import { heading } from "./heading.js";

/** @typedef {import("../app.js").App} App */

const HITS_SHOWN = 12;

/** @param {App} app @param {string} name @param {string} words */
export const quickSwitch = (app, name, words) => button(name, () => app.switchQuick(), say(words));

/** A pad, and under it the other ways to enter a roll. @param {App} app @param {Content} pad */
function dock(app, pad) {
  const { setup, state } = app.sheet;
  const { phase, steal } = state;
  const { stealDice } = app.saved;
  const switchDice = () => app.prefer({ stealDice: !stealDice });
  return box(
    "div.dock.stack",
    pad,
    box(
      "div.buttons.small",
      button("throw", () => app.play(rollMove(state)), say("throw")),
      !setup.solo && quickSwitch(app, "quick", `quick.${phase}`),
      steal && button("steal-dice", switchDice, say(stealDice ? "quick.throws" : "quick.dice")),
    ),
  );
}

/** @param {App} app @returns {View} */
export function enteringDice(app) {
  const pad = FACES.map((face) => {
    const move = spell("die", face);
    const attributes = { "aria-label": say("die", { n: face }), "data-key": face };
    return button(move, () => app.play(move), die(face), attributes);
  });
  const { hand, roll } = app.sheet.state;
  const slots = span(0, hand - 1).map((n) => box("span", die(roll[n] ?? UNSEEN)));
  const entered = element("div.hand", { id: "roll", ...labelled(roll) }, slots);
  const content = [
    heading(app, say("ask.dice", { n: hand })),
    dock(app, [entered, box("div.pad", pad)]),
  ];
  return { name: "dice", content };
}

/** Every number keeps its place, also once it is too large. @param {App} app @param {Steal} steal @returns {View} */
export function enteringThrow(app, steal) {
  const { setup, state } = app.sheet;
  const possible = possibleInThrow(state, steal);
  const pad = span(0, setup.book.turn.dice).map((hits) => {
    const move = spell("hitsInThrow", hits);
    const attributes = { disabled: !possible.includes(hits), "data-key": hits };
    return button(move, () => app.play(move), whole(hits), attributes);
  });
  const question = say("ask.throw", { n: state.hand, number: steal.number });
  return { name: "throw", content: [heading(app, question), dock(app, box("div.pad.hits", pad))] };
}

/** @param {App} app @param {string} move @param {string} label @param {string} classes */
const numberButton = (app, move, label, classes = "") =>
  button(move + classes, () => app.play(move), label, { "data-once": true });

/** @param {App} app @param {string} question @param {Content} numbers @param {Content} others */
function numberList(app, question, numbers, others) {
  const { roll } = app.sheet.state;
  return [
    heading(app, say(question)),
    roll.length > 0 && box("p.aside", box("small", say("review.rolled")), dice(roll)),
    box("div.dock.numbers", numbers, others),
  ];
}

/** @param {App} app @returns {View} */
export function enteringTotal(app) {
  const { setup, state } = app.sheet;
  const numbers = possibleTotals(setup.book.turn, state).map((total) =>
    numberButton(app, spell("total", total), whole(total), setup.book.isGood(total) ? ".good" : ""),
  );
  const others = quickSwitch(app, "quick", "quick.dice");
  return { name: "total", content: numberList(app, "ask.total", numbers, others) };
}

/** @param {App} app @param {Steal} steal @returns {View} */
export function enteringHits(app, steal) {
  const { setup, state } = app.sheet;
  const all = possibleHits(setup.book, state, steal);
  const shown = app.passing.all ? all : all.slice(0, HITS_SHOWN);
  const numbers = shown.map((hits) =>
    standsForMore(setup.book, state, hits)
      ? numberButton(app, spell("hitsAtLeast", hits), `${hits}+`)
      : numberButton(app, spell("hitsInAll", hits), whole(hits)),
  );
  const others = [
    shown.length < all.length && button("more", () => app.show({ all: true }), say("quick.more")),
    !state.leastHits && quickSwitch(app, "quick", "quick.each_throw"),
  ];
  return { name: `hits ${shown.length}`, content: numberList(app, "ask.hits", numbers, others) };
}
