// The mover's chances against ordinary opponents, from games that are played out. Every option is
// tried in the same games, so that much of the luck cancels between two of them.

import { gamePlayer, swingsOf } from "./play-out.js";
import { supposedWays, supposedWords } from "./supposed.js";

/** @typedef {import("./play-out.js").FixedWay} FixedWay */

/** The games are dealt out to so many batches, whose spread gives the error. */
const BATCHES = 32;
/** Games go on until so many turns are played. A count, unlike a clock, gives repeatable advice. */
const ENOUGH_TURNS = 8_000_000;
const FEWEST_GAMES = 16 * BATCHES;
const MOST_GAMES = 1000 * BATCHES;
/** The multiples of this, less their whole parts, spread evenly between 0 and 1. */
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** The different positions in which the options can end. Many end alike, and then share games.
 * @param {Outcome[][]} options */
function successors(options) {
  /** @type {Map<string, {position: Position, game: number, won: number}>} */
  const found = new Map();
  return options.map((ends) =>
    ends.map(({ chance, after }) => {
      const successor = found.get(`${after.standing}`) ?? { position: after, game: -1, won: 0 };
      found.set(`${after.standing}`, successor);
      return { chance, successor };
    }),
  );
}

/** @template {{chance: number}} T @param {T[]} ends @param {number} draw uniform, from 0 to 1 */
function drawn(ends, draw) {
  let n = 0;
  while (n + 1 < ends.length && draw >= ends[n].chance) draw -= ends[n++].chance;
  return ends[n];
}

/** @param {Rulebook} book @param {EffectTable} table @param {Rules} rules @param {number} players
 * @returns {(position: Position, company: Company) => Judge} */
export function ordinaryTable(book, table, rules, players) {
  const { play, work } = gamePlayer(book, table, rules.heal_cap ?? 0, players);
  /** By level. @type {Record<string, FixedWay["swings"]>} */
  const swings = {};
  /** The review asks what the advice did. @type {Map<string, number[][] | null>} */
  const known = new Map();

  /** For each option, the seat's share of wins in each batch; null if some game does not end.
   * @param {FixedWay[]} ways @param {number} seat @param {Outcome[][]} options
   * @returns {Work<number[][] | null>} */
  function* sample(ways, seat, options) {
    const ends = successors(options);
    const wins = options.map(() => new Float64Array(BATCHES));

    /** Says whether the game ended after every option. @param {number} game */
    function tryAll(game) {
      const draw = (game * GOLDEN_RATIO) % 1;
      for (let option = 0; option < ends.length; option++) {
        const { successor } = drawn(ends[option], draw);
        if (successor.game !== game) successor.won = play(ways, seat, successor.position, game);
        if (Number.isNaN(successor.won)) return false;
        successor.game = game;
        wins[option][game % BATCHES] += successor.won;
      }
      return true;
    }

    let [games, turns] = [0, 0];
    while (games < FEWEST_GAMES || (games < MOST_GAMES && turns < ENOUGH_TURNS)) {
      for (let batch = 0; batch < BATCHES; batch++) {
        work.turns = 0;
        if (!tryAll(games++)) return null;
        turns += work.turns;
        yield;
      }
    }
    return wins.map((batches) => [...batches].map((count) => (count * BATCHES) / games));
  }

  return (position, company) => {
    const supposed = supposedWays(book, position, company);
    return {
      supposed: (names) => supposedWords(book, rules, position, supposed, names),
      *values(options) {
        const ends = options.map((option) => option.map(({ after }) => after.standing));
        const name = JSON.stringify([supposed, position, ends]);
        if (!known.has(name)) {
          const ways = [];
          for (const { level, habit } of supposed) {
            swings[level] ??= swingsOf(book, table, yield* company.totalsAt(level));
            ways.push({ swings: swings[level], habit, heals: level === "best" });
          }
          known.set(name, yield* sample(ways, position.mover, options));
        }
        return known.get(name) ?? null;
      },
    };
  };
}
