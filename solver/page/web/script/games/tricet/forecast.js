// Win chances in Třicet. A duel is solved for all lives. A larger table is estimated by the same
// game on a few levels of lives, in which each player picks from a short menu of ways to play.

import { shared } from "../../advice/slices.js";
import { solveTurn } from "../../advice/turn.js";
import { ascending, span, sum, totals } from "../../rules/dice.js";
import { outcomes } from "../../rules/outcomes.js";
import { Grid } from "./grid.js";
import { solveGrid } from "./solve.js";

const POSITIONS = 30_000; // in one grid, so that a slow phone needs seconds
const POSITIONS_WITH_HEALING = 4_100; // which takes many sweeps

/** The seats still in the game, in playing order. @param {number[]} standing @param {number} from */
export function living(standing, from) {
  return standing
    .map((_, step) => (from + step) % standing.length)
    .filter((seat) => standing[seat]);
}

/** Closer together where lives are few. A longer list holds every shorter one.
 * @param {number} top @param {number} count */
function levels(top, count) {
  const chosen = [...new Set([1, top])];
  while (chosen.length < Math.min(count, top)) {
    const room = span(1, top).map((n) =>
      Math.min(...chosen.map((c) => Math.abs(c ** 0.5 - n ** 0.5))),
    );
    chosen.push(1 + room.indexOf(Math.max(...room)));
  }
  return ascending([0, ...chosen]);
}

/** The chances of the totals under ways to play, from timid to greedy.
 * @param {Rulebook} book @param {number} top @returns {Work<Float64Array[]>} */
function* menu(book, top) {
  const ways = new Map();
  for (const own of [1, 2, 4, 30]) {
    for (const other of [1, 4, 10, 30]) {
      const standing = [Math.min(own, top), Math.min(other, top)];
      const position = { standing, mover: 0, rounds: 0, winners: [] };
      for (const greed of [0.1, 0.4, 1.2]) {
        const worths = [];
        for (const total of totals(book.turn)) {
          const ends = outcomes(book, position, total, book.targets(position, total)[0]);
          const lead = ends.map((end) => end.after.standing[0] - greed * end.after.standing[1]);
          worths[total] = sum(ends.map(({ chance }, n) => chance * lead[n]));
        }
        const { chances } = solveTurn(book.turn, worths);
        ways.set(`${chances.map((chance) => Math.round(100 * chance))}`, chances);
        yield;
      }
    }
  }
  return [...ways.values()];
}

/** @param {Float64Array[]} ways @param {Float64Array} worths */
function bestOf(ways, worths) {
  let best = ways[0];
  let most = -1;
  for (const chances of ways) {
    let value = 0;
    for (let total = 0; total < chances.length; total++) value += chances[total] * worths[total];
    if (value > most) {
      best = chances;
      most = value;
    }
  }
  return best;
}

/** @param {Rulebook} book @param {Rules} rules @param {Position} start @returns {Forecast} */
export function forecast(book, rules, start) {
  const top = rules.heal_cap ?? Math.max(...start.standing);
  const ways = shared(() => menu(book, top));

  /** @type {(players: number) => Work<Grid | null>} */
  const gridFor = shared(function* (players) {
    if (players === 1) return new Grid([0, ...span(1, top)], 1);
    const smaller = yield* gridFor(players - 1);
    if (!smaller) return null;
    if (players === 2) {
      const duel = new Grid(smaller.levels, 2);
      const effort = rules.healing ? { sweeps: 1500, replies: 1 } : { sweeps: 1, replies: 20 };
      const best = (/** @type {Float64Array} */ worths) => solveTurn(book.turn, worths).chances;
      return (yield* solveGrid(book, duel, smaller, best, effort)) ? duel : null;
    }
    const most = rules.healing ? POSITIONS_WITH_HEALING : POSITIONS;
    const grid = new Grid(levels(top, Math.max(3, Math.floor(most ** (1 / players)))), players);
    const effort = rules.healing ? { sweeps: 40, replies: 1 } : { sweeps: 1, replies: 2 };
    const offered = yield* ways(0);
    yield* solveGrid(book, grid, smaller, (worths) => bestOf(offered, worths), effort);
    return grid;
  });

  return {
    solved: ({ standing }) => living(standing, 0).length === 2,
    *chance({ standing, mover }, seat) {
      if (!standing[seat]) return 0;
      const order = living(standing, mover);
      const lives = order.map((player) => standing[player]);
      return (yield* gridFor(order.length))?.between(lives, order.indexOf(seat)) ?? Number.NaN;
    },
  };
}
