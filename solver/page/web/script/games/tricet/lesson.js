// How to play Třicet. What each total does is read from the table of effects.

import { point, rollAndKeep } from "../../practice/lesson.js";
import { FACES, span, totals } from "../../rules/dice.js";
import { change, stealNumber } from "./effects.js";
import { meaningOf, stealReason } from "./news.js";

/** The examples are so far from the target, where a total is. */
const EXAMPLE = 3;

/** Totals whose effects one sentence can tell share this name. @param {Effect} effect */
const sortOfEffect = ({ who, lives, perHit, isOwn }) =>
  isOwn ? `own ${who} ${lives}` : `${who} ${!!perHit} ${!!lives}`;

/** Neighbouring totals of one kind, such as 6 to 29. @param {number[]} all @param {Effect[]} effects */
function runsOf(all, effects) {
  /** @type {number[][]} */
  const runs = [];
  for (const total of all) {
    const run = runs.at(-1);
    if (run && sortOfEffect(effects[run[0]]) === sortOfEffect(effects[total])) run.push(total);
    else runs.push([total]);
  }
  return runs;
}

/** @param {Rules} rules @param {number[]} run @param {Effect[]} effects */
function exampleOf(rules, run, effects) {
  const amount = (/** @type {number} */ total) =>
    stealNumber(effects[total]) || Math.abs(effects[total].lives);
  const off = (/** @type {number} */ total) => Math.abs(amount(total) - EXAMPLE);
  const far = (/** @type {number} */ total) => Math.abs(total - rules.target);
  return [...run].sort((a, b) => off(a) - off(b) || far(a) - far(b))[0];
}

/** @param {Rules} rules @param {number} total @param {Effect} effect @returns {Phrase[]} */
function whatItDoes(rules, total, effect) {
  const gaps = { total, n: Math.abs(effect.lives), target: rules.target };
  if (stealNumber(effect)) return [["lesson.total.steal"], stealReason(rules, total, effect)];
  if (effect.isOwn || !effect.lives) return [meaningOf(effect)];
  if (effect.who !== "me") return [["lesson.total.take", gaps]];
  if (!rules.low_target) return [["lesson.total.lose", gaps]];
  return [["lesson.total.lose_nearer", { ...gaps, low: rules.low_target }]];
}

/** @param {Rules} rules @param {Effect} effect @returns {Chapter} */
function stealChapter(rules, effect) {
  const number = stealNumber(effect);
  const misses = FACES.filter((face) => face !== number).slice(0, 4);
  const hits = [number, number];
  const taken = { number, n: -change(effect, hits.length) };
  return {
    title: "lesson.steal",
    points: [
      point([["lesson.steal.hit"]], { dice: [...hits, ...misses], marked: hits }),
      point([
        [`lesson.steal.${rules.miss}`],
        [rules.no_restart ? "lesson.steal.no_restart" : "lesson.steal.restart"],
      ]),
      point([[rules.charge_excess ? "lesson.steal.charged" : "lesson.steal.takes", taken]]),
    ],
  };
}

/** @param {Setup} setup @param {EffectTable} table @returns {Chapter[]} */
export function lesson({ rules, book, start }, table) {
  const { turn } = book;
  const effects = table.map(([usual]) => usual);
  const runs = runsOf(totals(turn), effects);
  const examples = runs.map((run) => exampleOf(rules, run, effects));
  const lives = new Set(start.standing);

  const aim = point([
    lives.size > 1 ? ["lesson.lives.uneven"] : ["lesson.lives", { n: start.standing[0] }],
    ["lesson.lives.last"],
    !!rules.heal_cap && ["lesson.lives.cap", { n: rules.heal_cap }],
  ]);
  const rolling = rollAndKeep(turn, [1, 1, 3, 4, 6, 6], turn.direction > 0 ? [6, 6] : [1, 1]);
  const outcomes = runs.map((run, n) => {
    const total = examples[n];
    return point(whatItDoes(rules, total, effects[total]), {
      heading: run.length > 1 ? `${run[0]}–${run.at(-1)}` : `${total}`,
      dice: span(0, turn.dice - 1).map((die) => Math.floor((total + die) / turn.dice)),
    });
  });
  const victim = point([
    [`lesson.victim.${rules.spite ? "picked" : rules.victim}`],
    rules.spill && ["lesson.spill"],
    [rules.healing ? "lesson.healing" : "lesson.no_gain"],
  ]);

  const shown = examples.map((total) => effects[total]);
  const steal = shown.find(stealNumber);
  const takesLives = shown.some(({ who, isOwn }) => who !== "me" && !isOwn);
  return [
    { title: "lesson.aim", points: [aim] },
    { title: "lesson.turn", points: [rolling] },
    {
      title: "lesson.total",
      points: [point([["lesson.target", { n: rules.target }]]), ...outcomes],
    },
    ...(steal ? [stealChapter(rules, steal)] : []),
    ...(takesLives ? [{ title: "lesson.victim", points: [victim] }] : []),
  ];
}
