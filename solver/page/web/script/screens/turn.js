// The stage during play: which of its views is shown, the choice of a keep, and the computer's turn.

import { computerKeep } from "../practice/computer.js";
import { inPart, span, UNSEEN } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { say } from "../words/say.js";
import { coaching } from "./coach.js";
import { box, button, dice, die, element, labelled } from "./elements.js";
import { enteringDice, enteringHits, enteringThrow, enteringTotal, quickSwitch } from "./entry.js";
import { heading } from "./heading.js";
import { optionClass, picker, verdict } from "./options.js";
import { choosing, supposition } from "./targets.js";
import { afterKeep, figuresLine, why } from "./why.js";

/** @typedef {import("../app.js").App} App */

const KEEPS_SHOWN = 3;

/** @param {App} app @returns {View} */
function keeping(app) {
  const { setup, state } = app.sheet;
  const take = (/** @type {Dice} */ keep) => app.keep(keep);
  const advised = !app.saved.coach && (app.saved.advice || setup.solo);
  const top = [heading(app, say("ask.keep")), picker(app, state.roll, take, !advised)];
  const last = !setup.solo && quickSwitch(app, "quick.quiet", "quick.turn");
  if (!advised || app.passing.picked.length)
    return { name: `pick ${advised}`, content: [top, last] };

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
    const name = `${spell("keep", option.keep)}.${optionClass(option)}`;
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
    supposition(setup, plan),
  ];
  return { name: `keeps ${basis} ${shown.length}`, content };
}

/** The computer's roll, with the dice that it is about to keep. @param {App} app @returns {View} */
function watching(app) {
  const { setup, state } = app.sheet;
  const { roll, hand, position, phase } = state;
  const plan = app.readyPlan();
  const isThinking = !plan && setup.levels[position.mover] === "best";
  const keep = (roll.length === hand && hand > 0 && computerKeep(setup, state, plan)) || [];
  const isKept = inPart(roll, keep);
  const slots = span(0, hand - 1).map((n) =>
    box(isKept[n] ? "span.kept" : "span", die(roll[n] ?? UNSEEN)),
  );
  let doing = keep.length ? say("computer.keeps", { dice: keep.join(" ") }) : "";
  if (phase === "choice") doing = say("total", { n: state.total });
  const content = [
    heading(app, isThinking ? say("working") : doing),
    box(
      "div.dock.stack",
      element("div.hand", { id: "watched", ...labelled(roll) }, slots),
      app.computer.isPaused &&
        button("unpause.main", () => app.computer.unpause(), say("computer.go_on")),
    ),
  ];
  return { name: `computer ${isThinking}`, content };
}

/** @param {App} app */
export function turnView(app) {
  const { phase, roll, hand, steal, leastHits } = app.sheet.state;
  if (app.sheet.isComputers()) return watching(app);
  if (app.passing.doubted) return coaching(app, app.passing.doubted);
  if (phase === "choice") return choosing(app);
  if (steal && (app.isQuick || leastHits)) return enteringHits(app, steal);
  if (steal && !app.saved.stealDice) return enteringThrow(app, steal);
  if (app.isQuick) return enteringTotal(app);
  return roll.length < hand ? enteringDice(app) : keeping(app);
}
