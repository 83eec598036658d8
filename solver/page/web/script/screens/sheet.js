// The list of a game's turns, and what is said while one of them is corrected.

import { THE_START } from "../record/correction.js";
import { say, whole } from "../words/say.js";
import { namesOf, sentences, turnNews } from "./board.js";
import { box, button, dice, element, screen } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** @param {Turn} turn */
const keptDice = ({ rolls }) => rolls.length > 0 && dice(rolls.flatMap(({ keep }) => keep));

/** @param {Setup} setup @param {Turn} turn @param {number} number from 0 */
function turnRow(setup, turn, number) {
  const names = namesOf(setup);
  const { before, after, total } = turn;
  const cells = after.standing.map((n, seat) =>
    box(n === before.standing[seat] ? "span" : "b", whole(n)),
  );
  const title = `${number + 1}. ${say("turn_total", { name: names[before.mover], n: total })}`;
  return [
    box("span.row", box("b", title), keptDice(turn)),
    box("small", sentences(setup.book.news(turn, names))),
    box("span.columns", cells),
  ];
}

/** @param {App} app @returns {View} */
export function sheetView(app) {
  const { isBusy } = app.sheet;
  const { setup, state } = app.sheet.counted;
  const heads = namesOf(setup).map((name) => box("span", box("small", name)));
  const start = [
    box("b", say("sheet.start")),
    box(
      "span.columns",
      setup.start.standing.map((n) => box("b", whole(n))),
    ),
  ];
  const rows = state.turns.map((turn, number) =>
    button(`turn${number}.turn`, () => app.correct(number), turnRow(setup, turn, number), {
      disabled: isBusy,
    }),
  );
  let note = state.turns.length ? "sheet.hint" : "sheet.empty";
  if (isBusy) note = "sheet.busy";
  const content = [
    box(
      "ol.turns",
      [button("the-start.turn", () => app.openAmends(), start, { disabled: isBusy }), ...rows].map(
        (row) => box("li", row),
      ),
    ),
    element("p.note", { "data-latest": true }, say(note)),
  ];
  const columns = box(heads.length > 4 ? "div.columns.heads.upright" : "div.columns.heads", heads);
  return { name: "", content: screen(app, say("sheet.title"), content, columns) };
}

/** What a correction needs next, or that it is done. @param {App} app @param {Correction} correction */
function progressOf({ sheet }, { turn, waiting, kept, finished, settled }) {
  const { setup, state, states } = sheet;
  /** @type {Phrase} */
  const done = turn === THE_START ? ["fix.start_done"] : ["fix.done", { n: turn + 1 }];
  if (finished) return sentences([done, ["fix.kept", { n: kept }]]);
  const gaps = { n: state.turns.length + 1, name: namesOf(setup)[state.position.mover] };
  let needed = states[settled]?.steal ? "fix.steal" : "fix.missing";
  if (state.turns.length === turn) needed = "fix.enter";
  return `${say(needed, gaps)} ${waiting.length ? say("fix.waiting", { n: waiting.length }) : ""}`;
}

/** The turn as it stood, while it is entered anew. @param {App} app */
function oldEntry({ sheet }) {
  const { setup, state } = sheet.counted;
  const number = sheet.state.turns.length;
  const turn = sheet.correcting?.turn === number && state.turns[number];
  return (
    turn &&
    element("p.whole", { id: "was" }, `${say("fix.was")} ${turnNews(setup, turn)} `, keptDice(turn))
  );
}

/** @param {App} app */
export function correctionNotice(app) {
  const { setup, game } = app.sheet;
  if (!game.correction) return null;
  const { unfit, finished, was } = game.correction;
  const names = namesOf(setup);
  const lost = unfit.map(({ number, seat, total, reason }) => {
    const gaps = {
      n: number + 1,
      name: names[seat],
      total: total || "–",
      why: say(`fix.${reason}`),
    };
    return box("li", say("fix.unfit", gaps));
  });
  return element(
    "section.notice",
    { id: "correction" },
    box("p", progressOf(app, game.correction)),
    was &&
      button(
        "unfix.quiet",
        () => app.cancelCorrection(),
        say(finished ? "fix.back" : "fix.cancel"),
      ),
    finished && button("fixed.quiet", () => app.acceptCorrection(), say("fix.ok")),
    oldEntry(app),
    box("ul.whole", lost),
  );
}
