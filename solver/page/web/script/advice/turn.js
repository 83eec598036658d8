// The best play for one turn. A state is the dice to roll and the points banked:
// V(0, total) is the total's worth, and V(n, banked) = E[max over keeps of V(state after the keep)].
// No keep is empty, so one pass up from n = 0 is enough. Ties go to the better mean total.

import { FACES, legalKeeps, score, span, totals } from "../rules/dice.js";

/** Values that differ by no more than this share of the larger are equal. */
const TIE = 1e-12;

/** @param {number} a @param {number} b */
export const tied = (a, b) => Math.abs(a - b) <= TIE * Math.max(Math.abs(a), Math.abs(b));

/** @param {TurnRules} turn @param {number} hand @param {number} banked */
export const stateOf = (turn, hand, banked) => hand * (6 * turn.dice + 1) + banked;

/** Each total's worth for one turn alone. @param {Rulebook} book */
export const worthsOf = (book) => span(0, 6 * book.turn.dice).map(book.worth);

/** @param {number} dice @returns {{roll: Dice, chance: number}[]} */
export function rolls(dice) {
  if (!dice) return [{ roll: [], chance: 1 }];
  return rolls(dice - 1).flatMap(({ roll, chance }) =>
    FACES.slice((roll.at(-1) ?? 1) - 1).map((face) => {
      const alike = 1 + roll.filter((die) => die === face).length;
      return { roll: [...roll, face], chance: (chance * dice) / (6 * alike) };
    }),
  );
}

/** For each size of hand: its states, its rolls, and the steps to a next state that each allows.
 * @param {TurnRules} turn */
function compile(turn) {
  return span(1, turn.dice).map((hand) => {
    const all = rolls(hand);
    /** @type {number[]} */
    const steps = [];
    const ends = all.map(({ roll }) => {
      const keeps = legalKeeps(turn, roll);
      return steps.push(
        ...new Set(keeps.map((keep) => stateOf(turn, -keep.length, score(turn, keep)))),
      );
    });
    const banks = totals({ ...turn, dice: turn.dice - hand });
    return {
      states: banks.map((banked) => stateOf(turn, hand, banked)),
      chances: Float64Array.from(all, ({ chance }) => chance),
      ends: Int32Array.from(ends),
      steps: Int32Array.from(steps),
      picks: new Int32Array(banks.length * all.length),
    };
  });
}

/** @type {Map<string, ReturnType<typeof compile>>} */
const compiled = new Map();

/** Each state's value and mean total (signed, so that more is better), and each total's chance.
 * @param {TurnRules} turn @param {ArrayLike<number>} worths by total; more is better
 * @param {number} from the state from which the chances are counted */
export function solveTurn(turn, worths, from = stateOf(turn, turn.dice, 0)) {
  const name = `${turn.dice} ${turn.points} ${turn.forced} ${turn.oneFace}`;
  const hands = compiled.get(name) ?? compile(turn);
  compiled.set(name, hands);
  const [width, start] = [stateOf(turn, 1, 0), stateOf(turn, turn.dice, 0)];
  const [values, means, reach] = [0, 0, 0].map(() => new Float64Array(start + 1));
  for (let total = 0; total < width; total++) {
    values[total] = worths[total] ?? 0;
    means[total] = turn.direction * total;
  }
  for (const { states, chances, ends, steps, picks } of hands) {
    let pick = 0;
    for (const state of states) {
      let value = 0;
      let mean = 0;
      for (let roll = 0, step = 0; roll < ends.length; roll++) {
        let best = state + steps[step++];
        let most = values[best];
        for (const end = ends[roll]; step < end; step++) {
          const next = state + steps[step];
          const lead = values[next] - most;
          const margin = TIE * Math.abs(most);
          if (lead < -margin || (lead <= margin && means[next] <= means[best] + 1e-9)) continue;
          best = next;
          most = values[next];
        }
        picks[pick++] = best;
        value += chances[roll] * values[best];
        mean += chances[roll] * means[best];
      }
      values[state] = value;
      means[state] = mean;
    }
  }
  reach[from] = 1;
  for (const { states, chances, picks } of [...hands].reverse()) {
    let pick = 0;
    for (const state of states) {
      for (let roll = 0; roll < chances.length; roll++)
        reach[picks[pick++]] += reach[state] * chances[roll];
    }
  }
  return { values, means, chances: reach.slice(0, width) };
}
