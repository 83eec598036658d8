// A log needs dice, and a quick entry has none. So we play with made-up dice until the result is
// the one entered. Those dice are fair, unless the result is too rare to wait for.

import { planFor, planForTurn } from "../advice/plans.js";
import { ascending, FACES, score, span, UNSEEN } from "../rules/dice.js";

const FAIR_TRIES = 300;

/** @param {Rulebook} book */
export function standIns(book) {
  const best = planForTurn(book);
  let seed = 1; // the same game always gives the same log
  const random = () => {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  };
  /** @param {number} dice @param {number} face @param {number} bias towards that face */
  const thrown = (dice, face = 0, bias = 0) =>
    ascending(span(1, dice).map(() => (random() < bias ? face : 1 + Math.floor(6 * random()))));

  return {
    /** @param {number} total @returns {Roll[]} */
    turn(total) {
      const onlyThat = span(0, 6 * book.turn.dice).map((other) => Number(other === total));
      const aimed = planFor(book.turn, onlyThat);
      for (let tries = 0; ; tries++) {
        const plan = tries < FAIR_TRIES ? best : aimed;
        const rolls = [];
        /** @type {Dice} */
        const kept = [];
        while (kept.length < book.turn.dice) {
          const roll = thrown(book.turn.dice - kept.length);
          const [{ keep }] = plan.keeps(kept, roll);
          rolls.push({ roll, keep });
          kept.push(...keep);
        }
        if (score(book.turn, kept) === total) return rolls;
      }
    },

    /** A throw of a steal, of which only the hits were entered.
     * @param {number} total @param {Roll} entered @returns {Roll} */
    misses(total, entered) {
      const others = FACES.filter((face) => face !== book.steal(total)?.number);
      const anyMiss = () => others[Math.floor(others.length * random())];
      const roll = ascending(entered.roll.map((face) => (face === UNSEEN ? anyMiss() : face)));
      return { roll, keep: entered.keep.map((face) => (face === UNSEEN ? roll[0] : face)) };
    },

    /** The rest of a steal that ended early, in which no dice can matter.
     * @param {Steal} steal @returns {Roll[]} */
    rest(steal) {
      const rolls = [];
      while (steal.hand) {
        const roll = thrown(steal.hand);
        rolls.push({ roll, keep: steal.keepFrom(roll) });
        steal = steal.after(roll);
      }
      return rolls;
    },

    /** @param {number} total @param {number} hits @returns {Roll[]} */
    steal(total, hits) {
      for (let tries = 0; ; tries++) {
        const bias = tries < FAIR_TRIES ? 0 : random();
        const rolls = [];
        let steal = book.steal(total);
        while (steal?.hand && steal.hits <= hits) {
          const roll = thrown(steal.hand, steal.number, steal.hits < hits ? bias : 0);
          rolls.push({ roll, keep: steal.keepFrom(roll) });
          steal = steal.after(roll);
        }
        if (!steal || steal.hits === hits) return rolls;
      }
    },
  };
}
