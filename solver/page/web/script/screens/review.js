// Who won, how everyone played, and their costliest decisions, with the keeps to try again.

import { kindOf } from "../rules/moves.js";
import { levelled } from "../rules/setup.js";
import { percent, say, signed } from "../words/say.js";
import { board, moverLine, namesOf, targetLine, winnersLine } from "./board.js";
import { box, button, dice, element, prompt, screen } from "./elements.js";
import { aside, marked, picker, winCost } from "./options.js";

/** @typedef {import("../app.js").App} App */

const KEEPS_SHOWN = 3;
const CHOICES_SHOWN = 2;

/** @param {Mistake} mistake */
const mistakeHead = ({ turn, loss, plan }) =>
  box(
    "span.row.whole",
    box("b", say("review.turn", { n: turn + 1 })),
    box("span", winCost(loss, plan)),
  );

/** @param {App} app @param {WrongKeep} mistake @param {string} id */
function wrongKeep(app, mistake, id) {
  const content = [
    mistakeHead(mistake),
    box(
      "span",
      mistake.kept.length > 0 && box("span.aside", box("small", say("aside")), dice(mistake.kept)),
      box("span.aside", box("small", say("review.rolled")), dice(mistake.roll)),
      box("span.aside", box("small", say("review.kept")), dice(mistake.keep)),
    ),
    box("span.verdict.link", say("review.retry")),
  ];
  return box(
    "li",
    button(`${id}.option`, () => app.show({ retry: { mistake, answer: null } }), content),
  );
}

/** @param {Setup} setup @param {WrongChoice} mistake */
function wrongChoice(setup, mistake) {
  const made = targetLine(setup, mistake.position, mistake.target);
  const best = targetLine(setup, mistake.position, mistake.best);
  return box("li.option.choice", mistakeHead(mistake), say("review.choice", { made, best }));
}

/** @param {App} app @param {Grade} grade @param {number} seat @param {boolean} isEstimate */
function gradeCard(app, { cost, luck, hasDice, keeps, choices }, seat, isEstimate) {
  const { setup } = app.shown;
  const mistakes = [
    ...keeps
      .slice(0, KEEPS_SHOWN)
      .map((mistake, n) => wrongKeep(app, mistake, `retry${seat}-${n}`)),
    ...choices.slice(0, CHOICES_SHOWN).map((mistake) => wrongChoice(setup, mistake)),
  ];
  const labelled = (/** @type {string} */ n) => (isEstimate ? say("about", { n }) : n);
  const figures = box(
    "p.row",
    box("span", say("review.cost", { n: labelled(percent(cost, 1)) })),
    box("span", say("review.luck", { n: labelled(say("percent", { n: signed(100 * luck, 1) })) })),
  );
  return box(
    "section.card.stack",
    box("h3", namesOf(setup)[seat]),
    hasDice ? figures : box("p", say("review.ungraded")),
    mistakes.length > 0 && box("ol.stack.options", mistakes),
    hasDice && !mistakes.length && box("small", say("review.clean")),
  );
}

/** @param {App} app @returns {View} */
function gradesView(app) {
  const found = app.review();
  if (!found) {
    const lacking = found === null ? "stand_off" : "working";
    return { name: lacking, content: box("p.note", say(lacking)) };
  }
  const notes = [found.estimated ? "review.estimate" : "review.solved", "review.explained"];
  const kinds = new Set(app.shown.game.moves.map(kindOf));
  if (kinds.has("total") || kinds.has("hitsInAll") || kinds.has("hitsAtLeast"))
    notes.push("review.quick");
  const content = [
    found.grades.map((grade, seat) => gradeCard(app, grade, seat, found.estimated)),
    box("p.note", notes.map((note) => say(note)).join(" ")),
  ];
  return { name: "graded", content };
}

/** @param {App} app @param {NonNullable<Passing["retry"]>} retry @returns {View} */
export function retryView(app, { mistake, answer }) {
  const { setup } = app.shown;
  const take = (/** @type {Dice} */ answer) => app.show({ retry: { mistake, answer }, picked: [] });
  const content = [
    prompt(moverLine(setup, mistake.position), !answer && say("ask.keep")),
    aside(setup.book, mistake.kept),
    answer
      ? marked(setup, mistake.plan, mistake.position, mistake, answer, mistake.keep)
      : picker(app, mistake.roll, take, true),
    button("return", () => app.back(), say("review.back")),
  ];
  return { name: `retry ${answer}`, content };
}

/** The stage at the end of the game in hand. @param {App} app @returns {View} */
export function endingView(app) {
  const { setup, state, game } = app.sheet;
  const grades = gradesView(app);
  const content = [
    element("h2.winner", { id: "prompt", tabindex: -1 }, winnersLine(setup, state.position)),
    box(
      "div.buttons",
      button("again.main", () => app.start(levelled(game.setup)), say("new.again")),
      button("games", () => app.open("games"), say("games")),
      button("export", () => app.files.exportLog(null), say("export")),
    ),
    box("h2", say("review.title")),
    grades.content,
  ];
  return { name: `ending ${grades.name}`, content };
}

/** Of any game in the list, finished or not. @param {App} app @returns {View} */
export function reviewView(app) {
  const { setup, state } = app.shown;
  const { retry } = app.passing;
  const { name, content } = retry ? retryView(app, retry) : gradesView(app);
  const standing = board(setup, retry?.mistake.position ?? state.position);
  return {
    name,
    content: screen(app, say("review.title"), [standing, content]),
  };
}
