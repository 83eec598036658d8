// Where the game stands: the rules in force, the lives or scores, and what has just happened.

import { span } from "../rules/dice.js";
import { MOST_PLAYERS, rulesInForce, typedName } from "../rules/setup.js";
import { listed, say, whole } from "../words/say.js";
import { box, element } from "./elements.js";

/** @param {(string | number)[]} players a name, or a row of the form @param {string[]} levels */
function shownNames(players, levels) {
  const computer = levels.filter(Boolean).length > 1 ? "computer.numbered" : "computer";
  return players.map((name, seat) =>
    typeof name === "number" ? say(levels[seat] ? computer : "player", { n: name }) : name,
  );
}

/** @param {Setup} setup */
export const namesOf = ({ players, levels }) => shownNames(players, levels);

/** By row. @param {Fields} fields */
export function namesInForm(fields) {
  const rows = span(1, MOST_PLAYERS).filter((row) => row <= Number(fields.players));
  return shownNames(
    rows.map((row) => typedName(fields, row) || row),
    rows.map((row) => fields[`level${row}`]),
  );
}

/** @param {Phrase[]} phrases */
export const sentences = (phrases) => phrases.map((phrase) => say(...phrase)).join(" ");

/** @param {Setup} setup */
export const rulesText = (setup) =>
  rulesInForce(setup)
    .map((rule) => say(...rule))
    .join("\u00a0· ");

/** @param {Setup} setup */
export const rulesLine = (setup) => element("p.note", { id: "rules" }, rulesText(setup));

/** @param {Setup} setup @param {Position} position */
export function board(setup, position) {
  const { standing, mover, winners } = position;
  const across = standing.length > 4 ? Math.ceil(standing.length / 2) : standing.length;
  const seats = namesOf(setup).map((name, seat) =>
    element(
      setup.book.isOut(position, seat) ? "li.out" : "li",
      { "aria-current": winners.length ? winners.includes(seat) : seat === mover },
      box("span", name),
      box("b", whole(standing[seat])),
    ),
  );
  const attributes = { "aria-label": say(`field.${setup.game.standing.name}`) };
  return element(
    `ol.board.across${across}${standing.length > across ? ".two-rows" : ""}`,
    { ...attributes, style: `--share:${100 / across - 3}%` },
    seats,
  );
}

/** Whose turn it is, and in which round. @param {Setup} setup @param {Position} position */
export function moverLine(setup, { mover, rounds, playOff }) {
  if (playOff) return `${say("mover", { name: namesOf(setup)[mover] })}, ${say("play_off")}`;
  const of = setup.rules.rounds;
  const round = rounds ? `, ${say("round", { n: of - rounds + 1, of })}` : "";
  return say("mover", { name: namesOf(setup)[mover] }) + round;
}

/** @param {Setup} setup @param {Position} position */
export function winnersLine(setup, { winners }) {
  const names = winners.map((seat) => namesOf(setup)[seat]);
  return say("wins", { name: listed(names), n: names.length });
}

/** @param {Setup} setup @param {Position} position @param {number} target */
export const targetLine = (setup, { mover }, target) =>
  say(target === mover ? "target.own" : "target.other", { name: namesOf(setup)[target] });

/** "Eva: total 27. Eva loses 3 lives." @param {Setup} setup @param {Turn} turn */
export function turnNews(setup, turn) {
  const [names, n] = [namesOf(setup), turn.total];
  if (setup.solo) return sentences([["total", { n }], setup.book.meaning(n)]);
  return sentences([
    ["turn_total", { name: names[turn.before.mover], n }],
    ...setup.book.news(turn, names),
  ]);
}

/** What the last turn did, until the next one is under way. When the computers have played, it is
 * every turn since a person's. @param {Setup} setup @param {State} state */
export function news(setup, { turns, kept, phase, steal, position }) {
  if (!turns.length || kept.length || phase === "choice" || steal) return [];
  const byPerson = turns.map(({ before }) => !setup.levels[before.mover]);
  const isPersonAwaited =
    phase === "over" ? byPerson.includes(true) : !setup.levels[position.mover];
  const first = isPersonAwaited ? Math.max(0, byPerson.lastIndexOf(true)) : turns.length - 1;
  const lines = turns.slice(first).map((turn) => turnNews(setup, turn));
  if (turns[turns.length - 1].endedEarly) lines[lines.length - 1] += ` ${say("steal.spent")}`;
  return lines;
}
