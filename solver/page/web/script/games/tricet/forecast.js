// Win chances in Třicet. A duel is solved for all lives. A larger table is estimated by the same
// game on a few levels of lives, in which each player picks from a short menu of ways to play.
// With `spill`, own totals or a low target a single life matters more, so late positions are worked
// out life by life. With `spite` it matters whom the others pick, so games are played out against
// ordinary opponents. That also serves for a hit on all opponents, which levels cannot follow.

import { shared } from "../../advice/slices.js";
import { solveTurn } from "../../advice/turn.js";
import { ascending, span } from "../../rules/dice.js";
import { living } from "./effects.js";
import { Grid } from "./grid.js";
import { bestOf, growing, menu } from "./menu.js";
import { ordinaryTable } from "./ordinary.js";
import { smallTables } from "./small.js";
import { solveGrid } from "./solve.js";

const POSITIONS = 30_000; // in one grid, so that a slow phone needs seconds
const POSITIONS_IF_LIVES_RISE = 4_100; // which takes many sweeps
/** Up to so many ways for the lives to fall, a table is solved; and then, solved less finely. */
const SOLVED_SIZE = 1_500;
const SMALL_SIZE = 12_000;
/** Replies that settle help on a grid with at most so many lives to a level, and harm on others. */
const FINE = 3;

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

/** @param {Rulebook} book @param {EffectTable} table @param {Rules} rules @param {Position} start
 * @returns {Forecast} */
export function forecast(book, table, rules, start) {
  const livesCanRise = rules.heal_cap !== null;
  const isUnusual = table.flat().some(({ isOwn }) => isOwn) || !!rules.low_target;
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
  const playOuts = ordinaryTable(book, table, rules, start.standing.length);

  const duel = shared(function* () {
    const everyLife = span(0, highest);
    const grid = new Grid(everyLife, 2);
    const effort = livesCanRise ? { sweeps: 1500, replies: 1 } : { sweeps: 1, replies: 20 };
    return (yield* solveGrid(book, grid, new Grid(everyLife, 1), best, effort)) ? grid : null;
  });

  /** Own totals can let three players avoid every loss. A grid would not notice, but any larger
   * game can come down to a small one, which does. @returns {Work<boolean>} */
  function* endsInStandOff() {
    return (
      isUnusual && !livesCanRise && Number.isNaN((yield* small.solve.solve([3, 3, 3])).wins[0])
    );
  }

  /** @type {(players: number) => Work<Grid | null>} */
  const gridFor = shared(function* (players) {
    if (players === 2) return yield* duel(0);
    const smaller = yield* gridFor(players - 1);
    if (!smaller || (yield* endsInStandOff())) return null;
    const most = livesCanRise ? POSITIONS_IF_LIVES_RISE : POSITIONS;
    const grid = new Grid(levels(highest, Math.max(3, Math.floor(most ** (1 / players)))), players);
    const replies = isUnusual && highest <= FINE * grid.base ? 8 : 2;
    const effort = livesCanRise ? { sweeps: 40, replies: 1 } : { sweeps: 1, replies };
    offered = yield* ways(0);
    // The menu was chosen for the usual totals. Under others, good play can be far from all of it.
    const play = isUnusual ? growing(book.turn, offered) : fromMenu;
    yield* solveGrid(book, grid, smaller, play, effort);
    return grid;
  });

  /** How the outcomes of a turn are valued. All go by one method, or they would not compare.
   * @param {Position} position before the turn */
  function methodAt(position) {
    if (livesOf(position).length === 2) return "levels";
    if (rules.spite) return "play out";
    if (!livesCanRise && (rules.spill || isUnusual) && sizeOf(position) <= SMALL_SIZE) {
      return sizeOf(position) <= SOLVED_SIZE ? "solve" : "quick";
    }
    return hitsAll ? "play out" : "levels";
  }

  /** @param {Position} position */
  function solved(position) {
    const lives = livesOf(position);
    return lives.length === 2 || (methodAt(position) === "solve" && small.solve.isSettled(lives));
  }

  return {
    solved,
    playOuts: (position, company) =>
      methodAt(position) === "play out" ? playOuts(position, company) : null,
    *chance(position, seat, before) {
      if (!position.standing[seat]) return 0;
      const lives = livesOf(position);
      if (lives.length === 1) return 1;
      const place = living(position.standing, position.mover).indexOf(seat);
      const method = methodAt(before);
      if (method === "levels") {
        return (yield* gridFor(lives.length))?.between(lives, place) ?? Number.NaN;
      }
      if (method === "solve") return (yield* small.solve.solve(lives)).wins[place];
      offered = yield* ways(0);
      return (yield* small.quick.solve(lives)).wins[place];
    },
  };
}
