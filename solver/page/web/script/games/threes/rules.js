// Threes Away: a 3 scores nothing and must be kept.

import { ascending, sum } from "../../rules/dice.js";
import { cards } from "./cards.js";
import { forecast } from "./forecast.js";
import { lesson } from "./lesson.js";
import { orderOf } from "./order.js";

const DICE = 5;
const MOON = 6 * DICE;

/** @param {Rules} rules @returns {Rulebook} */
function rulebook(rules) {
  const direction = rules.mode === "high" ? 1 : -1;
  const forced = rules.free_threes ? [] : [3];
  /** @param {number} total */
  const points = (total) => (total === MOON && rules.moon === "score" ? -total : total);
  /** @param {number} total */
  const isMoon = (total) => total === MOON && rules.moon !== "off";
  /** @param {number[]} scores */
  const best = (scores) => (direction > 0 ? Math.max(...scores) : Math.min(...scores));

  return {
    turn: { dice: DICE, points: [1, 2, 0, 4, 5, 6], direction, forced, oneFace: rules.one_face },
    targets: ({ mover }) => [mover],
    picksVictim: () => false,
    steal: () => null,
    isOut: (position, seat) => !orderOf(position).includes(seat),
    mayStart: ({ playOff, mover }) => (playOff?.[0] === mover ? playOff : []),
    worth: (total) => direction * points(total),
    mean: (worth) => direction * worth,
    isGood: () => false,
    meaning: (total) => [
      isMoon(total) ? `threes.moon.${rules.moon}` : "threes.score",
      { n: total },
    ],

    after(position, { total }) {
      const standing = [...position.standing];
      standing[position.mover] += points(total);
      const order = orderOf(position);
      const mover = order[(order.indexOf(position.mover) + 1) % order.length];
      const rounds = mover === order[0] ? position.rounds - 1 : position.rounds;
      const next = { ...position, standing, mover, rounds };
      if (isMoon(total) && rules.moon === "win") return { ...next, winners: [position.mover] };
      if (rounds && mover === order[0] && rules.starter === "rotates") {
        return { ...next, mover: order[1], starter: order[1] };
      }
      if (rounds) return next;
      const lead = best(order.map((seat) => standing[seat]));
      const leaders = ascending(order.filter((seat) => standing[seat] === lead));
      if (leaders.length === 1 || rules.ties === "share") return { ...next, winners: leaders };
      return { ...next, mover: leaders[0], rounds: 1, playOff: leaders };
    },

    afterChoice: () => [],

    highlights: (turns) => [
      ...(turns.some(({ after }) => after.playOff) ? ["highlight.play_off"] : []),
      ...(turns.some(({ total }) => isMoon(total)) ? ["highlight.moon"] : []),
    ],

    afterKeep(chances, position) {
      const mean = sum([...chances].map((chance, total) => chance * points(total)));
      const score = { words: "score", figures: [{ name: "score", mean, isBad: direction < 0 }] };
      const order = position ? orderOf(position) : [];
      const earlier = order.slice(0, order.indexOf(position?.mover ?? 0));
      if (!position || !earlier.length || position.rounds > 1)
        return { figures: score.figures, tellings: [score] };
      const toBeat =
        best(earlier.map((seat) => position.standing[seat])) - position.standing[position.mover];
      const lead = (/** @type {number} */ total) =>
        isMoon(total) && rules.moon === "win" ? 1 : direction * (points(total) - toBeat);
      const ahead = sum([...chances].filter((_, total) => lead(total) > 0));
      const behind = sum([...chances].filter((_, total) => lead(total) < 0));
      const figures = [
        { name: "ahead", chance: ahead },
        { name: "behind", chance: behind, isBad: true },
      ];
      return { figures, tellings: [{ words: "chase", figures }, score] };
    },

    news({ before, after, total }, names) {
      /** @type {Phrase[]} */
      const news = isMoon(total) ? [[`threes.moon.${rules.moon}`, { n: total }]] : [];
      const order = orderOf(before);
      const earlier = order.slice(0, order.indexOf(before.mover));
      if (!earlier.length || (isMoon(total) && rules.moon === "win")) return news;
      const own = after.standing[before.mover];
      const mark = best(earlier.map((seat) => after.standing[seat]));
      const verdict = own === mark ? "ties" : best([own, mark]) === own ? "beats" : "misses";
      news.push([`threes.${verdict}`, { own, mark, n: Math.abs(own - mark) }]);
      if (after.starter !== before.starter)
        news.push(["threes.starts", { name: names[after.mover] }]);
      return news;
    },
  };
}

/** @type {Game} */
export const threes = {
  id: "threes",
  standing: {
    name: "scores",
    usual: () => 0,
    range: (rules) => [rules.moon === "score" ? -999 : 0, 999],
  },
  options: [
    { name: "mode", choices: ["low", "high"], flag: (mode) => `--${mode}`, always: true },
    { name: "rounds", range: () => [1, 10], usual: () => 3, always: true, wholeGame: true },
    { name: "starter", choices: ["fixed", "rotates"], wholeGame: true },
    { name: "moon", choices: ["off", "win", "score"], applies: (rules) => rules.mode === "low" },
    { name: "ties", choices: ["share", "replay"], wholeGame: true },
    { name: "free_threes" },
    { name: "one_face", flag: () => "--keep one-face" },
  ],
  presets: { "preset.low": { mode: "low" }, "preset.high": { mode: "high" } },
  cards,
  rulebook,
  lesson,
  forecast,
};
