// The menu, and the choice of a computer to play against.

import { GAMES } from "../games/games.js";
import { cardFor, obviousLines } from "../practice/cards.js";
import { LEVELS, readSetup } from "../rules/setup.js";
import { listed, otherLanguage, say } from "../words/say.js";
import { rulesLine } from "./board.js";
import { box, button, screen } from "./elements.js";
import { cardButton } from "./lesson.js";

/** @typedef {import("../app.js").App} App */

const HELP = {
  advice: { advice: true, coach: false },
  coach: { advice: false, coach: true },
  none: { advice: false, coach: false },
};

/** @param {App} app */
export function languageButton(app) {
  const { code, name } = otherLanguage();
  return button("language", () => app.prefer({ language: code }), name, { lang: code });
}

/** @param {App} app */
export function lessonButton(app) {
  const { setup, game } = app.sheet;
  const open = () => app.open("lesson", { fields: setup.solo ? duelOf(app) : game.setup });
  return button("lesson", open, say("lesson"));
}

/** @param {App} app */
export const opponentButton = (app) =>
  button("opponent", () => app.open("opponent", { fields: duelOf(app) }), say("new.computer"));

/** A game for two under the rules in hand. @param {App} app @returns {Fields} */
const duelOf = (app) => ({ ...app.freshForm(), players: "2", level1: "", name2: "" });

/** A tab for each game and each of its modes.
 * @param {Setup} setup @param {Fields} fields its own @param {(fields: Fields) => void} pick */
export function gameTabs(setup, fields, pick) {
  const tabs = GAMES.flatMap((game) =>
    Object.entries(game.presets).map(([words, preset]) => {
      const isChosen =
        game === setup.game &&
        Object.keys(preset).every((name) => setup.rules[name] === preset[name]);
      const choose = () => isChosen || pick({ ...fields, ...preset, game: game.id });
      return button(words.replace(".", "-"), choose, say(words), { "aria-pressed": isChosen });
    }),
  );
  return box("div.buttons.small", tabs);
}

/** @param {App} app */
function helpSwitch(app) {
  let chosen = app.saved.advice ? "advice" : "none";
  if (app.saved.coach) chosen = "coach";
  const tabs = Object.entries(HELP).map(([name, change]) =>
    button(`help-${name}`, () => app.prefer(change), say(`help.${name}`), {
      "aria-pressed": name === chosen,
    }),
  );
  return [
    box("h2", say("help")),
    box("div.buttons", tabs),
    box("p.note", say(`help.${chosen}.hint`)),
  ];
}

/** What the computer plays at a level, under these rules.
 * @param {Game} game @param {Rules} rules @param {string} level */
export function levelNote(game, rules, level) {
  if (level === "best") return say("level.best.hint");
  const leavesChoice = rules.spite || rules.healing;
  const victims = leavesChoice ? ` ${say(`level.hits.${rules.victim}`)}` : "";
  if (level === "card")
    return say(cardFor(game, rules).exact ? "level.card.hint" : "level.card.other") + victims;
  const [{ faces }] = obviousLines(game.rulebook(rules).turn);
  return say("level.obvious.hint", { faces: listed(faces.map(String)) }) + victims;
}

/** @param {App} app @returns {View} */
export function opponentView(app) {
  const duel = app.passing.fields;
  const setup = readSetup(duel);
  const { game, rules } = setup;
  const levels = LEVELS.map((level) => {
    const fields = { ...duel, level2: level };
    const words = box(
      "span",
      box("b", say(`level.${level}`)),
      box("small", levelNote(game, rules, level)),
    );
    return button(`level-${level}.option`, () => app.start(fields), words);
  });
  const content = [
    gameTabs(setup, duel, (fields) => app.show({ fields })),
    rulesLine(setup),
    levels,
    cardButton(app, duel),
    helpSwitch(app),
  ];
  return { name: "", content: screen(app, say("new.computer"), content) };
}

/** @param {App} app @returns {View} */
export function menuView(app) {
  const { setup, state } = app.sheet;
  const players = String(setup.players.length);
  const singleTurns = () => app.start({ ...app.freshForm(), players: "" });
  const content = [
    box(
      "div.buttons.pairs",
      button("setup.main", () => app.openForm(players), say("new.game")),
      button("games", () => app.open("games"), say("games")),
      opponentButton(app),
      button("drill", () => app.open("drill", { drill: app.trainer.question() }), say("drill")),
      lessonButton(app),
      !setup.solo && [
        button("names", () => app.openAmends(), say("names")),
        button("export", () => app.files.exportLog(null), say("export"), {
          disabled: !state.turns.length,
        }),
        button("solo", singleTurns, say("new.solo")),
      ],
      languageButton(app),
    ),
    helpSwitch(app),
    box("p.note.keys", say("keys")),
  ];
  return { name: "", content: screen(app, say("menu"), content) };
}
