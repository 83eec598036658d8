// What stands above the stage: whose turn it is, what is asked, and how the turn has gone so far.

import { ascending } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { drawing } from "../rules/referee.js";
import { say } from "../words/say.js";
import { moverLine, namesOf } from "./board.js";
import { box, button, prompt } from "./elements.js";
import { aside } from "./options.js";
import { stealLines } from "./steal.js";

/** @typedef {import("../app.js").App} App */

/** Before a play-off, a button for each player who may have won the draw. @param {App} app */
function draw(app) {
  const { setup, state } = app.sheet;
  const seats = ascending([...drawing(setup.book, state)]);
  if (!seats.length) return null;
  if (seats.some((seat) => setup.levels[seat])) return box("p.note", say("play_off.random"));
  const buttons = seats.map((seat) => {
    const [move, pressed] = [spell("draw", seat), seat === state.position.mover];
    const pick = () => pressed || app.play(move);
    return button(move, pick, namesOf(setup)[seat], { "aria-pressed": pressed });
  });
  return box("div.stack", box("p.note", say("play_off.draw")), box("div.buttons", buttons));
}

/** @param {App} app @param {string} question */
export function heading(app, question) {
  const { setup, state } = app.sheet;
  const { steal, position, kept } = state;
  if (setup.solo) return [prompt(question), aside(setup.book, kept)];
  if (!steal)
    return [prompt(moverLine(setup, position), question), draw(app) ?? aside(setup.book, kept)];
  // The question comes last, so that with large type it is still in view above the pad.
  const title = say("steal", { name: namesOf(setup)[position.mover], n: steal.number });
  return [stealLines(setup, state, steal), prompt(title, question)];
}
