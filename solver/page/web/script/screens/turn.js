// The stage during play: entering dice or a number, and choosing a keep.

import { computerKeep, rollMove } from "../practice/computer.js";
import { ascending, FACES, span } from "../rules/dice.js";
import { possibleHits, possibleTotals, takesAll } from "../rules/possible.js";
import { drawing } from "../rules/referee.js";
import { say, whole } from "../words/say.js";
import { moverLine, namesOf } from "./board.js";
import { box, button, dice, die, element, labelled, prompt } from "./elements.js";
import { aside, costOf, optionClass, picker, verdict } from "./options.js";
import { choosing } from "./targets.js";
import { afterKeep, figuresLine, leadsTo, why } from "./why.js";

/** @typedef {import("../app.js").App} App */

const KEEPS_SHOWN = 3;
const HITS_SHOWN = 12;

/** @param {App} app @param {string} question */
function heading(app, question) {
  const { setup, state } = app.sheet;
  if (setup.solo) return [prompt(question), aside(setup.book, state.kept)];
  const name = namesOf(setup)[state.position.mover];
  const title = state.steal
    ? say("steal", { name, n: state.steal.number })
    : moverLine(setup, state.position);
  return [
    prompt(title, question),
    state.steal ? stealLine(setup, state) : (draw(app) ?? aside(setup.book, state.kept)),
  ];
}

/** Before a play-off, a button for each player who may have won the draw. @param {App} app */
function draw(app) {
  const { setup, state } = app.sheet;
  const seats = ascending([...drawing(setup.book, state)]);
  if (!seats.length) return null;
  if (seats.some((seat) => setup.levels[seat])) return box("p.note", say("play_off.random"));
  const buttons = seats.map((seat) => {
    const pressed = seat === state.position.mover;
    const pick = () => pressed || app.play(`s${seat}`);
    return button(`s${seat}`, pick, namesOf(setup)[seat], { "aria-pressed": pressed });
  });
  return box("div.stack", box("p.note", say("play_off.draw")), box("div.buttons", buttons));
}

/** @param {Setup} setup @param {State} state */
function stealLine(setup, { steal, target, position, stealRolls }) {
  if (!steal) return null;
  const last = stealRolls.at(-1);
  const hits = last?.roll.filter((face) => face === steal.number).length ?? 0;
  let result = say("steal.hit", { n: hits });
  if (!hits) result = say(last?.keep.length ? "steal.miss.discard" : "steal.miss.reroll");
  if (steal.restarted) result = say("steal.again");
  const facts = [
    target === position.mover
      ? say("steal.heals")
      : say("steal.from", { name: namesOf(setup)[target] }),
    say("steal.hits", { n: steal.hits }),
    say("steal.throws", { n: steal.throwsLeft }),
  ];
  return element(
    "div.news",
    { id: "steal" },
    last && box("p.aside", dice(last.roll), box("b", result)),
    box("p", facts.join(" · ")),
  );
}

/** @param {App} app @param {string} words */
const quickSwitch = (app, words) => button("quick", () => app.switchQuick(), say(words));

/** @param {App} app @returns {View} */
function entering(app) {
  const { setup, state } = app.sheet;
  const { hand, roll, phase } = state;
  const slots = span(0, hand - 1).map((n) => box("span", die(roll[n] ?? 0)));
  const pad = FACES.map((face) =>
    button(`d${face}`, () => app.play(`d${face}`), die(face), {
      "aria-label": say("die", { n: face }),
    }),
  );
  const dock = box(
    "div.dock.stack",
    element("div.hand", { id: "roll", ...labelled(roll) }, slots),
    box("div.pad", pad),
    box(
      "div.buttons.small",
      button("throw", () => app.play(rollMove(state)), say("throw")),
      !setup.solo && quickSwitch(app, `quick.${phase}`),
    ),
  );
  return { name: "dice", content: [heading(app, say("ask.dice", { n: hand })), dock] };
}

/** @param {App} app @returns {View} */
function counting(app) {
  const { setup, state } = app.sheet;
  const { steal, roll } = state;
  const all = steal
    ? possibleHits(setup.book, state, steal)
    : possibleTotals(setup.book.turn, state);
  const shown = steal && !app.passing.all ? all.slice(0, HITS_SHOWN) : all;
  const numbers = shown.map((n) => {
    const move = (steal ? "h" : "t") + n;
    const good = !steal && setup.book.isGood(n);
    const orMore = steal && n < steal.mostHits && takesAll(setup.book, state, n);
    return button(good ? `${move}.good` : move, () => app.play(move), orMore ? `${n}+` : whole(n));
  });
  const content = [
    heading(app, say(steal ? "ask.hits" : "ask.total")),
    roll.length > 0 && box("p.aside", box("small", say("review.rolled")), dice(roll)),
    box(
      "div.dock.stack.loose",
      box("div.numbers", numbers),
      box(
        "div.buttons.small",
        shown.length < all.length &&
          button("more", () => app.show({ all: true }), say("quick.more")),
        quickSwitch(app, "quick.off"),
      ),
    ),
  ];
  return { name: `numbers ${shown.length}`, content };
}

/** @param {App} app @returns {View} */
function keeping(app) {
  const { setup, state } = app.sheet;
  const take = (/** @type {Dice} */ keep) => app.keep(keep);
  const advised = !app.saved.coach && (app.saved.advice || setup.solo);
  const top = [heading(app, say("ask.keep")), picker(app, state.roll, take, !advised)];
  const isWaiting = app.saved.coach && !app.readyPlan();
  const last = [
    isWaiting && box("p.note", say("coach.waiting")),
    !setup.solo && button("quick.quiet", () => app.switchQuick(), say("quick.turn")),
  ];
  if (!advised || app.passing.picked.length) {
    return { name: `pick ${advised} ${isWaiting}`, content: [top, last] };
  }

  const { plan, basis } = app.advice();
  const { position, kept, roll } = state;
  const keeps = plan.keeps(kept, roll);
  const shown = app.passing.all ? keeps : keeps.slice(0, KEEPS_SHOWN);
  const list = shown.map((option, place) => {
    const content = [
      box("span.unseen", say("keep")),
      dice(option.keep),
      verdict(setup, plan, keeps, place),
      figuresLine(afterKeep(setup, plan, position, [...kept, ...option.keep]).figures),
    ];
    const name = `k${option.keep.join("")}.${optionClass(option)}`;
    return box(
      "li",
      button(name, () => take(option.keep), content, { "data-first": !place }),
    );
  });
  const content = [
    top,
    box("ol.stack.options", list),
    element(
      "p.note",
      { id: "why" },
      why(setup, plan, position, kept, keeps[0].keep, keeps[1]?.keep),
    ),
    element("p.note", { id: "basis" }, say(`basis.${basis}`)),
    box(
      "div.row",
      shown.length < keeps.length &&
        button("more.quiet", () => app.show({ all: true }), say("keep.all", { n: keeps.length })),
      last,
    ),
  ];
  return { name: `keeps ${basis} ${shown.length}`, content };
}

/** The coach tells what a keep costs and leads to, but not which is better.
 * @param {App} app @param {Dice} keep @returns {View} */
function coaching(app, keep) {
  const { setup, state } = app.sheet;
  const { position, kept, roll } = state;
  const { plan } = app.advice();
  const keeps = plan.keeps(kept, roll);
  const [{ loss }] = keeps.filter((option) => `${option.keep}` === `${keep}`);
  const leads = leadsTo(afterKeep(setup, plan, position, [...kept, ...keep]).tellings[0]);
  const content = [
    heading(app, ""),
    box("p.aside", box("small", say("review.rolled")), dice(roll)),
    element(
      "p.result",
      { id: "news" },
      say("coach.costly", { dice: keep.join(" "), cost: costOf(setup, plan, loss) }),
    ),
    app.passing.all
      ? box(
          "p",
          say("coach.best", { dice: keeps[0].keep.join(" ") }),
          " ",
          why(setup, plan, position, kept, keeps[0].keep, keep),
        )
      : box("p", `${leads}.`),
    button("rethink.main", () => app.show({ doubted: null, all: false }), say("coach.again"), {
      "data-first": true,
    }),
    box(
      "div.buttons",
      !app.passing.all && button("reveal", () => app.show({ all: true }), say("coach.show")),
      button("anyway", () => app.play(`k${keep.join("")}`), say("coach.anyway")),
    ),
  ];
  return { name: `coach ${app.passing.all}`, content };
}

/** The computer's roll, with the dice that it is about to keep. @param {App} app @returns {View} */
function watching(app) {
  const { setup, state } = app.sheet;
  const { roll, hand, position, phase } = state;
  const plan = app.readyPlan();
  const isThinking = !plan && setup.levels[position.mover] === "best";
  const keep = (roll.length === hand && hand > 0 && computerKeep(setup, state, plan)) || [];
  const slots = span(0, hand - 1).map((n) => {
    const isKept = n - roll.indexOf(roll[n]) < keep.filter((face) => face === roll[n]).length;
    return box(isKept ? "span.kept" : "span", die(roll[n] ?? 0));
  });
  let doing = keep.length ? say("computer.keeps", { dice: keep.join(" ") }) : "";
  if (phase === "choice") doing = say("total", { n: state.total });
  const content = [
    heading(app, isThinking ? say("working") : doing),
    box(
      "div.dock.stack",
      element("div.hand", { id: "watched", ...labelled(roll) }, slots),
      app.isPaused
        ? button("unpause.main", () => app.unpause(), say("computer.go_on"))
        : button("skip", () => app.skip(), say("computer.skip")),
    ),
  ];
  return { name: `computer ${isThinking}`, content };
}

/** @param {App} app */
export function turnView(app) {
  const { phase, roll, hand } = app.sheet.state;
  if (app.sheet.isComputers()) return watching(app);
  if (app.passing.doubted) return coaching(app, app.passing.doubted);
  if (phase === "choice") return choosing(app);
  if (app.isQuick) return counting(app);
  return roll.length < hand ? entering(app) : keeping(app);
}
