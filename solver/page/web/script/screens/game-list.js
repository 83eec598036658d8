// The list of games with its tally, and the file that holds them all.

import { eveningOf, tally } from "../record/game-list.js";
import { dayOf, listed, say, timeOf, whole } from "../words/say.js";
import { namesOf, rulesText, winnersLine } from "./board.js";
import { box, button, element, screen } from "./elements.js";

/** @typedef {import("../app.js").App} App */
/** @typedef {import("../record/score-sheet.js").ScoreSheet} ScoreSheet */

/** @param {App} app @param {ScoreSheet} sheet @param {number} n from 1 */
function gameCard(app, sheet, n) {
  const { game } = sheet;
  const { setup, state } = sheet.counted;
  const names = namesOf(setup);
  const standing = names.map(
    (name, seat) => `${name}\u00a0${whole(state.position.standing[seat])}`,
  );
  const isOver = state.phase === "over";
  const title = `${n}. ${say(setup.game.id)}`;
  const when = game.started ? timeOf(game.started) : say("games.undated");
  const remarks = [...setup.book.highlights(state.turns), sheet.correcting && "games.correcting"];
  const remove = () => app.remove(game, { title, when, names: listed(names) });
  const unplayed = { disabled: !state.turns.length };
  return element(
    "li.card.stack",
    { "aria-current": game === app.sheet.game },
    box("h3", `${title}: `, isOver ? winnersLine(setup, state.position) : say("games.open")),
    box(
      "div",
      box("p", standing.join(" · ")),
      box("p.note", [when, ...remarks.flatMap((words) => (words ? say(words) : []))].join(" · ")),
      box("p.note", rulesText(setup)),
    ),
    box(
      "div.buttons.small",
      button(`resume${n}`, () => app.resume(game), say(isOver ? "games.view" : "games.resume")),
      button(
        `review${n}`,
        () => app.open("review", { viewed: game }),
        say("games.review"),
        unplayed,
      ),
      button(`export${n}`, () => app.files.exportLog(game), say("games.export"), unplayed),
      button(`delete${n}.danger`, remove, say("delete.yes")),
    ),
  );
}

/** @param {App} app @param {number[]} evenings latest first @param {number | null} chosen */
function eveningChoice(app, evenings, chosen) {
  const change = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    app.show({ evening: target.value ? Number(target.value) : null });
  const options = evenings.map((day) =>
    element(
      "option",
      { value: day, selected: day === chosen },
      day ? dayOf(day) : say("games.undated"),
    ),
  );
  const all = element("option", { value: "" }, say("games.evenings"));
  return box(
    "label.stack",
    box("small", say("games.evening")),
    element("select", { id: "evening", change }, all, options),
  );
}

/** @param {App} app @param {boolean} hasGames */
function backup(app, hasGames) {
  const { restored } = app.passing;
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) =>
    target.files?.[0] && app.files.openAll(target.files[0]);
  const input = element("input", { id: "file", type: "file", hidden: true, change });
  const isRefused = restored?.[0] !== "backup.opened";
  return [
    box("p.note", say("backup.why")),
    box(
      "div.buttons.small",
      button("save-all", () => app.files.saveAll(), say("backup.save"), { disabled: !hasGames }),
      button("open-all", () => input.click(), say("backup.open")),
    ),
    input,
    restored && element(isRefused ? "p.warning" : "p.news", { id: "news" }, say(...restored)),
  ];
}

/** @param {App} app @returns {View} */
export function gamesView(app) {
  const all = app.gameList.sheets.filter(({ setup }) => !setup.solo);
  const evenings = [...new Set(all.map(({ game }) => eveningOf(game)))].reverse();
  const chosen = evenings.find((day) => day === app.passing.evening) ?? null;
  const sheets = all.filter(({ game }) => chosen === null || eveningOf(game) === chosen);
  const rows = tally(
    sheets.map((sheet) => sheet.counted),
    namesOf,
  ).map(({ name, won, played }) =>
    box("li.row", box("span", name), box("b", say("games.won", { won, played }))),
  );
  const cards = sheets.map((sheet) => gameCard(app, sheet, all.indexOf(sheet) + 1));
  const content = [
    backup(app, all.length > 0),
    evenings.length > 1 && eveningChoice(app, evenings, chosen),
    rows.length > 0 && [box("h2", say("games.tally")), element("ol.result", { id: "tally" }, rows)],
    cards.length ? box("ol.stack", cards.reverse()) : box("p.note", say("games.none")),
  ];
  return { name: "", content: screen(app, say("games"), content) };
}
