// Puts a view on the page, and looks after the focus, the scrolling and double taps.

import { nodes } from "./elements.js";

/** For so many milliseconds after a tap changes the screen, another tap is the same one twice. */
const DOUBLE_TAP = 500;

/** The first of these that is on the page. @param {string[]} selectors */
function find(...selectors) {
  const found = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  return found instanceof HTMLElement ? found : null;
}

export class Display {
  name = "";
  deafUntil = 0;
  tapping = false;
  /** Whether a finger is on the page. */
  isPressed = false;
  /** The group of the last button tapped, if its buttons stay put and may be tapped fast. */
  steady = "";

  /** @param {HTMLElement} page @param {HTMLElement} spoken for screen readers */
  constructor(page, spoken) {
    this.page = page;
    this.spoken = spoken;
    page.addEventListener("click", (event) => this.hear(event), true);
    for (const type of ["pointerdown", "pointerup", "pointercancel", "blur"]) {
      addEventListener(type, () => {
        this.isPressed = type === "pointerdown";
      });
    }
    page.addEventListener("click", () => {
      this.tapping = false;
    });
  }

  /** @param {MouseEvent} event */
  hear(event) {
    const steady = /** @type {Element} */ (event.target).closest("button")?.dataset.steady ?? "";
    if (performance.now() < this.deafUntil && !(steady && steady === this.steady)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      this.tapping = true;
      this.steady = steady;
    }
  }

  /** @param {View} view @param {Cause} cause */
  show({ name, content }, cause) {
    const [changed, held] = [name !== this.name, document.activeElement?.id ?? ""];
    if (cause === "late" && !changed) return; // or a tap in progress would lose its button
    const newPage = name.split(" ")[0] !== this.name.split(" ")[0];
    this.name = name;
    this.page.replaceChildren(...nodes(content));
    if (cause === "key") this.deafUntil = 0;
    else if (changed && (this.tapping || cause === "late")) {
      this.deafUntil = performance.now() + DOUBLE_TAP;
    }
    if (newPage) scrollTo(0, 0);
    if (changed && !(this.tapping && this.steady) && !(cause === "late" && held === "undo"))
      reveal();
    focus(held, changed, cause);
    const news = find("#news")?.textContent ?? "";
    if (news !== this.spoken.textContent) this.spoken.textContent = news;
  }
}

/** The focus stays where it was, unless that is gone, or a key or new advice has moved play on.
 * @param {string} held the id that had it @param {boolean} changed @param {Cause} cause */
function focus(held, changed, cause) {
  const moves = changed && (cause === "key" || /^([kc]\d|prompt)/.test(held));
  const stays = held && !moves && find(`#${held}:not(:disabled)`);
  const next =
    held === "undo" && !moves ? find("#prompt") : find("[data-first]", "#prompt", "#title");
  const wrong = find("[aria-invalid=true]");
  (wrong ?? (stays || next))?.focus({ preventScroll: !wrong });
}

/** With large type, the dice or the best keep can lie off the screen. */
function reveal() {
  const [stage, needed] = [find(".stage"), find("[data-first]", ".dock", "#take", "#prompt")];
  if (!stage || !needed) return;
  const below = needed.getBoundingClientRect().bottom + 8 - innerHeight;
  if (below > 0 || stage.getBoundingClientRect().top < 0) scrollTo(0, Math.max(0, scrollY + below));
}
