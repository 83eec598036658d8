// What a total means and what a turn did, in words.

import { seatsHit, stealNumber } from "./effects.js";

/** @param {Effect} effect @returns {Phrase} */
export function meaningOf(effect) {
  const { who, lives, isOwn } = effect;
  const n = Math.abs(lives);
  if (stealNumber(effect)) return ["tricet.steal", { n: stealNumber(effect) }];
  if (!lives) return [isOwn ? "tricet.nothing" : "tricet.stand"];
  if (who === "me") return [lives > 0 ? "tricet.gain" : "tricet.lose", { n }];
  return [isOwn ? `tricet.take.${who}` : "tricet.take", { n }];
}

/** "33 is 3 over, so throw for 3s."
 * @param {Rules} rules @param {number} total @param {Effect} effect @returns {Phrase} */
export const stealReason = (rules, total, effect) => [
  total > rules.target ? "steal.over" : "steal.under",
  { total, n: stealNumber(effect) },
];

/** @param {Effect} effect @param {Turn} turn @param {string[]} names @returns {Phrase[]} */
export function newsOf(effect, { before, after, target, hits, endedEarly }, names) {
  const number = stealNumber(effect);
  const counted = endedEarly ? "tricet.hits.or_more" : "tricet.hits";
  /** @type {Phrase[]} */
  const news = number ? [[counted, { n: hits, number }]] : [];
  const changeAt = (/** @type {number} */ seat) => after.standing[seat] - before.standing[seat];
  const changed = seatsHit(effect, before, target).filter(changeAt);
  if (!changed.length) return [...news, ["tricet.same"]];

  /** @param {string} key @param {number[]} seats @param {number} n @returns {Phrase} */
  const about = (key, seats, n = 0) => [
    seats.length > 1 ? `${key}.several` : key,
    { name: seats.map((seat) => names[seat]), n },
  ];
  // A spill reaches its victims one by one. Those who are hit at once share their sentences.
  for (const seats of effect.spills ? changed.map((seat) => [seat]) : [changed]) {
    for (const change of new Set(seats.map(changeAt))) {
      const alike = seats.filter((seat) => changeAt(seat) === change);
      news.push(about(change > 0 ? "tricet.gains" : "tricet.loses", alike, Math.abs(change)));
    }
    const out = seats.filter((seat) => !after.standing[seat]);
    if (out.length) news.push(about("tricet.out", out));
  }
  return news;
}
