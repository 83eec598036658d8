// Plays one game out, fast, among players who each have a fixed way. No dice are rolled: a turn is
// one draw from a table of equally likely *swings*, each an effect with its steal already counted.

import { span, totals } from "../../rules/dice.js";
import { carryOut, change, living, seatsHit, targetsOf } from "./effects.js";
import { victimOf } from "./habits.js";

/** A turn's draw has 32 bits. So many pick the swing, and the others the victim. */
const SWING_BITS = 14;
const SWINGS = 2 ** SWING_BITS;
const VICTIM_DRAWS = 2 ** (32 - SWING_BITS);
/** A game that goes round the table so often is taken never to end. */
const MOST_LAPS = 1000;

/** @typedef {object} Swing
 * @property {number} total
 * @property {boolean} spills
 * @property {number} lives the change that its first effect makes
 * @property {number} healed what healing would bring in its place, or 0 where that is no choice */

/** @typedef {{swings: Swing[], habit: Habit, heals: boolean}} FixedWay */

/** Random bits that depend on the number alone: the finalizer of MurmurHash3. @param {number} n */
function scrambled(n) {
  n = Math.imul(n ^ (n >>> 16), 0x85ebca6b);
  n = Math.imul(n ^ (n >>> 13), 0xc2b2ae35);
  return n ^ (n >>> 16);
}

/** @param {Rulebook} book @param {EffectTable} table @param {Float64Array} chances of the totals */
export function swingsOf(book, table, chances) {
  /** @type {Swing[]} */
  const swings = [];
  let reached = 0;
  for (const total of totals(book.turn)) {
    const [effect, healing] = table[total];
    for (const [hits, chance] of (book.steal(total)?.odds ?? [1]).entries()) {
      const healed = healing ? change(healing, hits) : 0;
      const swing = { total, spills: effect.spills, lives: change(effect, hits), healed };
      reached += chances[total] * chance;
      while (swings.length + 0.5 < reached * SWINGS) swings.push(swing);
    }
  }
  return swings;
}

/** Makes a function that says, for the seats still in and a mover, who plays next and whom each
 * total reaches. That is asked of effects.js just once, as it is too slow to ask at every turn.
 * @param {EffectTable} table @param {number} players */
function lineUps(table, players) {
  /** @param {number} stillIn a bit for each seat @param {number} mover */
  function workOut(stillIn, mover) {
    const position = { standing: span(0, players - 1).map((seat) => (stillIn >> seat) & 1), mover };
    /** @type {Record<string, {targets: number[], seats: number[][]}>} */
    const alike = {};
    const reach = table.map(([effect]) => {
      const name = `${effect.who} ${effect.spills}`;
      alike[name] ??= {
        targets: targetsOf(effect, position),
        seats: position.standing.map((_, target) => seatsHit(effect, position, target)),
      };
      return alike[name];
    });
    const order = living(position.standing, mover + 1);
    const steps = (order[0] - mover + players) % players;
    return { reach, own: [mover], left: order.length, next: order[0], steps };
  }
  /** @type {(ReturnType<typeof workOut> | null)[]} */
  const known = Array(players << players).fill(null);
  return (/** @type {number} */ stillIn, /** @type {number} */ mover) =>
    (known[stillIn * players + mover] ??= workOut(stillIn, mover));
}

/** In games of the same number each player draws the same in each lap, whatever the position and
 * whoever is out. `work.turns` counts the turns played.
 * @param {Rulebook} book @param {EffectTable} table @param {number} healCap @param {number} players */
export function gamePlayer(book, table, healCap, players) {
  const lineUpOf = lineUps(table, players);
  const meanGain = Float64Array.from(table, (_, total) => book.worth(total));
  const lives = Array(players).fill(0);
  const work = { turns: 0 };

  /** A steal helps every other opponent too, so with more than one it is better to heal, if half of
   * the gain fits under the cap. @param {number} left @param {number} own @param {number} total */
  const isWorthHealing = (left, own, total) => left > 2 && own + meanGain[total] / 2 <= healCap;

  /** 1 if the seat wins from a position after its turn, 0 if it goes out, NaN if there is no end.
   * @param {FixedWay[]} ways by seat
   * @param {number} seat @param {Position} start @param {number} game its number */
  function play(ways, seat, start, game) {
    let stillIn = 0;
    for (let n = 0; n < players; n++) {
      lives[n] = start.standing[n];
      if (lives[n]) stillIn |= 1 << n;
    }
    const seed = scrambled(game + 1);
    let mover = start.mover;
    let seatsPassed = (mover - seat + players) % players;
    while (lives[seat] && stillIn !== 1 << seat) {
      if (seatsPassed > MOST_LAPS * players) return Number.NaN;
      const draw = scrambled((seed + Math.imul(seatsPassed, 0x9e3779b9)) | 0);
      const way = ways[mover];
      const swing = way.swings[draw & (SWINGS - 1)];
      let lineUp = lineUpOf(stillIn, mover);
      if (swing.healed && way.heals && isWorthHealing(lineUp.left, lives[mover], swing.total)) {
        carryOut(lives, lineUp.own, swing.healed, false, healCap);
      } else if (swing.lives) {
        const { targets, seats } = lineUp.reach[swing.total];
        const target =
          targets.length > 1
            ? victimOf(way.habit, lives, targets, (draw >>> SWING_BITS) / VICTIM_DRAWS)
            : targets[0];
        const hit = seats[target];
        carryOut(lives, hit, swing.lives, swing.spills, healCap);
        for (let n = 0; n < hit.length; n++) if (!lives[hit[n]]) stillIn &= ~(1 << hit[n]);
        lineUp = lineUpOf(stillIn, mover);
      }
      seatsPassed += lineUp.steps;
      mover = lineUp.next;
      work.turns++;
    }
    return lives[seat] ? 1 : 0;
  }

  return { play, work };
}
