// The steal chain, in which there is nothing to decide.

import { span, sum } from "../../rules/dice.js";

/** The chance of each number of hits among so many dice. @param {number} dice */
function binomial(dice) {
  let odds = [1];
  for (let die = 0; die < dice; die++) {
    odds = [...odds, 0].map((chance, hits) => (5 * chance + (odds[hits - 1] ?? 0)) / 6);
  }
  return odds;
}

/** @param {Rules} rules @param {number} dice @param {number} mostHits that can matter */
export function stealing(rules, dice, mostHits) {
  const fresh = { hand: dice, rolls: 0, hits: 0 };

  /** One round, a roll later. @param {typeof fresh} round @param {number} hits */
  function rolled(round, hits) {
    const over = round.rolls + 1 === dice || (!hits && rules.miss === "stop");
    const aside = hits || Number(rules.miss === "discard");
    return { hand: over ? 0 : round.hand - aside, rolls: round.rolls + 1, hits: round.hits + hits };
  }

  const inRound = span(0, dice).fill(0);
  /** @param {typeof fresh} round @param {number} chance */
  const follow = (round, chance) => {
    if (!round.hand) inRound[round.hits] += chance;
    else for (const [n, p] of binomial(round.hand).entries()) follow(rolled(round, n), chance * p);
  };
  follow(fresh, 1);
  const again = rules.no_restart ? 0 : inRound[dice];
  const chain = (/** @type {number} */ n) => again ** Math.floor(n / dice) * inRound[n % dice];
  const tail = again ** Math.floor(mostHits / dice) * sum(inRound.slice(mostHits % dice));
  const odds = again ? [...span(0, mostHits - 1).map(chain), tail] : inRound;

  /** @param {number} number @returns {Steal} */
  function steal(number, round = fresh, restarts = 0) {
    const hitsIn = (/** @type {Dice} */ roll) => roll.filter((face) => face === number);
    return {
      number,
      odds,
      hits: restarts * dice + round.hits,
      hand: round.hand,
      mostHits:
        again && round.hits + round.hand === dice
          ? Infinity
          : restarts * dice + round.hits + round.hand,
      throwsLeft: rules.miss === "reroll" ? dice - round.rolls : round.hand,
      restarted: restarts > 0 && round.rolls === 0,
      keepFrom: (roll) =>
        roll.includes(number) ? hitsIn(roll) : roll.slice(0, Number(rules.miss === "discard")),
      after(roll) {
        const next = rolled(round, hitsIn(roll).length);
        const restart = next.hits === dice && again;
        return restart ? steal(number, fresh, restarts + 1) : steal(number, next, restarts);
      },
    };
  }

  return { steal, meanHits: sum(inRound.map((chance, hits) => chance * hits)) / (1 - again) };
}
