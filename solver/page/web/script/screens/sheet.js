// The list of a game's turns, and what is said while one of them is corrected.

import { say, whole } from "../words/say.js";
import { namesOf, sentences } from "./board.js";
import { box, button, dice, element, screen } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app @param {Turn} turn @param {number} number from 0 */
function turnRow(app, turn, number) {
  const { setup, correcting } = app.sheet;
  const names = namesOf(setup);
  const { before, after, total, rolls } = turn;
  const cells = after.standing.map((n, seat) =>
    box(n === before.standing[seat] ? "span" : "b", whole(n)),
  );
  const content = [
    box(
      "span.row",
      box("b", `${number + 1}. ${say("turn_total", { name: names[before.mover], n: total })}`),
      rolls.length > 0 && dice(rolls.flatMap(({ keep }) => keep)),
    ),
    box("small", sentences(setup.book.news(turn, names))),
    box("span.columns", cells),
  ];
  return box(
    "li",
    button(`turn${number}.turn`, () => app.correct(number), content, { disabled: !!correcting }),
  );
}

/** @param {App} app @returns {View} */
export function sheetView(app) {
  const { setup, state, correcting } = app.sheet;
  const heads = namesOf(setup).map((name, seat) =>
    box("span", box("small", name), box("b", whole(setup.start.standing[seat]))),
  );
  let note = state.turns.length ? "sheet.hint" : "sheet.empty";
  if (correcting) note = "sheet.busy";
  const content = [
    box("p.note", say(note)),
    box(heads.length > 4 ? "div.columns.heads.upright" : "div.columns.heads", heads),
    box(
      "ol.turns",
      state.turns.map((turn, number) => turnRow(app, turn, number)),
    ),
  ];
  return { name: "", content: screen(say("sheet.title"), () => app.open("table"), content) };
}

/** @param {App} app */
export function correctionNotice(app) {
  const { setup, state, game } = app.sheet;
  if (!game.correction) return null;
  const { turn, waiting, kept, unfit, finished, was } = game.correction;
  const names = namesOf(setup);
  /** @type {Phrase[]} */
  const phrases = [];
  if (finished) phrases.push(["fix.done", { n: turn + 1 }], ["fix.kept", { n: kept }]);
  else {
    const name = names[state.position.mover];
    phrases.push(
      state.turns.length > turn ? ["fix.missing", { name }] : ["fix.enter", { n: turn + 1 }],
    );
    if (waiting.length) phrases.push(["fix.waiting", { n: waiting.length }]);
  }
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
    box("div", box("p", sentences(phrases)), box("ul", lost)),
    was &&
      button(
        "unfix.quiet",
        () => app.cancelCorrection(),
        say(finished ? "fix.back" : "fix.cancel"),
      ),
    finished && button("fixed.quiet", () => app.acceptCorrection(), say("fix.ok")),
  );
}
