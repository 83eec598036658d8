// Which screen is shown.

import { say } from "../words/say.js";
import { drillView } from "./drill.js";
import { box, button, element } from "./elements.js";
import { exportView } from "./export.js";
import { formView } from "./form.js";
import { gamesView } from "./game-list.js";
import { cardView, lessonView } from "./lesson.js";
import { menuView, opponentView } from "./menu.js";
import { reviewView } from "./review.js";
import { sheetView } from "./sheet.js";
import { tableView } from "./table.js";

/** @typedef {import("../app.js").App} App */

const SCREENS = {
  table: tableView,
  menu: menuView,
  opponent: opponentView,
  lesson: lessonView,
  card: cardView,
  sheet: sheetView,
  games: gamesView,
  review: reviewView,
  export: exportView,
  drill: drillView,
};

/** @param {App} app @param {NonNullable<Passing["question"]>} question @returns {View} */
function questionView(app, { words, gaps, yes }) {
  const content = box(
    "main.card.stack",
    element("h1", { id: "prompt", tabindex: -1 }, say(`${words}.question`, gaps)),
    button("no.main", () => app.back(), say(`${words}.no`)),
    button("yes.danger", yes, say(`${words}.yes`)),
  );
  return { name: "question", content };
}

/** A view's name starts with that of its screen. @param {App} app @returns {View} */
export function pageView(app) {
  const { question, screen } = app.passing;
  if (question) return questionView(app, question);
  if (app.saved.draft) return formView(app, app.saved.draft);
  const { name, content } = SCREENS[screen](app);
  return { name: `${screen} ${name}`, content };
}
