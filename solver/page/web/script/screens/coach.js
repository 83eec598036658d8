// The coach, while it holds a keep back.

import { optionFor } from "../advice/plans.js";
import { say } from "../words/say.js";
import { box, button, dice, element } from "./elements.js";
import { heading } from "./heading.js";
import { costOf } from "./options.js";
import { afterKeep, leadsTo, why, winChance } from "./why.js";

/** @typedef {import("../app.js").App} App */

/** @param {Setup} setup @param {Plan} plan @param {Ranked<{keep: Dice}>} made */
function whatItCosts(setup, plan, { keep, value, loss }) {
  const dice = keep.join(" ");
  if (plan.basis === "turn") return say("coach.costs", { dice, cost: costOf(setup, plan, loss) });
  const [ours, best] = [value, value + loss].map((chance) => winChance(plan, chance));
  return say("coach.lowers", { dice, ours, best });
}

/** It tells what the keep costs and leads to. It tells which is better only when asked.
 * @param {App} app @param {Plan} plan @param {Dice} keep */
function objection(app, plan, keep) {
  const { setup, state } = app.sheet;
  const { position, kept, roll } = state;
  const keeps = plan.keeps(kept, roll);
  const made = optionFor(keeps, keep);
  const best = keeps[0].keep;
  const cost = element("p.result", { id: "news" }, whatItCosts(setup, plan, made));
  if (!app.passing.all) {
    const leads = leadsTo(afterKeep(setup, plan, position, [...kept, ...keep]).tellings[0]);
    return [
      cost,
      box("p", `${leads}.`),
      button("rethink.main", () => app.back(), say("coach.again"), { "data-first": true }),
      button("reveal", () => app.show({ all: true }), say("coach.show")),
    ];
  }
  const label = [say("coach.best"), " ", dice(best)];
  return [
    cost,
    button("best.main", () => app.makeKeep(best), label, { "data-first": true }),
    box("p", why(setup, plan, position, kept, best, keep)),
    button("rethink", () => app.back(), say("coach.again")),
  ];
}

/** @param {App} app @param {Dice} keep @returns {View} */
export function coaching(app, keep) {
  const plan = app.readyPlan();
  const content = [
    heading(app, ""),
    box("p.aside", box("small", say("review.rolled")), dice(app.sheet.state.roll)),
    plan
      ? objection(app, plan, keep)
      : element("p.result", { id: "news" }, say("coach.checking", { dice: keep.join(" ") })),
    button("anyway", () => app.makeKeep(keep), say(plan ? "coach.anyway" : "coach.unchecked")),
  ];
  return { name: `coach ${!!plan} ${app.passing.all}`, content };
}
