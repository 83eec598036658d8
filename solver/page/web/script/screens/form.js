// The set-up form: the game, the players and the rules.

import { GAMES } from "../games/games.js";
import { span } from "../rules/dice.js";
import { partField, rowNumbers, withoutRow } from "../rules/rows.js";
import {
  FieldError,
  gameOf,
  LEVELS,
  MOST_PLAYERS,
  offered,
  readRow,
  readRules,
  usual,
  usualStanding,
} from "../rules/setup.js";
import { say } from "../words/say.js";
import { namesInForm } from "./board.js";
import { box, button, element, nodes } from "./elements.js";
import { languageButton, levelNote } from "./menu.js";

/** @typedef {import("../app.js").App} App */

/** A field's name in an error. Those of a player, or of a row of a rule, hold the row's number.
 * @param {string} name */
function described(name) {
  const [, kind, row, part] = /^(\D+)(\d*)_?(\D*)$/.exec(name) ?? [];
  if (part) return `${say(`field.${kind}.row`, { n: row })} – ${say(`field.${kind}.${part}`)}`;
  const parts = [row && say("player", { n: row }), kind !== "name" && say(`field.${kind}`)];
  return parts.filter(Boolean).join(" – ");
}

/** While a field is typed in, the names and numbers that depend on it follow. @param {App} app */
function refresh(app) {
  const [fresh] = nodes(formView(app, app.saved.draft ?? {}).content);
  for (const part of /** @type {Element} */ (fresh).querySelectorAll("[data-follows]")) {
    const shown = document.getElementById(part.id);
    if (part instanceof HTMLInputElement) shown?.setAttribute("placeholder", part.placeholder);
    else shown?.replaceWith(part);
  }
}

/** Makers of controls that write to the draft. @param {App} app @param {Fields} draft */
function controls(app, draft) {
  const { problem } = app.passing;
  /** @param {string} name */
  const marked = (name) => ({
    "aria-invalid": problem?.field === name,
    "aria-describedby": problem?.field === name && "problem",
  });
  /** @param {string} name */
  const shared = (name) => ({ id: name, "data-follows": true, ...marked(name) });
  /** @param {string} name */
  const error = (name) =>
    problem?.field === name &&
    element(
      "p.warning.field.wide",
      { id: "problem", role: "alert" },
      say(problem.phrase[0], { ...problem.phrase[1], field: described(name) }),
    );
  /** @typedef {{target: HTMLInputElement}} Changed */

  return {
    error,
    marked,
    /** @param {string} name @param {string} label @param {Record<string, unknown>} attributes */
    text(name, label, attributes, kind = "field") {
      const input = (/** @type {Changed} */ { target }) => {
        app.type(name, target.value);
        refresh(app);
      };
      const typed = { ...shared(name), value: draft[name] ?? "", enterkeyhint: "next", input };
      return box(
        `label.${kind}`,
        box("small", label),
        element("input", { ...typed, ...attributes }),
      );
    },
    /** @param {string} name @param {[value: string, label: string][]} choices */
    select(name, choices, kind = "field", label = say(`field.${name}`)) {
      const change = (/** @type {Changed} */ { target }) => app.choose(name, target.value);
      const options = choices.map(([value, label]) =>
        element("option", { value, selected: value === draft[name] }, label),
      );
      return box(
        `label.${kind}`,
        box("small", label),
        element("select", { ...shared(name), change }, options),
      );
    },
    /** @param {string} name */
    toggle(name) {
      const change = () => app.choose(name, draft[name] ? "" : "on");
      const input = element("input", {
        id: name,
        type: "checkbox",
        checked: !!draft[name],
        change,
      });
      return box(
        "label.switch",
        input,
        box("span", say(`field.${name}`), box("small", say(`hint.${name}`))),
      );
    },
  };
}

/** @typedef {ReturnType<typeof controls>} Controls */

/** @param {Controls} make @param {number} row @param {string} name as it will be shown */
const nameField = (make, row, name) =>
  make.text(
    `name${row}`,
    say("player", { n: row }),
    { maxlength: 24, autocapitalize: "words", placeholder: name },
    "field.name",
  );

/** @param {Fields} draft @returns {[string, string][]} */
const seatChoices = (draft) => namesInForm(draft).map((name, n) => [String(n + 1), name]);

/** What an empty field will count as; a dash while that is mistyped. @param {Fields} draft @param {Rules} rules */
function startShown(draft, rules) {
  try {
    return usualStanding(draft, rules);
  } catch (error) {
    if (!(error instanceof FieldError)) throw error;
    return "–";
  }
}

/** One player's lives or score at the start.
 * @param {Controls} make @param {Fields} draft @param {Rules} rules @param {number} row */
function standingField(make, draft, rules, row) {
  const { name, range } = gameOf(draft).standing;
  // An iPhone's number keys have no minus.
  const inputmode = range(rules)[0] < 0 ? "text" : "numeric";
  const attributes = { inputmode, placeholder: startShown(draft, rules) };
  return make.text(name + row, say(`field.${name}`), attributes, "field.narrow");
}

/** Everyone's at once, in a game that has such a field.
 * @param {Controls} make @param {Fields} draft @param {Rules} rules */
function sharedStanding(make, draft, rules) {
  const { name, usual, shared } = gameOf(draft).standing;
  const attributes = { inputmode: "numeric", placeholder: usual(rules) };
  return shared && make.text(name, say(`field.${name}.each`), attributes);
}

/** @param {Controls} make @param {Fields} draft @param {Rules} rules */
function playerFields(make, draft, rules) {
  const game = gameOf(draft);
  const kind = game.standing.name;
  const names = namesInForm(draft);
  /** @type {[string, string][]} */
  const counts = span(2, MOST_PLAYERS).map((n) => [String(n), String(n)]);
  /** @type {[string, string][]} */
  const levels = LEVELS.map((level) => [level, `${say("computer")}: ${say(`level.${level}`)}`]);
  const rows = names.map((name, n) => {
    const row = n + 1;
    const level = draft[`level${row}`];
    return box(
      "div.fields",
      nameField(make, row, name),
      standingField(make, draft, rules, row),
      make.select(
        `level${row}`,
        [["", say("level.person")], ...levels],
        "field.level",
        say("field.level"),
      ),
      LEVELS.includes(level) &&
        box("p.note.field.wide", `${say(`level.${level}`)}: ${levelNote(game, rules, level)}`),
      [`name${row}`, kind + row, `level${row}`].map(make.error),
    );
  });
  return [
    box(
      "div.fields",
      make.select("players", [["", say("form.solo")], ...counts]),
      names.length > 0 && [
        sharedStanding(make, draft, rules),
        make.select("first", seatChoices(draft)),
      ],
      ["players", kind, "first"].map(make.error),
    ),
    rows,
  ];
}

/** The round in which a game is joined. @param {Controls} make @param {Fields} draft @param {Rules} rules */
function roundFields(make, draft, rules) {
  const names = namesInForm(draft);
  const first = Number(draft.first || 1) - 1;
  const order = [...names.slice(first), ...names.slice(0, first)];
  const done = draft.next ? (Number(draft.next) - 1 - first + names.length) % names.length : 0;
  const played = done > 0 ? say("form.played", { names: order.slice(0, done).join(", ") }) : "";
  return box(
    "div.fields",
    make.select("next", [["", say("form.next.first")], ...seatChoices(draft)]),
    make.text("left", say("field.left"), { inputmode: "numeric", placeholder: rules.rounds }),
    element("p.note.field.wide", { id: "played", "data-follows": true }, played),
    ["next", "left"].map(make.error),
  );
}

/** @param {Controls} make @param {RuleOption} option @param {Rules} rules */
function ruleField(make, option, rules) {
  const { name, choices, range } = option;
  if (choices)
    return make.select(
      name,
      choices.map((one) => [one, say(`rule.${name}.${one}`)]),
      "field.wide",
    );
  if (!range) return make.toggle(name);
  return make.text(name, say(`field.${name}`), {
    inputmode: "numeric",
    placeholder: usual(option, rules) ?? "–",
  });
}

/** @param {App} app @param {Controls} make @param {Fields} draft @param {string} option
 * @param {Rows} rows @param {number} row */
function rowCard(app, make, draft, option, rows, row) {
  const values = readRow(draft, option, row, rows.parts, true);
  const parts = rows.parts.filter((part) => offered(part, values, false));
  const fields = parts.map((part) => {
    const [name, words] = [partField(option, row, part.name), `field.${option}.${part.name}`];
    if (!part.choices) {
      const attributes = { inputmode: "numeric", placeholder: usual(part, values) ?? "" };
      return make.text(name, say(words), attributes, `field.part-${part.name}`);
    }
    /** @type {[string, string][]} */
    const choices = part.choices.map((one) => [one, say(`${words}.${one}`)]);
    return make.select(name, choices, `field.part-${part.name}`, say(words));
  });
  const title = say(`field.${option}.row`, { n: row });
  // The saved draft has what was typed since this was drawn.
  const remove = () => app.prefer({ draft: withoutRow(app.saved.draft ?? {}, option, rows, row) });
  return element(
    "div.card.fields.field.wide.listed",
    { role: "group", "aria-label": title },
    box(
      "div.row",
      box("h3", title),
      button(`remove-${option}${row}.quiet`, remove, say("form.remove"), { "data-once": true }),
    ),
    fields,
    parts.map(({ name }) => make.error(partField(option, row, name))),
  );
}

/** An option that is a list: a card for each row, and a button that adds one.
 * @param {App} app @param {Controls} make @param {Fields} draft @param {string} name @param {Rows} rows */
function rowFields(app, make, draft, name, rows) {
  const numbers = rowNumbers(draft, name, rows);
  const add = () => app.choose(name, String(numbers.length + 1));
  const attributes = { ...make.marked(name), disabled: numbers.length === rows.most };
  return [
    numbers.map((row) => rowCard(app, make, draft, name, rows, row)),
    box(
      "div.field.wide",
      button(name, add, say(`form.add.${name}`), attributes),
      box("small", say(`hint.${name}`)),
    ),
  ];
}

/** @param {App} app @param {Fields} draft @returns {View} */
function setupFields(app, draft) {
  const [game, rules, make] = [gameOf(draft), readRules(draft, true), controls(app, draft)];
  const options = game.options.filter((option) => offered(option, rules, !draft.players));
  const tabs = GAMES.map(({ id }) =>
    button(id, () => app.choose("game", id), say(id), { "aria-pressed": id === game.id }),
  );
  const content = [
    box("div.buttons", tabs),
    box("h2", say("form.players")),
    playerFields(make, draft, rules),
    !!draft.players && [
      box("h2", say("form.joining")),
      box("p.note", say(`form.joining.${game.standing.name}`)),
      !!rules.rounds && roundFields(make, draft, rules),
    ],
    box("h2", say("form.rules")),
    box(
      "div.fields",
      options.map((option) => [
        option.rows
          ? rowFields(app, make, draft, option.name, option.rows)
          : ruleField(make, option, rules),
        make.error(option.name),
      ]),
    ),
    box("p.note", say("form.note")),
  ];
  return { name: "setup", content };
}

/** For the game in hand: its names, and how it began. @param {App} app @param {Fields} draft @returns {View} */
function amendFields(app, draft) {
  const [make, rules] = [controls(app, draft), readRules(draft, true)];
  const { standing, options } = gameOf(draft);
  const { isBusy } = app.sheet;
  const rows = namesInForm(draft).map((name, n) =>
    box(
      "div.fields",
      nameField(make, n + 1, name),
      !isBusy && standingField(make, draft, rules, n + 1),
      [`name${n + 1}`, standing.name + (n + 1)].map(make.error),
    ),
  );
  const rounds = options.find(({ name }) => name === "rounds");
  const shared = [
    box(
      "div.fields",
      sharedStanding(make, draft, rules),
      rounds && ruleField(make, rounds, rules),
      [standing.name, "rounds"].map(make.error),
    ),
    rounds && roundFields(make, draft, rules),
  ];
  const content = [
    box("p.note", say(isBusy ? "sheet.busy" : "form.amends")),
    rows,
    !isBusy && shared,
  ];
  return { name: "amends", content };
}

/** @param {App} app @param {Fields} draft @returns {View} */
export function formView(app, draft) {
  const fields = draft.renaming ? amendFields(app, draft) : setupFields(app, draft);
  const content = element(
    "form.screen.stack",
    { autocomplete: "off", submit: (/** @type {Event} */ event) => event.preventDefault() },
    box(
      "header.row",
      element("h1", { id: "prompt", tabindex: -1 }, say(draft.renaming ? "names" : "form.title")),
      languageButton(app),
      button("cancel", () => app.back(), say("back")),
    ),
    fields.content,
    button("start.main", () => app.submit(), say(draft.renaming ? "form.save" : "form.start")),
  );
  return { name: `form ${fields.name}`, content };
}
