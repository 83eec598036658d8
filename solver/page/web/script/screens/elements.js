// Everything is built from elements and text nodes, so a name can never become markup.

import { inPart, UNSEEN } from "../rules/dice.js";
import { say } from "../words/say.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {Content} content @returns {(Node | string)[]} */
export const nodes = (content) =>
  Array.isArray(content) ? content.flatMap(nodes) : content ? [content] : [];

/** @param {string} name a tag, and any classes after dots
 * @param {Record<string, unknown>} attributes a function is a listener; false leaves one out
 * @param {Content[]} content */
export function element(name, attributes, ...content) {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag);
  if (classes.length) made.className = classes.join(" ");
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(key, (event) => value(event));
    else if (value !== false) made.setAttribute(key, String(value));
  }
  made.append(...nodes(content));
  return made;
}

/** @param {string} name @param {Content[]} content */
export const box = (name, ...content) => element(name, {}, content);

/** @param {string} name an id, by which the focus finds it again, and any classes after dots
 * @param {() => void} click @param {Content} content @param {Record<string, unknown>} attributes */
export function button(name, click, content, attributes = {}) {
  const [id, ...classes] = name.split(".");
  return element(
    ["button", ...classes].join("."),
    { id, type: "button", click, ...attributes },
    content,
  );
}

/** @param {number} face may be `UNSEEN` */
export function die(face) {
  const place = (/** @type {number} */ n) => 15 + 25 * n;
  const pips = PIPS[face].map((pip) =>
    element("i", { style: `left:${place(pip % 3)}%;top:${place(Math.floor(pip / 3))}%` }),
  );
  return box(face === UNSEEN ? "span.die.blank" : "span.die", pips);
}

/** @param {Dice} faces */
export const labelled = (faces) => ({
  role: "img",
  "aria-label": faces.filter((face) => face !== UNSEEN).join(" ") || say("nothing"),
});

/** @param {Dice} faces @param {Dice} marked some of them */
export function dice(faces, marked = []) {
  const pictures = faces.map(die);
  for (const [n, isMarked] of inPart(faces, marked).entries()) {
    pictures[n].classList.toggle("marked", isMarked);
  }
  return element("span.dice", labelled(faces), pictures);
}

/** The heading that takes the focus when nothing else should.
 * @param {string} title @param {Content} question */
export const prompt = (title, question = "") =>
  element(
    "div.prompt",
    { id: "prompt", tabindex: -1 },
    box("h2", title),
    question && box("small", question),
  );

/** A screen beside the table. Its top, with the way back, stays in view.
 * @param {{back(): void}} app @param {string} title @param {Content} content @param {Content} heads */
export const screen = (app, title, content, heads = null) =>
  box(
    "main.screen.stack",
    box(
      "div.bar.pinned",
      box(
        "header.row",
        element("h1", { id: "title", tabindex: -1 }, title),
        button("back", () => app.back(), say("back")),
      ),
      heads,
    ),
    content,
  );
