// Třicet: reach the target or lose lives; pass it and steal some.

import { FACES } from "../../rules/dice.js";
import { cards } from "./cards.js";
import { forecast, living } from "./forecast.js";
import { prospects } from "./prospects.js";
import { stealing } from "./steal.js";

const DICE = 6;
const LIVES = 30;
const MOST_LIVES = 60;
const MOST_VICTIMS = 7;

/** @param {Rules} rules @returns {Rulebook} */
function rulebook(rules) {
  const direction = rules.faster ? -1 : 1;
  const { steal, meanHits } = stealing(rules, DICE, MOST_LIVES * (rules.spill ? MOST_VICTIMS : 1));

  /** How far a total is past a target; if negative, the lives that the roller loses.
   * @param {number} total */
  const excess = (total) =>
    Math.max(direction * (total - rules.target), (rules.low_target ?? -Infinity) - total);
  /** @param {number} total */
  const steals = (total) => !rules.slower && FACES.includes(excess(total));
  /** @param {number} total @param {number} hits */
  const swing = (total, hits) => excess(total) * (steals(total) ? hits + rules.charge_excess : 1);

  /** @type {Rulebook} */
  const book = {
    ...prospects(() => book, excess, !rules.slower),
    turn: { dice: DICE, points: FACES, direction, forced: [], oneFace: rules.one_face },
    steal: (total) => (steals(total) ? steal(excess(total)) : null),
    isOut: (position, seat) => !position.standing[seat],
    mayStart: () => [],
    worth: (total) => swing(total, meanHits),
    mean: (worth) => worth,

    targets({ standing, mover }, total) {
      if (excess(total) <= 0) return [mover];
      const victims = living(standing, mover).slice(1, rules.spite ? undefined : 2);
      return rules.healing ? [...victims, mover] : victims;
    },

    after(position, { total, target, hits }) {
      const standing = [...position.standing];
      let amount = swing(total, hits);
      if (target === position.mover) {
        const lives = standing[target] + amount;
        standing[target] = Math.max(0, Math.min(lives, rules.heal_cap ?? lives));
      } else {
        const onward = living(standing, target).filter((seat) => seat !== position.mover);
        for (const victim of rules.spill ? onward : [target]) {
          const lost = Math.min(amount, standing[victim]);
          standing[victim] -= lost;
          amount -= lost;
        }
      }
      const alive = living(standing, position.mover + 1);
      return { standing, mover: alive[0], rounds: 0, winners: alive.length > 1 ? [] : alive };
    },

    meaning(total) {
      const n = Math.abs(excess(total));
      if (excess(total) <= 0) return n ? ["tricet.lose", { n }] : ["tricet.stand"];
      return [steals(total) ? "tricet.steal" : "tricet.take", { n }];
    },

    news({ before, after, total, target, hits }, names) {
      /** @type {Phrase[]} */
      const news = steals(total) ? [["tricet.hits", { n: hits, number: excess(total) }]] : [];
      for (const seat of living(before.standing, target)) {
        const change = after.standing[seat] - before.standing[seat];
        const gaps = { name: names[seat], n: Math.abs(change) };
        if (change) news.push([change > 0 ? "tricet.gains" : "tricet.loses", gaps]);
        else if (seat === target) news.push(["tricet.same", gaps]);
        if (!after.standing[seat]) news.push(["tricet.out", gaps]);
      }
      return news;
    },
  };
  return book;
}

/** @param {string} name @returns {RuleOption} */
const variant = (name) => ({ name, flag: () => `--variant ${name}` });
/** @param {Rules} rules */
const hasSteals = (rules) => !rules.slower;

/** @type {Game} */
export const tricet = {
  id: "tricet",
  standing: {
    name: "lives",
    usual: (rules) => Math.min(LIVES, rules.heal_cap ?? LIVES),
    range: (rules) => [0, rules.heal_cap ?? MOST_LIVES],
    shared: true,
  },
  options: [
    variant("slower"),
    { ...variant("spite"), wholeGame: true },
    variant("faster"),
    { ...variant("healing"), wholeGame: true },
    {
      name: "heal_cap",
      range: () => [1, MOST_LIVES],
      usual: (rules) => (rules.healing ? LIVES : null),
      applies: (rules) => rules.healing,
      always: true,
    },
    {
      name: "target",
      range: () => [DICE, 6 * DICE],
      usual: (rules) => (rules.faster ? 2 : 5) * DICE,
      always: true,
    },
    {
      name: "low_target",
      range: (rules) => [DICE, rules.target - 1],
      usual: () => null,
      applies: (rules) => !rules.faster && rules.target > DICE,
    },
    { name: "miss", choices: ["discard", "stop", "reroll"], applies: hasSteals, always: true },
    { name: "charge_excess", applies: hasSteals },
    { name: "no_restart", flag: () => "--all-hit end", applies: hasSteals },
    { name: "spill", wholeGame: true },
    { name: "one_face", flag: () => "--keep one-face" },
  ],
  presets: { "preset.tricet": {} },
  cards,
  rulebook,
  forecast,
};
