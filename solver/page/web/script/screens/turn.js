// The stage during play: entering dice or a number, choosing a keep, choosing a target.

import { ascending, FACES, span, totals } from "../rules/dice.js";
import { drawing } from "../rules/referee.js";
import { say, whole } from "../words/say.js";
import { moverLine, namesOf } from "./board.js";
import { box, button, dice, die, element, labelled, prompt } from "./elements.js";
import { aside, optionClass, picker, verdict } from "./options.js";

/** @typedef {import("../app.js").App} App */

const KEEPS_SHOWN = 3;
const HITS_SHOWN = 12;

/** @param {App} app @param {string} question @param {Content} more */
function heading(app, question, more = null) {
  const { setup, state } = app.evening;
  if (setup.solo) return [prompt(question), aside(setup.book, state.kept)];
  const name = namesOf(setup)[state.position.mover];
  const title = state.steal
    ? say("steal", { name, n: state.steal.number })
    : moverLine(setup, state.position);
  return [
    box("div.row", prompt(title, question), more),
    state.steal ? stealLine(setup, state) : (draw(app) ?? aside(setup.book, state.kept)),
  ];
}

/** Before a play-off, a button for each player who may have won the draw. @param {App} app */
function draw(app) {
  const { setup, state } = app.evening;
  const seats = ascending([...drawing(setup.book, state)]);
  if (!seats.length) return null;
  const buttons = seats.map((seat) => {
    const pressed = seat === state.position.mover;
    const pick = () => pressed || app.play(`s${seat}`);
    return button(`s${seat}`, pick, namesOf(setup)[seat], { "aria-pressed": pressed });
  });
  return box("div.stack", box("p.note", say("play_off.draw")), box("div.buttons", buttons));
}

/** @param {Setup} setup @param {State} state */
function stealLine(setup, { steal, target, position }) {
  const own = target === position.mover;
  const again =
    !!steal?.restarts && steal.hand === setup.book.turn.dice && steal.hits % steal.hand === 0;
  return box(
    "p.news",
    own ? say("steal.heals") : say("steal.from", { name: namesOf(setup)[target] }),
    ` · ${say("steal.hits", { n: steal?.hits ?? 0 })}`,
    again && box("b", ` · ${say("steal.again")}`),
  );
}

/** @param {App} app @param {string} words */
const quickSwitch = (app, words) => button("quick.quiet", () => app.switchQuick(), say(words));

/** @param {App} app @returns {View} */
function entering(app) {
  const { hand, roll, phase } = app.evening.state;
  const slots = span(0, hand - 1).map((n) => box("span", die(roll[n] ?? 0)));
  const pad = FACES.map((face) =>
    button(`d${face}`, () => app.play(`d${face}`), die(face), {
      "aria-label": say("die", { n: face }),
    }),
  );
  const content = [
    heading(app, say("ask.dice", { n: hand }), quickSwitch(app, `quick.${phase}`)),
    element("div.hand", { id: "roll", ...labelled(roll) }, slots),
    box("div.pad", pad),
  ];
  return { name: "dice", content };
}

/** @param {App} app @returns {View} */
function counting(app) {
  const { setup, state } = app.evening;
  const { steal } = state;
  const all = steal ? [...steal.odds.keys()] : totals(setup.book.turn);
  const shown = steal && !app.passing.all ? all.slice(0, HITS_SHOWN) : all;
  const numbers = shown.map((n) => {
    const move = (steal ? "h" : "t") + n;
    const good = !steal && setup.book.targets(state.position, n)[0] !== state.position.mover;
    return button(good ? `${move}.good` : move, () => app.play(move), whole(n));
  });
  const content = [
    heading(app, say(steal ? "ask.hits" : "ask.total"), quickSwitch(app, "quick.off")),
    box("div.numbers", numbers),
    shown.length < all.length &&
      button("more.quiet", () => app.show({ all: true }), say("quick.more")),
  ];
  return { name: `numbers ${shown.length}`, content };
}

/** @param {App} app @returns {View} */
function keeping(app) {
  const { setup, state } = app.evening;
  const take = (/** @type {Dice} */ keep) => app.play(`k${keep.join("")}`);
  const advised = app.saved.advice || setup.solo;
  const top = [heading(app, say("ask.keep")), picker(app, state.roll, take, !advised)];
  if (!advised || app.passing.picked.length) return { name: `pick ${advised}`, content: top };

  const { plan, basis } = app.advice();
  const keeps = plan.keeps(state.kept, state.roll);
  const shown = app.passing.all ? keeps : keeps.slice(0, KEEPS_SHOWN);
  const list = shown.map((option, place) => {
    const content = [
      box("span.unseen", say("keep")),
      dice(option.keep),
      verdict(setup, plan, option, place),
    ];
    const name = `k${option.keep.join("")}.${optionClass(option)}`;
    return box(
      "li",
      button(name, () => take(option.keep), content, { "data-first": !place }),
    );
  });
  const content = [
    top,
    element("p.note", { id: "basis" }, say(`basis.${basis}`)),
    box("ol.stack.options", list),
    shown.length < keeps.length &&
      button("more.quiet", () => app.show({ all: true }), say("keep.all", { n: keeps.length })),
  ];
  return { name: `keeps ${basis} ${shown.length}`, content };
}

/** @param {App} app @returns {View} */
function choosing(app) {
  const { setup, state } = app.evening;
  const { position, total } = state;
  const advice = app.saved.advice ? app.advice() : null;
  const ranked = advice?.plan.targets(total) ?? [];
  const targets = ranked.length
    ? ranked.map(({ target }) => target)
    : setup.book.targets(position, total);
  const list = targets.map((target, place) => {
    const option = ranked[place];
    const words = target === position.mover ? "target.own" : "target.other";
    const content = [
      box("b", say(words, { name: namesOf(setup)[target] })),
      advice && option && verdict(setup, advice.plan, option, place),
    ];
    const name = `c${target}.${option ? optionClass(option) : "option"}`;
    return box(
      "li",
      button(name, () => app.play(`c${target}`), content, { "data-first": !!option && !place }),
    );
  });
  const lacking = advice?.basis === "waiting" ? "working" : "stand_off";
  const content = [
    prompt(`${say("total", { n: total })} ${say(...setup.book.meaning(total))}`, say("ask.target")),
    advice &&
      element("p.note", { id: "basis" }, say(ranked.length ? `basis.${advice.basis}` : lacking)),
    box("ol.stack.options", list),
  ];
  return { name: `targets ${advice?.basis}`, content };
}

/** @param {App} app */
export function turnView(app) {
  const { phase, roll, hand } = app.evening.state;
  if (phase === "choice") return choosing(app);
  if (app.isQuick) return counting(app);
  return roll.length < hand ? entering(app) : keeping(app);
}
