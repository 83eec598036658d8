// Plays either game move by move. A move is a letter and digits, as the saved state keeps it.

import { ascending, FACES, objection, score, totals } from "./dice.js";
import { takesAll } from "./possible.js";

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
  !!state.steal && !state.roll.length && takesAll(book, state, state.steal.hits);

/** The state after a move, or null if the move is illegal.
 * @param {Pick<Setup, "book" | "solo">} setup @param {State} state @param {string} move
 * @returns {State | null} */
export function play({ book, solo }, state, move) {
  const { position, phase, hand, roll, steal } = state;
  const [, kind, digits] = /^([a-z])(\d*)$/.exec(move) ?? [];
  const number = digits ? Number(digits) : Number.NaN;

  /** @param {State} state @param {number} hits @param {Steal | null} unrolled */
  const end = ({ total, target, rolls, stealRolls, turns }, hits, unrolled = null) => {
    const after = solo ? position : book.after(position, { total, target, hits });
    const turn = { before: position, after, total, target, hits, rolls, stealRolls, unrolled };
    return startTurn(book, after, [...turns, turn]);
  };
  /** @param {State} state @param {number} target @returns {State} */
  const aim = (state, target) => {
    const steal = book.steal(state.total);
    if (!steal) return end({ ...state, target }, 0);
    return { ...state, target, phase: "steal", steal, hand: steal.hand };
  };
  /** @param {State} state @param {number} total @returns {State} */
  const count = (state, total) => {
    const counted = { ...state, total, hand: 0, roll: [] };
    if (solo) return end(counted, 0);
    const targets = book.targets(position, total);
    return targets.length > 1 ? { ...counted, phase: "choice" } : aim(counted, targets[0]);
  };

  if (kind === "d" && FACES.includes(number) && roll.length < hand) {
    const longer = ascending([...roll, number]);
    if (!steal || longer.length < hand) return { ...state, roll: longer };
    const next = steal.after(longer);
    const stealRolls = [...state.stealRolls, { roll: longer, keep: steal.keepFrom(longer) }];
    const rolled = { ...state, roll: [], steal: next, hand: next.hand, stealRolls };
    return next.hand ? rolled : end(rolled, next.hits);
  }
  if (kind === "r" && digits && roll.length + digits.length === hand) {
    /** @type {State | null} */
    let next = state;
    for (const face of digits) next &&= play({ book, solo }, next, `d${face}`);
    return next;
  }
  if (move === "e" && steal && isSpent(book, state)) return end(state, steal.hits, steal);
  if (kind === "k" && phase === "turn" && roll.length === hand) {
    const keep = [...digits].map(Number);
    if (objection(book.turn, roll, keep)) return null;
    const [kept, rolls] = [ascending([...state.kept, ...keep]), [...state.rolls, { roll, keep }]];
    const next = { ...state, kept, rolls, roll: [], hand: hand - keep.length };
    return next.hand ? next : count(next, score(book.turn, kept));
  }
  if (kind === "t" && phase === "turn" && totals(book.turn).includes(number)) {
    return count({ ...state, rolls: [] }, number);
  }
  if (kind === "c" && phase === "choice") {
    return book.targets(position, state.total).includes(number) ? aim(state, number) : null;
  }
  if (kind === "s" && drawing(book, state).includes(number)) {
    const seats = book.mayStart(position);
    const first = seats.indexOf(number);
    const playOff = [...seats.slice(first), ...seats.slice(0, first)];
    return { ...state, drawn: true, position: { ...position, mover: number, playOff } };
  }
  if (kind === "h" && steal && number < steal.odds.length) {
    return end({ ...state, stealRolls: [] }, number);
  }
  return move === "n" && solo ? startTurn(book, position) : null;
}
