// Třicet: reach the target or lose lives; pass it and steal some.

import { FACES, span } from "../../rules/dice.js";
import { cards } from "./cards.js";
import {
  aimedAt,
  carryOut,
  change,
  living,
  seatsHit,
  stealNumber,
  swing,
  targetsOf,
} from "./effects.js";
import { forecast } from "./forecast.js";
import { lesson } from "./lesson.js";
import { meaningOf, newsOf, stealReason } from "./news.js";
import { covers, ownEffect, ownTotals } from "./own-totals.js";
import { prospects } from "./prospects.js";
import { stealing } from "./steal.js";

const DICE = 6;
const LIVES = 30;
const MOST_LIVES = 60;
const MOST_VICTIMS = 7;

/** @param {Rules} rules */
const directionOf = (rules) => (rules.faster ? -1 : 1);

/** @param {Rules} rules @param {number} total @returns {Effect[]} */
function usualEffects(rules, total) {
  const pastTarget = directionOf(rules) * (total - rules.target);
  const excess = Math.max(pastTarget, (rules.low_target ?? -Infinity) - total);
  if (excess <= 0) return [{ who: "me", lives: excess, perHit: 0, spills: false }];
  const perHit = !rules.slower && FACES.includes(excess) ? excess : 0;
  const lives = perHit && !rules.charge_excess ? 0 : excess;
  const victim = rules.spite ? "picked" : rules.victim;
  const steal = { who: victim, lives: -lives, perHit: -perHit, spills: rules.spill };
  return rules.healing ? [steal, { who: "me", lives, perHit, spills: false }] : [steal];
}

/** The table of what each total does. Whatever needs to know asks here.
 * @param {Rules} rules @returns {EffectTable} */
function effectTable(rules) {
  return span(0, 6 * DICE).map((total) => {
    const own = rules.on.find((/** @type {Rules} */ row) => covers(row, total));
    return own ? [ownEffect(own)] : usualEffects(rules, total);
  });
}

/** @param {Rules} rules */
const canLose = (rules) =>
  effectTable(rules).some(([effect], total) => total >= DICE && change(effect, 1) < 0);

/** By healing or by a total's own effect. They then stop at the heal cap. @param {Rules} rules */
const livesCanRise = (rules) =>
  rules.healing || rules.on.some((/** @type {Rules} */ row) => ownEffect(row).lives > 0);

/** @param {Rules} rules @returns {Rulebook} */
function rulebook(rules) {
  const table = effectTable(rules);
  const direction = directionOf(rules);
  const { steal, meanHits } = stealing(rules, DICE, MOST_LIVES * (rules.spill ? MOST_VICTIMS : 1));
  /** Within one turn, all of a total's effects count the same. @param {number} total */
  const first = (total) => table[total][0];

  /** @type {Rulebook} */
  const book = {
    ...prospects(() => book, table, DICE),
    turn: { dice: DICE, points: FACES, direction, forced: [], oneFace: rules.one_face },
    steal: (total) => (stealNumber(first(total)) ? steal(stealNumber(first(total))) : null),
    isOut: (position, seat) => !position.standing[seat],
    putsOut: ({ standing, mover }, total) =>
      first(total).who === "me" && standing[mover] + first(total).lives <= 0,
    mayStart: () => [],
    worth: (total) => swing(first(total), meanHits),
    mean: (worth) => worth,
    isGood: (total) => book.worth(total) > 0,
    targets: (position, total) => table[total].flatMap((effect) => targetsOf(effect, position)),
    picksVictim: (total) => first(total).who === "picked",

    after(position, { total, target, hits }) {
      const effect = aimedAt(table[total], position.mover, target);
      const lives = change(effect, hits);
      const seats = seatsHit(effect, position, target);
      const standing = carryOut(
        [...position.standing],
        seats,
        lives,
        effect.spills,
        rules.heal_cap,
      );
      const alive = living(standing, position.mover + 1);
      return { standing, mover: alive[0], rounds: 0, winners: alive.length > 1 ? [] : alive };
    },

    meaning: (total) => meaningOf(first(total)),
    stealReason: (total) => stealReason(rules, total, first(total)),
    highlights: () => [],
    news: (turn, names) =>
      newsOf(aimedAt(table[turn.total], turn.before.mover, turn.target), turn, names),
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
    {
      name: "victim",
      choices: ["next", "previous"],
      applies: (rules) => !rules.spite,
      wholeGame: true,
    },
    { name: "miss", choices: ["discard", "stop", "reroll"], applies: hasSteals, always: true },
    { name: "charge_excess", applies: hasSteals },
    { name: "no_restart", flag: () => "--all-hit end", applies: hasSteals },
    { name: "spill", wholeGame: true },
    { name: "one_face", flag: () => "--keep one-face" },
    { ...variant("healing"), wholeGame: true },
    { name: "on", rows: ownTotals([DICE, 6 * DICE], MOST_LIVES, canLose) },
    {
      name: "heal_cap",
      range: () => [1, MOST_LIVES],
      usual: (rules) => (livesCanRise(rules) ? LIVES : null),
      applies: livesCanRise,
      always: true,
      wholeGame: true,
    },
  ],
  presets: { "preset.tricet": {} },
  cards,
  rulebook,
  lesson: (setup) => lesson(setup, effectTable(setup.rules)),
  forecast: (book, rules, start) => forecast(book, effectTable(rules), rules, start),
};
