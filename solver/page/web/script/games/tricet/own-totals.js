// The totals to which a table gives an effect of its own, as `--on TOTALS:WHO:LIVES` does.
// A row of the form names what happens, so that nobody needs a minus, which an iPhone's keys lack.

/** @type {Record<string, {who: Effect["who"], sign: number}>} */
const HAPPENINGS = {
  others: { who: "others", sign: -1 },
  next: { who: "next", sign: -1 },
  previous: { who: "previous", sign: -1 },
  lose: { who: "me", sign: -1 },
  gain: { who: "me", sign: 1 },
  nothing: { who: "me", sign: 0 },
};

/** @param {Rules} row @returns {Effect} */
export function ownEffect({ what, lives }) {
  const { who, sign } = HAPPENINGS[what];
  return { who, lives: sign * lives, perHit: 0, spills: false, isOwn: true };
}

/** @param {Rules} row @param {number} total */
export const covers = ({ from, to }, total) => from <= total && total <= to;

/** @param {Rules} row @param {string} dash */
const totalsOf = ({ from, to }, dash) => (to > from ? from + dash + to : String(from));

/** @param {[number, number]} totals that the dice can make @param {number} mostLives
 * @param {(rules: Rules) => boolean} canLose whether any total costs anyone a life @returns {Rows} */
export const ownTotals = ([lowest, highest], mostLives, canLose) => ({
  most: highest - lowest + 1,
  parts: [
    { name: "from", range: () => [lowest, highest], usual: () => null },
    { name: "to", range: (row) => [row.from ?? lowest, highest], usual: (row) => row.from },
    { name: "what", choices: Object.keys(HAPPENINGS) },
    {
      name: "lives",
      range: () => [1, mostLives],
      usual: () => 1,
      applies: (row) => row.what !== "nothing",
    },
  ],

  objection(rows, rules) {
    for (const [n, { from, to }] of rows.entries()) {
      const earlier = rows.slice(0, n).find((other) => other.from <= to && from <= other.to);
      if (!earlier) continue;
      return { row: n + 1, phrase: ["bad.total_twice", { n: Math.max(from, earlier.from) }] };
    }
    return canLose({ ...rules, on: rows }) ? null : { phrase: ["bad.no_loss"] };
  },

  phrase: (row) => [`rule.on.${row.what}`, { totals: totalsOf(row, "–"), n: row.lives }],

  spelt(row) {
    const { who, lives } = ownEffect(row);
    return `${totalsOf(row, "-")}:${who}:${lives > 0 ? "+" : ""}${lives}`;
  },
});
