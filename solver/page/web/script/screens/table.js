// The page during play: the header and the board, and under them the stage.

import { GAMES } from "../games/games.js";
import { say } from "../words/say.js";
import { board, news, rulesLine } from "./board.js";
import { box, button, dice, element } from "./elements.js";
import { endingView, retryView } from "./review.js";
import { correctionNotice } from "./sheet.js";
import { turnView } from "./turn.js";

/** @typedef {import("../app.js").App} App */

/** Above single turns: the ways into a game, and a tab for each game. @param {App} app */
function welcome(app) {
  const { setup, game: played } = app.sheet;
  const tabs = GAMES.flatMap((game) =>
    Object.entries(game.presets).map(([words, fields]) => {
      const chosen =
        game === setup.game &&
        Object.keys(fields).every((name) => setup.rules[name] === fields[name]);
      const pick = () => chosen || app.start({ ...played.setup, ...fields, game: game.id });
      return button(words.replace(".", "-"), pick, say(words), { "aria-pressed": chosen });
    }),
  );
  return [
    box(
      "div.buttons",
      button("setup.main", () => app.openForm("2"), say("new.first")),
      button("opponent", () => app.open("opponent"), say("new.computer")),
    ),
    box("div.buttons.small", tabs),
    box(
      "div.row",
      rulesLine(setup),
      button("change.quiet", () => app.openForm(""), say("new.rules")),
    ),
  ];
}

/** @param {App} app */
function toolbar(app) {
  const { setup, state, canUndo, canRedo } = app.sheet;
  const begun = state.roll.length > 0 || state.kept.length > 0;
  return box(
    "nav.buttons.small",
    button("menu", () => app.open("menu"), say("menu")),
    setup.solo
      ? button("restart", () => app.play("n"), say("new.turn"), { disabled: !begun })
      : button("sheet", () => app.open("sheet"), say("sheet")),
    button("undo", () => app.undo(), say("undo"), { disabled: !canUndo, "data-steady": "undo" }),
    button("redo", () => app.redo(), say("redo"), { disabled: !canRedo, "data-steady": "undo" }),
  );
}

/** @param {App} app @returns {View} */
function stageView(app) {
  if (app.passing.retry) return retryView(app, app.passing.retry);
  return app.sheet.state.phase === "over" ? endingView(app) : turnView(app);
}

/** What the last turn did, with the roll that ended its steal. @param {App} app */
function latest({ sheet: { setup, state } }) {
  const words = news(setup, state);
  const roll = state.turns.at(-1)?.stealRolls.at(-1)?.roll;
  return (
    words &&
    element(
      setup.solo ? "p.result" : "p.news",
      { id: "news" },
      words,
      roll && [` ${say("steal.last")} `, dice(roll)],
    )
  );
}

/** @param {App} app @returns {View} */
export function tableView(app) {
  const { setup, state } = app.sheet;
  const { retry } = app.passing;
  const stage = stageView(app);
  const { blocked, damaged } = app.store;
  const trouble = blocked || (damaged && "damaged");
  const top = box(
    "div.top.stack",
    box("h1.unseen", say(setup.solo ? "title" : setup.game.id)),
    toolbar(app),
    trouble && element("p.warning", { id: "storage" }, say(`storage.${trouble}`)),
    setup.solo
      ? welcome(app)
      : [board(setup, retry?.mistake.position ?? state.position), rulesLine(setup)],
    correctionNotice(app),
    !retry && !stage.name.match(/^(keeps|pick|coach)/) && latest(app),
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
