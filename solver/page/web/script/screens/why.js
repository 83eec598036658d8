// What an option leads to, in the words of `solve advise`.

import { decimal, percent, say } from "../words/say.js";
import { box } from "./elements.js";

/** @param {Figure} figure */
const written = ({ chance, mean }) =>
  chance === undefined ? decimal(mean ?? 0) : percent(chance, 0);

/** @param {Setup} setup @param {Plan} plan @param {Position | null} position null for a single turn
 * @param {Dice} kept with the keep itself */
export function afterKeep({ book }, plan, position, kept) {
  const known = plan.basis === "turn" ? null : position;
  return book.afterKeep(plan.chances(kept), known, (total) => plan.targets(total)[0].target);
}

/** Such as "Steal 60% · Lose 30%". @param {Prospects} prospects */
export function figuresLine({ figures, more = [] }) {
  const parts = [...figures, ...more].map(
    (figure) => `${say(`prospect.${figure.name}`)}\u00a0${written(figure)}`,
  );
  return box("small.whole", parts.join(" · "));
}

/** @param {Prospects} prospects */
export function leadsTo({ words, figures }) {
  return say(
    `why.${words}`,
    Object.fromEntries(figures.map((figure) => [figure.name, written(figure)])),
  );
}

/** How one keep differs from the best. @param {Dice} best @param {Dice} other */
function contrast(best, other) {
  /** @param {Dice} dice @param {Dice} taken */
  const without = (dice, taken) =>
    dice.filter((face, n) => n - dice.indexOf(face) >= taken.filter((one) => one === face).length);
  if (!without(other, best).length) return say("why.only", { dice: other.join(" ") });
  if (!without(best, other).length)
    return say("why.as_well", { dice: without(other, best).join(" ") });
  return say("why.other", { dice: other.join(" ") });
}

/** "You then steal 60% of the time and lose lives 30%; keeping only 6 makes that 54% and 35%."
 * @param {Setup} setup @param {Plan} plan @param {Position | null} position @param {Dice} kept
 * @param {Dice} best @param {Dice | undefined} other */
export function why(setup, plan, position, kept, best, other) {
  const first = leadsTo(afterKeep(setup, plan, position, [...kept, ...best]));
  if (!other) return `${first}.`;
  const { figures } = afterKeep(setup, plan, position, [...kept, ...other]);
  const then = figures.map(written).join(` ${say("why.and")} `);
  return say("why.compared", { first, other: contrast(best, other), then });
}
