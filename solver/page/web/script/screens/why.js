// What an option leads to, in the words of `solve advise`.

import { reason } from "../advice/reasons.js";
import { inPart } from "../rules/dice.js";
import { decimal, percent, say } from "../words/say.js";
import { box } from "./elements.js";

/** @param {Plan} plan @param {number} chance */
export const winChance = ({ basis }, chance) =>
  basis === "estimate" ? say("about", { n: percent(chance, 0) }) : percent(chance);

/** @param {Figure} figure @param {number} morePlaces */
const written = ({ chance, mean }, morePlaces = 0) =>
  chance === undefined ? decimal(mean ?? 0, 2 + morePlaces) : percent(chance, morePlaces);

/** @param {Setup} setup @param {Plan} plan @param {Position | null} position null for a single turn
 * @param {Dice} kept with the keep itself */
export function afterKeep({ book }, plan, position, kept) {
  const known = plan.basis === "turn" ? null : position;
  return book.afterKeep(plan.chances(kept), known, (total) => plan.targets(total)[0].target);
}

/** Such as "Steal 60% · Lose 30%". @param {Figure[]} figures */
export function figuresLine(figures) {
  const parts = figures.map(
    (figure) => `${say(`prospect.${figure.name}`)}\u00a0${written(figure)}`,
  );
  return box("small.whole", parts.join(" · "));
}

/** @param {Telling} telling @param {number} morePlaces */
export function leadsTo({ words, figures }, morePlaces = 0) {
  return say(
    `why.${words}`,
    Object.fromEntries(figures.map((figure) => [figure.name, written(figure, morePlaces)])),
  );
}

/** How one keep differs from the best. @param {Dice} best @param {Dice} other */
function contrast(best, other) {
  /** @param {Dice} dice @param {Dice} taken */
  const without = (dice, taken) => dice.filter((_, n) => !inPart(dice, taken)[n]);
  if (!without(other, best).length) return say("why.only", { dice: other.join(" ") });
  if (!without(best, other).length)
    return say("why.as_well", { dice: without(other, best).join(" ") });
  return say("why.other", { dice: other.join(" ") });
}

/** "You then steal 60% of the time and lose lives 30%; keeping only 6 makes that 54% and 35%."
 * @param {Setup} setup @param {Plan} plan @param {Position | null} position @param {Dice} kept
 * @param {Dice} best @param {Dice | undefined} other */
export function why(setup, plan, position, kept, best, other) {
  const ours = afterKeep(setup, plan, position, [...kept, ...best]);
  const alone = `${leadsTo(ours.tellings[0])}.`;
  if (!other) return alone;
  const compared = (/** @type {string} */ first, /** @type {string} */ then) =>
    say("why.compared", { first, other: contrast(best, other), then });

  const found = reason(ours, afterKeep(setup, plan, position, [...kept, ...other]));
  if (found) {
    const figures = found.theirs.figures.map((figure) => written(figure, found.morePlaces));
    return compared(leadsTo(found.ours, found.morePlaces), figures.join(` ${say("why.and")} `));
  }
  if (plan.basis === "turn") return alone;
  const [won, theirs] = [best, other].map((keep) =>
    winChance(plan, plan.value([...kept, ...keep])),
  );
  return won === theirs ? alone : compared(say("why.win", { n: won }), theirs);
}
