// What a keep or a choice leads to in this turn, as `solve advise` tells it.

import { sum } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";

/** A smaller chance of going out, or of putting someone out, is not shown. */
const WORTH_TELLING = 0.005;

/** @param {() => Rulebook} book @param {(total: number) => number} excess @param {boolean} hasSteals
 * @returns {Pick<Rulebook, "afterKeep" | "afterChoice">} */
export function prospects(book, excess, hasSteals) {
  /** Every keep of a turn asks about the same totals. @type {WeakMap<Position, Map<string, ReturnType<typeof workOut>>>} */
  const known = new WeakMap();

  /** @param {Position} position @param {number} total @param {number} target */
  function effects(position, total, target) {
    const byEnd = known.get(position) ?? new Map();
    const end = `${total} ${target}`;
    if (!byEnd.has(end)) byEnd.set(end, workOut(position, total, target));
    known.set(position, byEnd);
    return byEnd.get(end);
  }

  /** @param {Position} position @param {number} total @param {number} target */
  function workOut(position, total, target) {
    const { standing, mover } = position;
    const found = { taken: 0, lost: 0, healed: 0, goOut: 0, putOut: 0 };
    for (const { chance, after } of outcomes(book(), position, total, target)) {
      const own = after.standing[mover] - standing[mover];
      found.taken += chance * (sum(standing) - sum(after.standing) + own);
      found[own < 0 ? "lost" : "healed"] += chance * Math.abs(own);
      const fell = standing.some((lives, seat) => lives && !after.standing[seat]);
      if (fell) found[target === mover ? "goOut" : "putOut"] += chance;
    }
    return found;
  }

  /** The same for a single turn, in which nobody runs out of lives. @param {number} total */
  function alone(total) {
    const lives = book().worth(total);
    return { taken: Math.max(lives, 0), lost: Math.max(-lives, 0), healed: 0, goOut: 0, putOut: 0 };
  }

  return {
    afterKeep(chances, position, targetOf) {
      const gain = hasSteals ? "steal" : "take";
      const chanceOf = (/** @type {number} */ sign) =>
        sum([...chances].filter((_, total) => Math.sign(excess(total)) === sign));
      const figures = [
        { name: gain, chance: chanceOf(1) },
        { name: "lose", chance: chanceOf(-1), isBad: true },
      ];
      const putOut = { name: "put_out", chance: 0 };
      const goOut = { name: "go_out", chance: 0, isBad: true };
      const taken = { name: "taken", mean: 0 };
      const lost = { name: "lost", mean: 0, isBad: true };
      for (const [total, chance] of chances.entries()) {
        if (!chance) continue;
        const end = position ? effects(position, total, targetOf(total)) : alone(total);
        putOut.chance += chance * end.putOut;
        goOut.chance += chance * end.goOut;
        taken.mean += chance * end.taken;
        lost.mean += chance * end.lost;
      }
      return {
        words: `${gain}s`,
        figures,
        more: [putOut, goOut].filter(({ chance }) => chance >= WORTH_TELLING),
        others: [
          { words: "outs", figures: [putOut, goOut] },
          { words: "lives", figures: [taken, lost] },
        ],
      };
    },

    afterChoice(position, total, target) {
      const { taken, healed, putOut } = effects(position, total, target);
      if (target === position.mover)
        return { words: "heal", figures: [{ name: "healed", mean: healed }] };
      return {
        words: "steal",
        figures: [
          { name: "taken", mean: taken },
          { name: "put_out", chance: putOut },
        ],
      };
    },
  };
}
