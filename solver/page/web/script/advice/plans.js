// A plan ranks the keeps and the targets of one turn, played for itself or for the win.

import { areSame, legalKeeps, score, sum, totals } from "../rules/dice.js";
import { outcomes } from "../rules/outcomes.js";
import { solveTurn, stateOf, tied, worthsOf } from "./turn.js";
import { totalsAt } from "./ways.js";

/** A lead of fewer standard errors than this is too close to call. The best of eight options
 * then trails by more about one time in twenty at most (Dunnett's test). */
const SURE = 2.5;

/** @param {number[]} numbers */
const meanOf = (numbers) => sum(numbers) / numbers.length;

/** The standard error of the difference between two values, from the same batches of games.
 * A value that was not sampled is one batch, and has none. @param {number[]} ours @param {number[]} theirs */
function pairedError(ours, theirs) {
  if (ours.length < 2) return 0;
  const leads = ours.map((value, batch) => value - theirs[batch]);
  const lead = meanOf(leads);
  return Math.sqrt(meanOf(leads.map((one) => (one - lead) ** 2)) / (leads.length - 1));
}

/** Best first, each with its loss. Ties go to the better mean total, then keep their order.
 * @template {{value: number, mean?: number}} T @param {T[]} options
 * @param {(option: T) => number[]} batchesOf its value in each batch of games */
function ranked(options, batchesOf) {
  const most = Math.max(...options.map(({ value }) => value));
  const mean = (/** @type {T} */ option) => Math.round(1e9 * (option.mean ?? 0));
  const sorted = [...options].sort((a, b) =>
    tied(a.value, b.value) ? mean(b) - mean(a) : b.value - a.value,
  );
  const batches = sorted.map(batchesOf);
  return sorted.map((option, place) => {
    const loss = tied(most, option.value) ? 0 : most - option.value;
    return { ...option, loss, close: loss < SURE * pairedError(batches[0], batches[place]) };
  });
}

/** @param {TurnRules} turn @param {number[]} worths
 * @param {number[][]} batches the worths in each batch of games, if they were sampled
 * @returns {Plan} */
export function planFor(turn, worths, batches = []) {
  const { values, means } = solveTurn(turn, worths);
  const after = (/** @type {Dice} */ kept) =>
    stateOf(turn, turn.dice - kept.length, score(turn, kept));
  const chances = (/** @type {Dice} */ kept) => solveTurn(turn, worths, after(kept)).chances;

  /** @param {Dice} kept */
  function byBatch(kept) {
    if (!batches.length) return [];
    const reached = chances(kept);
    return batches.map((batch) => sum(batch.map((worth, total) => worth * reached[total])));
  }

  return {
    basis: "turn",
    supposed: () => [],
    targets: () => [],
    value: (kept) => values[after(kept)],
    chances,
    keeps: (kept, roll) =>
      ranked(
        legalKeeps(turn, roll).map((keep) => {
          const state = after([...kept, ...keep]);
          return { keep, value: values[state], mean: means[state] };
        }),
        ({ keep }) => byBatch([...kept, ...keep]),
      ),
  };
}

/** Of a roll's ranked keeps, the one that was made. @param {Ranked<{keep: Dice}>[]} keeps @param {Dice} keep */
export const optionFor = (keeps, keep) => keeps.filter((option) => areSame(option.keep, keep))[0];

/** @param {Rulebook} book */
export const planForTurn = (book) => planFor(book.turn, worthsOf(book));

/** What values the mover's options here: games that are played out, or else the forecast's chances.
 * @param {Setup} setup @param {Forecast} forecast @param {Position} position
 * @param {Turn[]} turns those before it @returns {Judge} */
export function judgeAt(setup, forecast, position, turns) {
  const company = { levels: setup.levels, turns, totalsAt: totalsAt.bind(null, setup) };
  return (
    forecast.playOuts?.(position, company) ?? {
      supposed: () => [],
      *values(options) {
        const found = [];
        for (const ends of options) {
          let value = 0;
          for (const { chance, after } of ends) {
            value += chance * (yield* forecast.chance(after, position.mover, position));
          }
          if (Number.isNaN(value)) return null;
          found.push([value]);
          yield;
        }
        return found;
      },
    }
  );
}

/** The mover's chance once the turn has ended in this way.
 * @param {Judge} judge @param {Position} after @returns {Work<number>} */
export function* chanceAfter(judge, after) {
  const found = yield* judge.values([[{ chance: 1, after }]]);
  return found ? meanOf(found[0]) : Number.NaN;
}

/** Null if the game may never end.
 * @param {Setup} setup @param {Forecast} forecast @param {Position} position
 * @param {Turn[]} turns those before it
 * @param {number[]} possible the totals that the turn can still make. Once there is only one, its
 * targets get all the play-outs, and so are told apart better. @returns {Work<Plan | null>} */
export function* planToWin(
  setup,
  forecast,
  position,
  turns = [],
  possible = totals(setup.book.turn),
) {
  const { book } = setup;
  const options = [];
  for (const total of possible) {
    for (const target of book.targets(position, total)) {
      options.push({ total, target, ends: outcomes(book, position, total, target) });
      yield;
    }
  }
  const judge = judgeAt(setup, forecast, position, turns);
  const found = yield* judge.values(options.map(({ ends }) => ends));
  if (!found) return null;

  const valued = options.map(({ total, target }, n) => ({
    total,
    target,
    value: meanOf(found[n]),
    batches: found[n],
  }));
  /** By total, its targets with the best first. @type {Ranked<(typeof valued)[0]>[][]} */
  const uses = [];
  for (const total of possible) {
    uses[total] = ranked(
      valued.filter((use) => use.total === total),
      (use) => use.batches,
    );
  }
  const worths = uses.map(([best]) => best.value);
  const isSampled = found[0].length > 1;
  const batches = isSampled ? found[0].map((_, n) => uses.map(([best]) => best.batches[n])) : [];
  return {
    ...planFor(book.turn, worths, batches),
    basis: forecast.solved(position) ? "solved" : "estimate",
    supposed: judge.supposed,
    targets: (total) => uses[total],
  };
}
