// The page during play: the header and the board, the stage, and the other buttons.

import { GAMES } from "../games/games.js";
import { asArguments } from "../rules/setup.js";
import { otherLanguage, say } from "../words/say.js";
import { board, news, rulesLine } from "./board.js";
import { box, button, element } from "./elements.js";
import { endingView, retryView } from "./ending.js";
import { turnView } from "./turn.js";

/** @typedef {import("../app.js").App} App */

/** @param {App} app */
function presets(app) {
  const { setup, game: played } = app.evening;
  const tabs = GAMES.flatMap((game) =>
    Object.entries(game.presets).map(([words, fields]) => {
      const chosen =
        game === setup.game &&
        Object.keys(fields).every((name) => setup.rules[name] === fields[name]);
      const pick = () => chosen || app.start({ ...played.setup, ...fields, game: game.id });
      return button(words.replace(".", "-"), pick, say(words), { "aria-pressed": chosen });
    }),
  );
  return box("div.buttons", tabs);
}

/** @param {App} app */
function exported({ evening: { setup, state } }) {
  const invented = state.turns.some(
    ({ rolls, stealRolls, total }) =>
      !rolls.length || (setup.book.steal(total) && !stealRolls.length),
  );
  const command = `solve verify ${setup.game.id} ${setup.game.id}.csv ${asArguments(setup)}`;
  return box(
    "p.note",
    `${say("exported")} `,
    box("code", command),
    invented && ` ${say("exported.stand_ins")}`,
  );
}

/** @param {App} app */
function footer(app) {
  const { setup, state } = app.evening;
  const { code, name } = otherLanguage();
  const { advice } = app.saved;
  const begun = state.roll.length > 0 || state.kept.length > 0;
  const buttons = setup.solo
    ? [
        button("restart", () => app.play("n"), say("new.turn"), { disabled: !begun }),
        button("setup.main", () => app.openForm("2"), say("new.first")),
      ]
    : [
        state.phase !== "over" &&
          button(
            "advice",
            () => app.prefer({ advice: !advice }),
            say(advice ? "advice.hide" : "advice.show"),
          ),
        button("setup", () => app.openForm(String(setup.players.length)), say("new.game")),
        button("export", () => app.exportLog(), say("export"), { disabled: !state.turns.length }),
      ];
  return box(
    "footer.stack",
    box(
      "div.buttons",
      buttons,
      button("language", () => app.prefer({ language: code }), name, { lang: code }),
    ),
    app.passing.exported && exported(app),
    box("p.note.keys", say("keys")),
  );
}

/** @param {App} app @returns {View} */
export function tableView(app) {
  const { setup, state, canUndo, games } = app.evening;
  const { retry } = app.passing;
  const stage = retry
    ? retryView(app, retry)
    : state.phase === "over"
      ? endingView(app)
      : turnView(app);
  const latest = !retry && !stage.name.match(/^(keeps|pick)/) && news(setup, state);
  const { blocked, damaged } = app.store;
  const trouble = blocked || (damaged && "damaged");
  const top = box(
    "div.top.stack",
    box(
      "header.row",
      box("h1", say(setup.solo ? "title" : setup.game.id)),
      button("undo", () => app.undo(), say("undo"), { disabled: !canUndo, "data-steady": "undo" }),
    ),
    trouble && element("p.warning", { id: "storage" }, say(`storage.${trouble}`)),
    setup.solo && presets(app),
    box(
      "div.row",
      rulesLine(setup),
      setup.solo && button("change.quiet", () => app.openForm(""), say("new.rules")),
    ),
    !setup.solo && board(setup, retry?.mistake.position ?? state.position),
    latest && element(setup.solo ? "p.result" : "p.news", { id: "news" }, latest),
  );
  const progress = [games.length, state.turns.length, state.rolls.length, state.stealRolls.length];
  return {
    name: `${progress} ${state.phase} ${stage.name}`,
    content: box("div.table", top, box("main.stage.stack", stage.content), footer(app)),
  };
}
