// Plays either game move by move.

import { ascending, FACES, objection, score, totals, UNSEEN } from "./dice.js";
import { readMove } from "./moves.js";
import { possibleInThrow, takesAll } from "./possible.js";

/** @typedef {Pick<Setup, "book" | "solo">} Table */

/** @param {Rulebook} book @param {Position} position @param {Turn[]} turns @returns {State} */
export function startTurn(book, position, turns = []) {
  return {
    position,
    phase: position.winners.length ? "over" : "turn",
    hand: position.winners.length ? 0 : book.turn.dice,
    roll: [],
    kept: [],
    total: 0,
    target: position.mover,
    steal: null,
    leastHits: 0,
    rolls: [],
    stealRolls: [],
    drawn: false,
    turns,
  };
}

/** The seats that may still take this turn, having drawn for it.
 * @param {Rulebook} book @param {State} state */
export function drawing(book, { position, phase, roll, kept }) {
  return phase === "turn" && !roll.length && !kept.length ? book.mayStart(position) : [];
}

/** Whether a steal may end before its dice do, as no more lives can be taken.
 * @param {Rulebook} book @param {State} state */
export const isSpent = (book, state) =>
  !!state.steal && !state.roll.length && takesAll(book, state, state.leastHits || state.steal.hits);

/** @param {Table} table @param {State} state @param {number} hits @param {Partial<Turn>} ending */
function endTurn({ book, solo }, state, hits, ending = {}) {
  const { position: before, total, target, rolls, stealRolls } = state;
  const after = solo ? before : book.after(before, { total, target, hits });
  const turn = { before, after, total, target, hits, rolls, stealRolls };
  return startTurn(book, after, [
    ...state.turns,
    { ...turn, endedEarly: false, unrolled: null, ...ending },
  ]);
}

/** @param {Table} table @param {State} state @param {number} target @returns {State} */
function aim(table, state, target) {
  const steal = table.book.steal(state.total);
  if (!steal) return endTurn(table, { ...state, target }, 0);
  return { ...state, target, phase: "steal", steal, hand: steal.hand };
}

/** @param {Table} table @param {State} state @param {number} total @returns {State} */
function count(table, state, total) {
  const counted = { ...state, total, hand: 0, roll: [] };
  if (table.solo) return endTurn(table, counted, 0);
  const targets = table.book.targets(state.position, total);
  return targets.length > 1 ? { ...counted, phase: "choice" } : aim(table, counted, targets[0]);
}

/** Adds dice to the roll. A steal's roll plays itself once it is whole.
 * @param {Table} table @param {State} state @param {Dice} faces @returns {State | null} */
function addDice(table, state, faces) {
  const { hand, steal } = state;
  const roll = ascending([...state.roll, ...faces]);
  if (roll.length > hand || state.leastHits) return null;
  if (!steal || roll.length < hand) return { ...state, roll };
  const next = steal.after(roll);
  const stealRolls = [...state.stealRolls, { roll, keep: steal.keepFrom(roll) }];
  const rolled = { ...state, roll: [], steal: next, hand: next.hand, stealRolls };
  return next.hand ? rolled : endTurn(table, rolled, next.hits);
}

/** @type {Record<MoveKind, (table: Table, state: State, move: {number: number, faces: Dice}) => State | null>} */
const PLAYS = {
  die: (table, state, { number }) =>
    FACES.includes(number) ? addDice(table, state, [number]) : null,

  roll(table, state, { faces }) {
    const isWhole = faces.length > 0 && state.roll.length + faces.length === state.hand;
    return isWhole && faces.every((face) => FACES.includes(face))
      ? addDice(table, state, faces)
      : null;
  },

  keep(table, state, { faces: keep }) {
    const { phase, roll, hand } = state;
    if (phase !== "turn" || roll.length < hand || objection(table.book.turn, roll, keep))
      return null;
    const [kept, rolls] = [ascending([...state.kept, ...keep]), [...state.rolls, { roll, keep }]];
    const next = { ...state, kept, rolls, roll: [], hand: hand - keep.length };
    return next.hand ? next : count(table, next, score(table.book.turn, kept));
  },

  total: (table, state, { number }) =>
    state.phase === "turn" && totals(table.book.turn).includes(number)
      ? count(table, { ...state, rolls: [] }, number)
      : null,

  choice: (table, state, { number }) =>
    state.phase === "choice" && table.book.targets(state.position, state.total).includes(number)
      ? aim(table, state, number)
      : null,

  hitsInThrow(table, state, { number }) {
    const { steal, hand } = state;
    if (!steal || !possibleInThrow(state, steal).includes(number)) return null;
    const roll = [...Array(hand - number).fill(UNSEEN), ...Array(number).fill(steal.number)];
    return addDice(table, { ...state, roll: [] }, roll);
  },

  hitsInAll: (table, state, { number }) =>
    state.steal && number < state.steal.odds.length
      ? endTurn(table, { ...state, stealRolls: [] }, number)
      : null,

  hitsAtLeast: (_, state, { number }) =>
    state.steal && number < state.steal.odds.length
      ? { ...state, leastHits: number, roll: [], stealRolls: [] }
      : null,

  earlyEnd(table, state) {
    const { steal, leastHits } = state;
    if (!steal || !isSpent(table.book, state)) return null;
    const unrolled = leastHits ? null : steal;
    return endTurn(table, state, leastHits || steal.hits, { endedEarly: true, unrolled });
  },

  draw({ book }, state, { number }) {
    const seats = drawing(book, state);
    const first = seats.indexOf(number);
    if (first < 0) return null;
    const playOff = [...seats.slice(first), ...seats.slice(0, first)];
    return { ...state, drawn: true, position: { ...state.position, mover: number, playOff } };
  },

  restart: ({ book, solo }, { position }) => (solo ? startTurn(book, position) : null),
};

/** The state after a move, or null if the move is illegal.
 * @param {Table} table @param {State} state @param {string} text */
export function play(table, state, text) {
  const move = readMove(text);
  return move.kind ? PLAYS[move.kind](table, state, move) : null;
}

/** The state before the first move, and after each, for as long as they are legal.
 * @param {Setup} setup @param {string[]} moves */
export function statesOf(setup, moves) {
  const states = [startTurn(setup.book, setup.start)];
  for (const move of moves) {
    const next = play(setup, states[states.length - 1], move);
    if (!next) break;
    states.push(next);
  }
  return states;
}
