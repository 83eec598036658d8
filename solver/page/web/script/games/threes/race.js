import { solveTurn, worthsOf } from "../../advice/turn.js";
import { totals } from "../../rules/dice.js";

/** A seat's share of the win, if all remaining turns were independent and played for their score.
 * @param {Rulebook} book */
export function race(book) {
  const { chances } = solveTurn(book.turn, worthsOf(book));
  const gains = totals(book.turn).map((total) => [book.worth(total), chances[total]]);
  const [least, most] = [Math.min, Math.max].map((end) => end(...gains.map(([gain]) => gain)));
  /** After so many turns, the chance of each gain and of less, counted from the least possible. */
  const sums = [{ at: Float64Array.of(1), below: Float64Array.of(0) }];

  /** @param {number} turns */
  function after(turns) {
    while (sums.length <= turns) {
      const last = sums[sums.length - 1].at;
      const at = new Float64Array(last.length + most - least);
      for (const [gain, chance] of gains) {
        for (let n = 0; n < last.length; n++) at[n + gain - least] += chance * last[n];
      }
      const below = new Float64Array(at.length);
      for (let n = 1; n < at.length; n++) below[n] = below[n - 1] + at[n - 1];
      sums.push({ at, below });
    }
    return sums[turns];
  }

  /** @param {Position} position @param {number} seat @returns {Work<number>} */
  return function* ({ standing, mover, rounds }, seat) {
    const runners = standing.map((score, player) => {
      const turns = rounds - Number(player < mover);
      return { ...after(turns), from: book.turn.direction * score + turns * least };
    });
    const [own] = runners.splice(seat, 1);
    const level = new Float64Array(standing.length); // the chance that so many tie and none is ahead
    let share = 0;
    for (let gain = 0; gain < own.at.length; gain++) {
      level.fill(0)[0] = own.at[gain];
      for (const { at, below, from } of runners) {
        const n = own.from + gain - from;
        const inside = n >= 0 && n < at.length;
        const behind = inside ? below[n] : Number(n > 0);
        for (let tied = runners.length; tied >= 0; tied--) {
          level[tied] = level[tied] * behind + (tied && inside ? level[tied - 1] * at[n] : 0);
        }
      }
      for (let tied = 0; tied < level.length; tied++) share += level[tied] / (tied + 1);
    }
    yield;
    return share;
  };
}
