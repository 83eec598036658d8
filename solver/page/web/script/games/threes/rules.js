// Threes Away: a 3 scores nothing and must be kept.

import { forecast } from "./forecast.js";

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
    steal: () => null,
    isOut: () => false,
    worth: (total) => direction * points(total),
    mean: (worth) => direction * worth,
    meaning: (total) => [
      isMoon(total) ? `threes.moon.${rules.moon}` : "threes.score",
      { n: total },
    ],

    after(position, { total }) {
      const standing = [...position.standing];
      standing[position.mover] += points(total);
      const mover = (position.mover + 1) % standing.length;
      const rounds = position.rounds - Number(mover === 0);
      const leaders = rounds
        ? []
        : [...standing.keys()].filter((n) => standing[n] === best(standing));
      const winners = isMoon(total) && rules.moon === "win" ? [position.mover] : leaders;
      return { standing, mover, rounds, winners };
    },

    news({ before: { mover }, after, total }) {
      /** @type {Phrase[]} */
      const news = isMoon(total) ? [[`threes.moon.${rules.moon}`, { n: total }]] : [];
      if (!mover || (isMoon(total) && rules.moon === "win")) return news;
      const [own, mark] = [after.standing[mover], best(after.standing.slice(0, mover))];
      const verdict = own === mark ? "ties" : best([own, mark]) === own ? "beats" : "misses";
      return [...news, [`threes.${verdict}`, { own, mark, n: Math.abs(own - mark) }]];
    },
  };
}

/** @type {Game} */
export const threes = {
  id: "threes",
  standing: { name: "scores", usual: () => 0, range: () => [0, 999] },
  options: [
    { name: "mode", choices: ["low", "high"], flag: (mode) => `--${mode}`, always: true },
    { name: "rounds", range: () => [1, 10], usual: () => 3, always: true, wholeGame: true },
    { name: "moon", choices: ["off", "win", "score"], applies: (rules) => rules.mode === "low" },
    { name: "free_threes" },
    { name: "one_face", flag: () => "--keep one-face" },
  ],
  presets: { "preset.low": { mode: "low" }, "preset.high": { mode: "high" } },
  rulebook,
  forecast,
};
