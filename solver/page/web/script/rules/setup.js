// Reads the set-up form. A game declares its options once, and they drive the form, its errors,
// the rules in force and the command line.

import { GAMES } from "../games/games.js";
import { span } from "./dice.js";
import { partField } from "./rows.js";

export const MOST_PLAYERS = 8;
/** How well the computer plays a seat. */
export const LEVELS = ["obvious", "card", "best"];

export class FieldError extends Error {
  /** @param {string} field @param {Phrase} phrase */
  constructor(field, phrase) {
    super(`${field}: ${phrase[0]}`);
    this.field = field;
    this.phrase = phrase;
  }
}

/** @param {Fields} fields */
export const gameOf = (fields) => GAMES.find(({ id }) => id === fields.game) ?? GAMES[0];

/** One list for all, so that it can be compared like any other value. @type {Rules[]} */
const NO_ROWS = [];

/** @param {RuleOption} option @param {Rules} rules */
export function usual(option, rules) {
  if (option.rows) return NO_ROWS;
  return option.usual ? option.usual(rules) : (option.choices?.[0] ?? false);
}

/** @param {RuleOption} option @param {Rules} rules @param {boolean} solo */
export const offered = (option, rules, solo) =>
  (option.applies?.(rules) ?? true) && !(solo && option.wholeGame);

/** @param {Fields} fields @param {string} name @param {[number, number]} range */
function whole(fields, name, [least, most]) {
  const text = fields[name]?.trim().replace("−", "-");
  if (!text) return null;
  if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new FieldError(name, ["bad.number", { least, most }]);
}

/** @param {Fields} fields @param {RuleOption} option @param {Rules} rules */
function given(fields, { name, range, choices }, rules) {
  if (range) return whole(fields, name, range(rules));
  if (!fields[name]) return null;
  if (!(choices ?? ["on"]).includes(fields[name])) throw new FieldError(name, ["bad.choice"]);
  return choices ? fields[name] : true;
}

/** @param {Fields} fields @param {string} option @param {number} row @param {RuleOption[]} parts
 * @param {boolean} lenient */
export function readRow(fields, option, row, parts, lenient) {
  return readInOrder(parts, false, lenient, (part, values) => {
    const name = partField(option, row, part.name);
    const value = given(fields, { ...part, name }, values) ?? usual(part, values);
    if (value !== null || !part.range) return value;
    const [least, most] = part.range(values);
    throw new FieldError(name, ["bad.number", { least, most }]);
  });
}

/** @param {Fields} fields @param {string} name @param {Rows} rows @param {Rules} rules
 * @param {boolean} lenient so that half-filled rows count already */
function givenRows(fields, name, { most, parts, objection }, rules, lenient) {
  const count = whole(fields, name, [0, most]);
  if (!count) return null;
  const rows = span(1, count).map((row) => readRow(fields, name, row, parts, lenient));
  const first = parts[0].name;
  const wrong = !lenient && objection(rows, rules);
  if (wrong)
    throw new FieldError(wrong.row ? partField(name, wrong.row, first) : name, wrong.phrase);
  return rows.sort((a, b) => a[first] - b[first]);
}

/** Options are read in order, so one may depend on those before it.
 * @param {RuleOption[]} options @param {boolean} solo
 * @param {boolean} lenient whether a wrong field has its usual value
 * @param {(option: RuleOption, before: Rules) => unknown} read gives null for an empty field */
function readInOrder(options, solo, lenient, read) {
  /** @type {Rules} */
  const rules = {};
  for (const option of options) {
    rules[option.name] = usual(option, rules);
    try {
      if (offered(option, rules, solo))
        rules[option.name] = read(option, rules) ?? rules[option.name];
    } catch (error) {
      if (!lenient) throw error;
    }
  }
  return rules;
}

/** @param {Fields} fields @param {boolean} lenient whether a wrong field has its usual value */
export function readRules(fields, lenient = false) {
  return readInOrder(gameOf(fields).options, !fields.players, lenient, (option, rules) =>
    option.rows
      ? givenRows(fields, option.name, option.rows, rules, lenient)
      : given(fields, option, rules),
  );
}

/** The lives or score of a player whose own field is empty. @param {Fields} fields @param {Rules} rules */
export function usualStanding(fields, rules) {
  const { name, range, usual, shared } = gameOf(fields).standing;
  const given = shared && fields.players ? whole(fields, name, [1, range(rules)[1]]) : null;
  return given ?? usual(rules);
}

/** @param {Fields} fields @param {RegExp} names @returns {Fields} */
const only = (fields, names) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => names.test(name)));

/** @param {Fields} fields */
export const nameFields = (fields) => only(fields, /^name\d$/);

/** Those that say how a game stood when it began. @param {Fields} fields */
export const startFields = (fields) => only(fields, /^(lives\d?|scores\d|rounds|left|next)$/);

/** The fields of a game that starts level: without where it stood when it was joined.
 * @param {Fields} fields @returns {Fields} */
export const levelled = (fields) =>
  Object.fromEntries(
    Object.entries(fields).filter(([name]) => !/^(lives\d|scores\d|next|left)$/.test(name)),
  );

/** @param {Fields} fields @param {number} row */
function levelOf(fields, row) {
  const level = fields[`level${row}`] ?? "";
  if (level && !LEVELS.includes(level)) throw new FieldError(`level${row}`, ["bad.choice"]);
  return level;
}

/** @param {Fields} fields @param {Rules} rules @param {Rulebook} book
 * @param {number[]} rows of the form, in playing order @returns {Position} */
function readStart(fields, rules, book, rows) {
  const { name, range } = gameOf(fields).standing;
  const usual = usualStanding(fields, rules);
  const start = {
    standing: rows.map(() => usual),
    mover: 0,
    rounds: rules.rounds ?? 0,
    winners: [],
  };
  if (!fields.players) return start;
  start.standing = rows.map((row) => whole(fields, name + row, range(rules)) ?? usual);
  const stillIn = [...rows.keys()].filter((seat) => !book.isOut(start, seat));
  if (stillIn.length < 2) {
    throw new FieldError(name + rows.find((_, seat) => book.isOut(start, seat)), ["bad.alone"]);
  }
  if (!start.rounds) return { ...start, mover: stillIn[0] };
  const next = whole(fields, "next", [1, rows.length]) ?? rows[0];
  const rounds = whole(fields, "left", [1, start.rounds]) ?? start.rounds;
  return { ...start, mover: rows.indexOf(next), rounds };
}

/** Throws a FieldError for the first field that is wrong.
 * @param {Fields} fields @returns {Setup} */
export function readSetup(fields) {
  const [game, rules] = [gameOf(fields), readRules(fields)];
  if (fields.game && fields.game !== game.id) throw new FieldError("game", ["bad.choice"]);
  const count = whole(fields, "players", [2, MOST_PLAYERS]);
  const first = count ? (whole(fields, "first", [1, count]) ?? 1) : 1;
  const rows = [...span(first, count ?? 2), ...span(1, first - 1)];
  const book = game.rulebook(rules);
  return {
    game,
    rules,
    book,
    solo: !count,
    players: rows.map((row) => typedName(fields, row) || row),
    levels: rows.map((row) => (count ? levelOf(fields, row) : "")),
    start: readStart(fields, rules, book, rows),
  };
}

/** @param {Fields} fields @param {number} row */
export const typedName = (fields, row) => fields[`name${row}`]?.trim().replace(/\s+/g, " ") ?? "";

/** Of some lives or scores, those of the players who were in the game at its start.
 * @param {Setup} setup @param {number[]} standing */
export const ofStarters = ({ book, start }, standing) =>
  standing.filter((_, seat) => !book.isOut(start, seat));

/** @param {Setup} setup */
function inForce({ game, rules, solo }) {
  return game.options
    .filter((option) => offered(option, rules, solo))
    .filter((option) => option.always || rules[option.name] !== usual(option, rules));
}

/** @param {Setup} setup @returns {Phrase[]} */
export function rulesInForce(setup) {
  return inForce(setup).flatMap(({ name, choices, rows }) => {
    const value = setup.rules[name];
    if (rows) return value.map(rows.phrase);
    return [[choices ? `rule.${name}.${value}` : `rule.${name}`, { n: value }]];
  });
}

/** The game, its rules and its start, as the command line takes them. @param {Setup} setup */
export function asArguments(setup) {
  const { game, start } = setup;
  /** @type {Rules} */
  const rules = { ...setup.rules, rounds: start.rounds };
  const flags = inForce(setup).flatMap(({ name, flag, rows }) => {
    if (rows) return rules[name].map((/** @type {Rules} */ row) => `--${name} ${rows.spelt(row)}`);
    const value = rules[name] === true ? "" : ` ${rules[name]}`;
    return flag?.(rules[name]) ?? `--${name.replaceAll("_", "-")}${value}`;
  });
  if (start.rounds && start.mover) flags.push(`--seat ${start.mover + 1}`);
  return [...flags, `--${game.standing.name}=${ofStarters(setup, start.standing)}`].join(" ");
}
