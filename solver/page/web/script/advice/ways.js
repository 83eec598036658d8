// The chance of each total for a player who keeps dice as one of the computer's levels does.

import { cardFor, keepByLines, obviousLines } from "../practice/cards.js";
import { score, span } from "../rules/dice.js";
import { rolls, solveTurn, stateOf, worthsOf } from "./turn.js";

/** @param {TurnRules} turn @param {CardLine[]} lines @returns {Work<Float64Array>} */
function* totalsByLines(turn, lines) {
  const reach = new Float64Array(stateOf(turn, turn.dice, 0) + 1).fill(1, -1);
  for (const hand of span(1, turn.dice).reverse()) {
    const all = rolls(hand);
    // Lines look only at the sum of what was set aside, so one example of each sum will do.
    const aside = new Map(rolls(turn.dice - hand).map(({ roll }) => [score(turn, roll), roll]));
    for (const [banked, kept] of aside) {
      for (const { roll, chance } of all) {
        const keep = keepByLines(turn, lines, kept, roll);
        const next = stateOf(turn, hand - keep.length, banked + score(turn, keep));
        reach[next] += chance * reach[stateOf(turn, hand, banked)];
      }
      yield;
    }
  }
  return reach.slice(0, stateOf(turn, 1, 0));
}

/** Here "best" plays for the turn alone, and the card has no safeguard: neither looks at the lives.
 * @param {Setup} setup @param {string} level @returns {Work<Float64Array>} */
export function* totalsAt({ game, rules, book }, level) {
  if (level === "best") return solveTurn(book.turn, worthsOf(book)).chances;
  const lines = level === "card" ? cardFor(game, rules).lines : obviousLines(book.turn);
  return yield* totalsByLines(book.turn, lines);
}
