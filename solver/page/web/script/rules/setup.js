// Reads the set-up form. A game declares its options once, and they drive the form, its errors,
// the rules in force and the command line.

import { GAMES } from "../games/games.js";
import { span } from "./dice.js";

export const MOST_PLAYERS = 8;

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

/** @param {RuleOption} option @param {Rules} rules */
export const usual = (option, rules) =>
  option.usual ? option.usual(rules) : (option.choices?.[0] ?? false);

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

/** Options are read in order, so one may depend on those before it.
 * @param {Fields} fields @param {boolean} lenient whether a wrong field has its usual value */
export function readRules(fields, lenient = false) {
  /** @type {Rules} */
  const rules = {};
  for (const option of gameOf(fields).options) {
    rules[option.name] = usual(option, rules);
    try {
      if (offered(option, rules, !fields.players))
        rules[option.name] = given(fields, option, rules) ?? rules[option.name];
    } catch (error) {
      if (!lenient) throw error;
    }
  }
  return rules;
}

/** Throws a FieldError for the first field that is wrong.
 * @param {Fields} fields @returns {Setup} */
export function readSetup(fields) {
  const [game, rules] = [gameOf(fields), readRules(fields)];
  if (fields.game && fields.game !== game.id) throw new FieldError("game", ["bad.choice"]);
  const count = whole(fields, "players", [2, MOST_PLAYERS]);
  const rows = span(1, count ?? 2);
  const names = rows.map((row) => fields[`name${row}`]?.trim().replace(/\s+/g, " ") || row);
  const twin = names.findIndex((name, seat) => names.indexOf(name) < seat);
  if (count && twin >= 0) throw new FieldError(`name${twin + 1}`, ["bad.twin"]);
  const { name, range, usual } = game.standing;
  const standing = rows.map((row) => count && whole(fields, name + row, range(rules)));
  const first = count ? (whole(fields, "first", [1, count]) ?? 1) : 1;
  const order = rows.map((row) => (row + first - 2) % rows.length);
  return {
    game,
    rules,
    book: game.rulebook(rules),
    solo: !count,
    players: order.map((row) => names[row]),
    start: {
      standing: order.map((row) => standing[row] ?? usual(rules)),
      mover: 0,
      rounds: rules.rounds ?? 0,
      winners: [],
    },
  };
}

/** @param {Setup} setup */
function inForce({ game, rules, solo }) {
  return game.options
    .filter((option) => offered(option, rules, solo))
    .filter((option) => option.always || rules[option.name] !== usual(option, rules));
}

/** @param {Setup} setup @returns {Phrase[]} */
export function rulesInForce(setup) {
  return inForce(setup).map(({ name, choices }) => {
    const value = setup.rules[name];
    return [choices ? `rule.${name}.${value}` : `rule.${name}`, { n: value }];
  });
}

/** The game, its rules and its start, as the command line takes them. @param {Setup} setup */
export function asArguments(setup) {
  const { game, rules, start } = setup;
  const flags = inForce(setup).map(({ name, flag }) => {
    const value = rules[name] === true ? "" : ` ${rules[name]}`;
    return flag?.(rules[name]) ?? `--${name.replaceAll("_", "-")}${value}`;
  });
  return [...flags, `--${game.standing.name}=${start.standing}`].join(" ");
}
