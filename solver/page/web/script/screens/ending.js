// The end of a game: who won, how everyone played, and their costliest keeps to try again.

import { listed, percent, say, signed } from "../words/say.js";
import { moverLine, namesOf } from "./board.js";
import { box, button, dice, element, prompt } from "./elements.js";
import { aside, optionClass, picker, verdict, winCost } from "./options.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app @param {string} name @param {Grade} grade @param {number} seat */
function gradeCard(app, name, { cost, luck, worst }, seat) {
  const mistakes = worst.map((mistake, n) => {
    const content = [
      dice(mistake.roll),
      box("span.verdict", say("review.retry"), box("small", winCost(mistake.loss, mistake.plan))),
    ];
    const retry = () => app.show({ retry: { mistake, answer: null } });
    return box("li", button(`retry${seat}-${n}.option`, retry, content));
  });
  return box(
    "section.card.stack",
    box("h3", name),
    box(
      "p.row",
      box("span", say("review.cost", { n: percent(cost, 1) })),
      box("span", say("review.luck", { n: say("percent", { n: signed(100 * luck, 1) }) })),
    ),
    worst.length ? box("ol.stack.options", mistakes) : box("small", say("review.clean")),
  );
}

/** @param {App} app @returns {View} */
export function endingView(app) {
  const { setup, state, game } = app.evening;
  const names = namesOf(setup);
  const winners = state.position.winners.map((seat) => names[seat]);
  const found = app.review();
  const notes = found
    ? [found.estimated ? "review.estimate" : "review.solved"]
    : [found === null ? "stand_off" : "working"];
  if (found && state.turns.some((turn) => !turn.rolls.length)) notes.push("review.quick");
  const content = [
    element(
      "h2.winner",
      { id: "prompt", tabindex: -1 },
      say("wins", { name: listed(winners), n: winners.length }),
    ),
    button("again", () => app.start(game.setup), say("new.again")),
    box("h2", say("review.title")),
    box("p.note", notes.map((note) => say(note)).join(" ")),
    found?.grades.map((grade, seat) => gradeCard(app, names[seat], grade, seat)),
  ];
  return { name: `ending ${!!found}`, content };
}

/** @param {App} app @param {Mistake} mistake @param {Dice} answer */
function marked(app, { plan, kept, roll, keep }, answer) {
  const keeps = plan.keeps(kept, roll);
  const is = (/** @type {Dice} */ one, /** @type {Dice} */ other) => `${one}` === `${other}`;
  const list = keeps.map(
    (option, place) =>
      (!option.loss || is(option.keep, answer) || is(option.keep, keep)) &&
      element(
        `li.${optionClass(option)}`,
        { "aria-current": is(option.keep, answer) },
        box("span", is(option.keep, keep) && box("small", say("review.then")), dice(option.keep)),
        verdict(app.evening.setup, plan, option, place),
      ),
  );
  const right = keeps.some((option) => !option.loss && is(option.keep, answer));
  return [
    dice(roll),
    box("p.result", say(right ? "review.right" : "review.wrong")),
    box("ol.stack.options", list),
  ];
}

/** @param {App} app @param {NonNullable<Passing["retry"]>} retry @returns {View} */
export function retryView(app, { mistake, answer }) {
  const { setup } = app.evening;
  const take = (/** @type {Dice} */ answer) => app.show({ retry: { mistake, answer }, picked: [] });
  const content = [
    prompt(moverLine(setup, mistake.position), !answer && say("ask.keep")),
    aside(setup.book, mistake.kept),
    answer ? marked(app, mistake, answer) : picker(app, mistake.roll, take, true),
    button("back", () => app.show({ retry: null, picked: [] }), say("review.back")),
  ];
  return { name: `retry ${answer}`, content };
}
