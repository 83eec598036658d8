// Where the game stands: the rules in force, the lives or scores, and what has just happened.

import { rulesInForce } from "../rules/setup.js";
import { say, whole } from "../words/say.js";
import { box, element } from "./elements.js";

/** @param {Setup} setup */
export const namesOf = ({ players }) =>
  players.map((name) => (typeof name === "number" ? say("player", { n: name }) : name));

/** @param {Phrase[]} phrases */
const sentences = (phrases) => phrases.map((phrase) => say(...phrase)).join(" ");

/** @param {Setup} setup */
export const rulesLine = (setup) =>
  element(
    "p.note",
    { id: "rules" },
    rulesInForce(setup)
      .map((rule) => say(...rule))
      .join("\u00a0· "),
  );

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
  return element("ol.board", { ...attributes, style: `--share:${100 / across - 3}%` }, seats);
}

/** Whose turn it is, and in which round. @param {Setup} setup @param {Position} position */
export function moverLine(setup, { mover, rounds, playOff }) {
  if (playOff) return `${say("mover", { name: namesOf(setup)[mover] })}, ${say("play_off")}`;
  const of = setup.start.rounds;
  const round = rounds ? `, ${say("round", { n: of - rounds + 1, of })}` : "";
  return say("mover", { name: namesOf(setup)[mover] }) + round;
}

/** What the last turn did, until the next one is under way. @param {Setup} setup @param {State} state */
export function news(setup, state) {
  const turn = state.turns.at(-1);
  if (!turn || state.kept.length || state.phase === "choice" || state.steal) return "";
  const [names, n] = [namesOf(setup), turn.total];
  if (setup.solo) return sentences([["total", { n }], setup.book.meaning(n)]);
  return sentences([
    ["turn_total", { name: names[turn.before.mover], n }],
    ...setup.book.news(turn, names),
  ]);
}
