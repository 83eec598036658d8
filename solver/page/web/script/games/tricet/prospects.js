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
    const found = { change: 0, goOut: 0, putOut: 0 };
    for (const { chance, after } of outcomes(book(), position, total, target)) {
      const fell = standing.some((lives, seat) => lives && !after.standing[seat]);
      found.change += chance * Math.abs(sum(after.standing) - sum(standing));
      if (fell) found[target === mover ? "goOut" : "putOut"] += chance;
    }
    return found;
  }

  return {
    afterKeep(chances, position, targetOf) {
      const gain = hasSteals ? "steal" : "take";
      const figures = [
        { name: gain, chance: sum([...chances].filter((_, total) => excess(total) > 0)) },
        { name: "lose", chance: sum([...chances].filter((_, total) => excess(total) < 0)) },
      ];
      const outs = [
        { name: "put_out", chance: 0 },
        { name: "go_out", chance: 0 },
      ];
      for (const [total, chance] of chances.entries()) {
        if (!position || !chance) continue;
        const { putOut, goOut } = effects(position, total, targetOf(total));
        outs[0].chance += chance * putOut;
        outs[1].chance += chance * goOut;
      }
      return {
        words: `${gain}s`,
        figures,
        more: outs.filter(({ chance }) => chance >= WORTH_TELLING),
      };
    },

    afterChoice(position, total, target) {
      const { change, putOut } = effects(position, total, target);
      if (target === position.mover)
        return { words: "heal", figures: [{ name: "healed", mean: change }] };
      return {
        words: "steal",
        figures: [
          { name: "taken", mean: change },
          { name: "put_out", chance: putOut },
        ],
      };
    },
  };
}
