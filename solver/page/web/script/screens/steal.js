// A steal under way: why it is thrown for, and how it stands.

import { countOf } from "../rules/dice.js";
import { say } from "../words/say.js";
import { namesOf } from "./board.js";
import { box, dice, element } from "./elements.js";

/** @param {Steal} steal @param {Roll} last */
function lastThrow(steal, { roll, keep }) {
  const hits = countOf(roll, steal.number);
  let result = say("steal.hit", { n: hits });
  if (!hits) result = say(keep.length ? "steal.miss.discard" : "steal.miss.reroll");
  if (steal.restarted) result = say("steal.again");
  return box("p.aside", dice(roll), box("b", result));
}

/** @param {Setup} setup @param {State} state @param {Steal} steal */
export function stealLines(setup, { target, position, total, stealRolls, leastHits }, steal) {
  const last = stealRolls.at(-1);
  const reason = setup.book.stealReason?.(total);
  const gaps = { n: steal.number, name: namesOf(setup)[target] };
  const stakes = say(target === position.mover ? "steal.heals" : "steal.from", gaps);
  const count = [
    say("steal.hits", { n: steal.hits }),
    say("steal.throws", { n: steal.throwsLeft }),
  ];
  return element(
    "div.news",
    { id: "steal" },
    last ? lastThrow(steal, last) : reason && box("p", box("b", say(...reason))),
    box("p", stakes),
    last && box("p", count.join(" · ")),
    leastHits > 0 && box("p", say("steal.at_least", { n: leastHits })),
  );
}
