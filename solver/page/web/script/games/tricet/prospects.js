// What a keep or a choice leads to in this turn, as `solve advise` tells it.

import { sum } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";
import { stealNumber } from "./effects.js";

/** Beside the usual two figures, a smaller chance is not shown. */
const WORTH_TELLING = 0.005;

/** Past the target the roller steals, or takes in a game with no steal round. Only a total of the
 * players' own can hit an opponent in any other way, or gain lives. */
const GOOD_RESULTS = ["steal", "take", "hit", "gain"];

/** The word for what each total that the dice can make does.
 * @param {EffectTable} table @param {number} dice @returns {string[]} */
function resultsOf(table, dice) {
  const pastTarget = table.slice(dice).flat().some(stealNumber) ? "steal" : "take";
  return table.map(([{ who, lives, isOwn }], total) => {
    if (total < dice) return "";
    if (who !== "me") return isOwn ? "hit" : pastTarget;
    if (!lives) return "stand";
    return lives > 0 ? "gain" : "lose";
  });
}

/** @param {() => Rulebook} book @param {EffectTable} table @param {number} dice
 * @returns {Pick<Rulebook, "afterKeep" | "afterChoice">} */
export function prospects(book, table, dice) {
  const results = resultsOf(table, dice);
  const [usual = "take", ...rest] = GOOD_RESULTS.filter((result) => results.includes(result));
  /** Every keep of a turn asks about the same totals. @type {WeakMap<Position, Map<string, ReturnType<typeof workOut>>>} */
  const known = new WeakMap();

  /** @param {Position} position @param {number} total @param {number} target */
  function endOf(position, total, target) {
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

  /** For a single turn: nobody goes out, and gains count as taken. @param {number} total */
  function alone(total) {
    const lives = book().worth(total);
    return { taken: Math.max(lives, 0), lost: Math.max(-lives, 0), healed: 0, goOut: 0, putOut: 0 };
  }

  return {
    afterKeep(chances, position, targetOf) {
      /** @param {string} name */
      const chanceOf = (name) => ({
        name,
        chance: sum([...chances].filter((_, total) => results[total] === name)),
      });
      const lose = { ...chanceOf("lose"), isBad: true };
      const figures = [chanceOf(usual), lose];
      const putOut = { name: "put_out", chance: 0 };
      const goOut = { name: "go_out", chance: 0, isBad: true };
      const taken = { name: "taken", mean: 0 };
      const lost = { name: "lost", mean: 0, isBad: true };
      for (const [total, chance] of chances.entries()) {
        if (!chance) continue;
        const end = position ? endOf(position, total, targetOf(total)) : alone(total);
        putOut.chance += chance * end.putOut;
        goOut.chance += chance * end.goOut;
        taken.mean += chance * end.taken;
        lost.mean += chance * end.lost;
      }
      const countsGains = !position && results.includes("gain");
      const more = [...rest.map(chanceOf), putOut, goOut];
      return {
        figures: [...figures, ...more.filter(({ chance }) => chance >= WORTH_TELLING)],
        tellings: [
          // With several good results, a clause on one would hide what the other keep is good for.
          ...(rest.length ? [] : [{ words: `${usual}s`, figures }]),
          { words: countsGains ? "lives_or_gains" : "lives", figures: [taken, lost] },
          ...(position ? [{ words: "outs", figures: [putOut, goOut] }] : []),
        ],
      };
    },

    afterChoice(position, total, target) {
      const { taken, healed, putOut } = endOf(position, total, target);
      if (target === position.mover) return [{ name: "healed", mean: healed }];
      return [
        { name: "taken", mean: taken },
        { name: "put_out", chance: putOut },
      ];
    },
  };
}
