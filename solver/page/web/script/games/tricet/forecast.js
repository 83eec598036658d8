// Win chances in Třicet. A duel is solved for all lives. A larger table is estimated by the same
// game on a few levels of lives, in which each player picks from a short menu of ways to play.
// With `spite`, `spill` or own totals a single life matters more, so late positions are worked out
// life by life.
// A grid changes one player's lives at a time, so only that way can follow a hit on all opponents.

import { shared } from "../../advice/slices.js";
import { solveTurn } from "../../advice/turn.js";
import { ascending, span } from "../../rules/dice.js";
import { living } from "./effects.js";
import { Grid } from "./grid.js";
import { bestOf, growing, menu } from "./menu.js";
import { smallTables } from "./small.js";
import { solveGrid } from "./solve.js";

const POSITIONS = 30_000; // in one grid, so that a slow phone needs seconds
const POSITIONS_IF_LIVES_RISE = 4_100; // which takes many sweeps
/** Up to so many ways for the lives to fall, a table is solved; and then, solved less finely. */
const SOLVED_SIZE = 1_500;
const SMALL_SIZE = 12_000;
/** With `spite`, the levels end at the first of these that nobody is above. */
const TOPS = [7, 14, 30];
/** Replies that settle help on a grid with at most so many lives to a level, and harm on others. */
const FINE = 3;
/** A smaller lead in win chance is too close to call. docs/maintaining/page.md has the measurements. */
const MARGINS = {
  small: { choices: 0.009, keeps: 0.001 },
  three: { choices: 0.015, keeps: 0.002 },
  four: { choices: 0.03, keeps: 0.01 },
  more: { choices: 0.07, keeps: 0.01 },
  rising: { choices: 0.008, keeps: 0.0005 },
  none: { choices: 0, keeps: 0 },
};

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

/** The lives of those still in, from the mover's on. @param {Position} position */
const livesOf = ({ standing, mover }) => living(standing, mover).map((seat) => standing[seat]);

/** In how many ways the lives can still fall. @param {Position} position */
const sizeOf = ({ standing }) => standing.reduce((product, lives) => product * (lives + 1), 1);

/** @param {Position} position */
export const isSmall = (position) => sizeOf(position) <= SMALL_SIZE;

/** @param {Rulebook} book @param {EffectTable} table @param {Rules} rules @param {Position} start
 * @returns {Forecast} */
export function forecast(book, table, rules, start) {
  const livesCanRise = rules.heal_cap !== null;
  const hasOwn = table.flat().some(({ isOwn }) => isOwn);
  const hitsAll = table.flat().some(({ who }) => who === "others");
  const highest = rules.heal_cap ?? Math.max(...start.standing);
  const ways = shared(() => menu(book, highest));
  const best = (/** @type {Float64Array} */ worths) => solveTurn(book.turn, worths).chances;
  /** @type {Float64Array[]} */
  let offered = [];
  const fromMenu = (/** @type {Float64Array} */ worths) => bestOf(offered, worths);
  const small = {
    solve: smallTables(book, table, null),
    quick: smallTables(book, table, fromMenu),
  };

  const duel = shared(function* () {
    const everyLife = span(0, highest);
    const grid = new Grid(everyLife, 2);
    const effort = livesCanRise ? { sweeps: 1500, replies: 1 } : { sweeps: 1, replies: 20 };
    return (yield* solveGrid(book, grid, new Grid(everyLife, 1), best, effort)) ? grid : null;
  });

  /** Own totals can let three players avoid every loss. A grid would not notice, but any larger
   * game can come down to a small one, which does. @returns {Work<boolean>} */
  function* endsInStandOff() {
    return hasOwn && !livesCanRise && Number.isNaN((yield* small.solve.solve([3, 3, 3])).wins[0]);
  }

  /** For each top level, the grid for so many players. */
  const grids = span(0, highest).map((top) => {
    /** @type {(players: number) => Work<Grid | null>} */
    const gridFor = shared(function* (players) {
      if (players === 2) return yield* duel(0);
      const smaller = yield* gridFor(players - 1);
      if (!smaller || (yield* endsInStandOff())) return null;
      const most = livesCanRise ? POSITIONS_IF_LIVES_RISE : POSITIONS;
      const grid = new Grid(levels(top, Math.max(3, Math.floor(most ** (1 / players)))), players);
      const replies = (rules.spite || hasOwn) && top <= FINE * grid.base ? 8 : 2;
      const effort = livesCanRise ? { sweeps: 40, replies: 1 } : { sweeps: 1, replies };
      offered = yield* ways(0);
      // The menu was chosen for the usual totals. Under others, good play can be far from all of it.
      const play = hasOwn ? growing(book.turn, offered) : fromMenu;
      yield* solveGrid(book, grid, smaller, play, effort);
      return grid;
    });
    return gridFor;
  });

  /** How the outcomes of a turn are valued. All go by one method, or they would not compare.
   * @param {Position} position before the turn */
  function methodAt(position) {
    const lives = livesOf(position);
    if (lives.length === 2 || livesCanRise || !(rules.spite || rules.spill || hasOwn))
      return "levels";
    if (!isSmall(position)) return "levels";
    return sizeOf(position) <= SOLVED_SIZE ? "solve" : "quick";
  }

  /** @param {Position} position */
  function topAt({ standing }) {
    if (!rules.spite || livesCanRise) return highest;
    return Math.min(highest, ...TOPS.filter((top) => top >= Math.max(...standing)));
  }

  /** @param {Position} position */
  function solved(position) {
    const lives = livesOf(position);
    return lives.length === 2 || (methodAt(position) === "solve" && small.solve.isSettled(lives));
  }

  return {
    solved,
    follows: (position) =>
      !hitsAll || livesOf(position).length === 2 || methodAt(position) !== "levels",
    margins(position) {
      if (solved(position)) return MARGINS.none;
      if (!rules.spite) return livesCanRise ? MARGINS.rising : MARGINS.none;
      if (methodAt(position) !== "levels") return MARGINS.small;
      const players = livesOf(position).length;
      if (players === 3) return MARGINS.three;
      return players === 4 ? MARGINS.four : MARGINS.more;
    },
    *chance(position, seat, before) {
      if (!position.standing[seat]) return 0;
      const lives = livesOf(position);
      if (lives.length === 1) return 1;
      const place = living(position.standing, position.mover).indexOf(seat);
      const method = methodAt(before);
      if (method === "levels") {
        return (yield* grids[topAt(before)](lives.length))?.between(lives, place) ?? Number.NaN;
      }
      if (method === "quick") offered = yield* ways(0);
      return (yield* small[method].solve(lives)).wins[place];
    },
  };
}
