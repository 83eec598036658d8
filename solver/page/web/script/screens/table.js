// The page during play: the header and the board, and under them the stage.

import { UNSEEN } from "../rules/dice.js";
import { spell } from "../rules/moves.js";
import { say } from "../words/say.js";
import { board, news, rulesLine } from "./board.js";
import { box, button, dice, element } from "./elements.js";
import { gameTabs, lessonButton, opponentButton } from "./menu.js";
import { endingView, retryView } from "./review.js";
import { correctionNotice } from "./sheet.js";
import { turnView } from "./turn.js";

/** @typedef {import("../app.js").App} App */

/** Above single turns: the ways into a game, and a tab for each game. @param {App} app */
function welcome(app) {
  const { setup, game, state } = app.sheet;
  const isTurnBegun = state.kept.length > 0 || state.roll.length === state.hand;
  return [
    box(
      "div.buttons",
      button("setup.main", () => app.openForm("2"), say("new.first")),
      opponentButton(app),
    ),
    gameTabs(setup, game.setup, (fields) => app.start(fields)),
    box(
      "div.row",
      rulesLine(setup),
      button("change.quiet", () => app.openForm(""), say("new.rules")),
    ),
    !isTurnBegun && lessonButton(app),
  ];
}

/** Skip ahead takes the place of Redo, which is then idle: a second tap on it can hit nothing.
 * @param {App} app */
function toolbar(app) {
  const { setup, state, canUndo, canRedo } = app.sheet;
  const begun = state.roll.length > 0 || state.kept.length > 0;
  return box(
    "nav.buttons.small",
    button("menu", () => app.open("menu"), say("menu")),
    setup.solo
      ? button("restart", () => app.play(spell("restart")), say("new.turn"), { disabled: !begun })
      : button("sheet", () => app.open("sheet"), say("sheet")),
    button("undo", () => app.undo(), say("undo"), { disabled: !canUndo, "data-steady": true }),
    app.computer.isDue
      ? button("skip.main", () => app.computer.skip(), say("computer.skip"))
      : button("redo", () => app.redo(), say("redo"), { disabled: !canRedo, "data-steady": true }),
  );
}

/** @param {App} app @returns {View} */
function stageView(app) {
  if (app.passing.retry) return retryView(app, app.passing.retry);
  return app.sheet.state.phase === "over" ? endingView(app) : turnView(app);
}

/** What the latest turns did, with the roll that ended the last steal. @param {App} app */
function latest({ sheet: { setup, state } }) {
  const lines = news(setup, state).map((line) => box("p", line, " "));
  if (!lines.length) return null;
  if (lines.length > 1) return element("div.news.several", { id: "news" }, lines);
  const roll = state.turns.at(-1)?.stealRolls.at(-1)?.roll;
  if (roll && !roll.includes(UNSEEN)) lines[0].append(`${say("steal.last")} `, dice(roll));
  return element(setup.solo ? "div.result" : "div.news", { id: "news" }, lines);
}

/** @param {App} app @returns {View} */
export function tableView(app) {
  const { setup, state, correcting } = app.sheet;
  const { retry } = app.passing;
  const isKeeping = state.hand > 0 && state.roll.length === state.hand;
  const stage = stageView(app);
  const { blocked, damaged } = app.store;
  const trouble = blocked || (damaged && "damaged");
  const top = box(
    "div.top.stack",
    box("h1.unseen", say(setup.solo ? "title" : setup.game.id)),
    box(
      "div.bar.stack",
      toolbar(app),
      !setup.solo && board(setup, retry?.mistake.position ?? state.position),
    ),
    trouble && element("p.warning", { id: "storage" }, say(`storage.${trouble}`)),
    setup.solo ? welcome(app) : rulesLine(setup),
    correctionNotice(app),
    !retry && !isKeeping && !correcting && latest(app),
  );
  const progress = [
    app.saved.current,
    state.turns.length,
    state.rolls.length,
    state.stealRolls.length,
  ];
  return {
    name: `${progress} ${state.phase} ${stage.name}`,
    content: box("div.table", top, box("main.stage.stack", stage.content)),
  };
}
