// The set-up form: the game, the players and the rules.

import { GAMES } from "../games/games.js";
import { span } from "../rules/dice.js";
import { gameOf, MOST_PLAYERS, offered, readRules, usual } from "../rules/setup.js";
import { say } from "../words/say.js";
import { box, button, element } from "./elements.js";

/** @typedef {import("../app.js").App} App */

/** A field's name in an error. Those of a player end in the number of the row. @param {string} name */
function described(name) {
  const [, kind, row] = /^(\D+)(\d*)$/.exec(name) ?? [];
  const parts = [row && say("player", { n: row }), kind !== "name" && say(`field.${kind}`)];
  return parts.filter(Boolean).join(" – ");
}

/** Makers of controls that write to the draft. @param {App} app @param {Fields} draft */
function controls(app, draft) {
  const { problem } = app.passing;
  /** @param {string} name */
  const shared = (name) => ({
    id: name,
    "aria-invalid": problem?.field === name,
    "aria-describedby": problem?.field === name && "problem",
  });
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
    /** @param {string} name @param {string} label @param {Record<string, unknown>} attributes */
    text(name, label, attributes, kind = "field") {
      const input = (/** @type {Changed} */ { target }) => app.type(name, target.value);
      const typed = { ...shared(name), value: draft[name] ?? "", enterkeyhint: "next", input };
      return box(
        `label.${kind}`,
        box("small", label),
        element("input", { ...typed, ...attributes }),
      );
    },
    /** @param {string} name @param {[value: string, label: string][]} choices */
    select(name, choices, kind = "field") {
      const change = (/** @type {Changed} */ { target }) => app.choose(name, target.value);
      const options = choices.map(([value, label]) =>
        element("option", { value, selected: value === draft[name] }, label),
      );
      return box(
        `label.${kind}`,
        box("small", say(`field.${name}`)),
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

/** @param {ReturnType<typeof controls>} make @param {Fields} draft @param {Rules} rules */
function playerFields(make, draft, rules) {
  const { name: kind, usual } = gameOf(draft).standing;
  const rows = span(1, MOST_PLAYERS).filter((row) => row <= Number(draft.players));
  const counts = span(2, MOST_PLAYERS).map(String);
  const label = (/** @type {number} */ n) => say("player", { n });
  return [
    box(
      "div.fields",
      make.select("players", [
        ["", say("form.solo")],
        ...counts.map((n) => /** @type {[string, string]} */ ([n, n])),
      ]),
      rows.length > 0 &&
        make.select(
          "first",
          rows.map((row) => [String(row), label(row)]),
        ),
      make.error("players"),
      make.error("first"),
    ),
    rows.map((row) =>
      box(
        "div.fields",
        make.text(
          `name${row}`,
          label(row),
          { maxlength: 24, autocapitalize: "words" },
          "field.name",
        ),
        make.text(kind + row, say(`field.${kind}`), {
          inputmode: "numeric",
          placeholder: usual(rules),
        }),
        make.error(`name${row}`),
        make.error(kind + row),
      ),
    ),
  ];
}

/** @param {ReturnType<typeof controls>} make @param {RuleOption} option @param {Rules} rules */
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

/** @param {App} app @param {Fields} draft @returns {View} */
export function formView(app, draft) {
  const [game, rules, make] = [gameOf(draft), readRules(draft, true), controls(app, draft)];
  const options = game.options.filter((option) => offered(option, rules, !draft.players));
  const tabs = GAMES.map(({ id }) =>
    button(id, () => app.choose("game", id), say(id), { "aria-pressed": id === game.id }),
  );
  const content = element(
    "form.stack",
    { autocomplete: "off", submit: (/** @type {Event} */ event) => event.preventDefault() },
    box(
      "header.row",
      element("h1", { id: "prompt", tabindex: -1 }, say("form.title")),
      button("cancel", () => app.prefer({ draft: null }), say("form.cancel")),
    ),
    box("div.buttons", tabs),
    box("h2", say("form.players")),
    playerFields(make, draft, rules),
    box("h2", say("form.rules")),
    box(
      "div.fields",
      options.map((option) => [ruleField(make, option, rules), make.error(option.name)]),
    ),
    button("start.main", () => app.start(app.saved.draft ?? draft), say("form.start")),
    box("p.note", say("form.note")),
  );
  return { name: `form ${options.map(({ name }) => name)}`, content };
}
