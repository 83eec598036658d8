// The list of games with its tally, and the export of one.

import { tally } from "../record/evening.js";
import { verifyCommand } from "../record/log.js";
import { listed, say, whole } from "../words/say.js";
import { namesOf, winnersLine } from "./board.js";
import { box, button, element, screen } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app @param {import("../record/score-sheet.js").ScoreSheet} sheet @param {number} n from 1 */
function gameCard(app, { game, setup, state }, n) {
  const names = namesOf(setup);
  const standing = names.map(
    (name, seat) => `${name}\u00a0${whole(state.position.standing[seat])}`,
  );
  const isOver = state.phase === "over";
  const unplayed = { disabled: !state.turns.length };
  return element(
    "li.card.stack",
    { "aria-current": game === app.sheet.game },
    box(
      "h3",
      `${n}. ${say(setup.game.id)}: `,
      isOver ? winnersLine(setup, state.position) : say("games.open"),
    ),
    box("p.note", standing.join(" · ")),
    box(
      "div.buttons.small",
      button(`resume${n}`, () => app.resume(game), say(isOver ? "games.view" : "games.resume")),
      button(`review${n}`, () => app.open("review", game), say("games.review"), unplayed),
      button(`export${n}`, () => app.exportLog(game), say("games.export"), unplayed),
      button(`delete${n}.danger`, () => app.remove(game, listed(names)), say("delete.yes")),
    ),
  );
}

/** @param {App} app @returns {View} */
export function gamesView(app) {
  const sheets = app.evening.sheets.filter(({ setup }) => !setup.solo);
  const rows = tally(sheets, namesOf).map(({ name, won, played }) =>
    box("li.row", box("span", name), box("b", say("games.won", { won, played }))),
  );
  const cards = sheets.map((sheet, n) => gameCard(app, sheet, n + 1));
  const content = [
    rows.length > 0 && [box("h2", say("games.tally")), element("ol.result", { id: "tally" }, rows)],
    cards.length ? box("ol.stack", cards.reverse()) : box("p.note", say("games.none")),
  ];
  return {
    name: `${cards.length}`,
    content: screen(say("games"), () => app.open("table"), content),
  };
}

/** @param {App} app @returns {View} */
export function exportView(app) {
  const { setup, state } = app.shown;
  const { viewed, exported } = app.passing;
  const { file, copied } = exported ?? { file: "", copied: "" };
  const invented = state.turns.some(
    ({ rolls, stealRolls, total, unrolled }) =>
      !rolls.length || unrolled || (setup.book.steal(total) && !stealRolls.length),
  );
  const content = [
    box("p", say("exported")),
    box("code.card", verifyCommand(setup, file)),
    button("copy.main", () => app.copyCommand(file), say("copy")),
    copied && element("p", { id: "news" }, say(`copy.${copied}`)),
    invented && box("p.note", say("exported.stand_ins")),
    setup.players.length > 2 && box("p.note", say("exported.estimates")),
    button("download", () => app.exportLog(viewed, false), say("exported.download")),
  ];
  return {
    name: "",
    content: screen(say("export"), () => app.open(viewed ? "games" : "table"), content),
  };
}
