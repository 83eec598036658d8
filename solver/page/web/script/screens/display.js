// Puts a view on the page, and looks after the focus and the scrolling.

import { say } from "../words/say.js";
import { element, nodes } from "./elements.js";
import { TapGuard } from "./tap-guard.js";

/** The toolbar and the scores stay in view if they take no more than this share of the screen. */
const MOST_PINNED = 1 / 3;
/** Milliseconds for which a refused tap is shown. */
const REFUSAL_SHOWN = 2000;

/** The first of these that is on the page. @param {string[]} selectors */
function find(...selectors) {
  const found = selectors.map((selector) => document.querySelector(selector)).find(Boolean);
  return found instanceof HTMLElement ? found : null;
}

export class Display {
  name = "";
  guard = new TapGuard();
  /** Whether a finger is on the page. */
  isPressed = false;
  /** The button that was last tapped; null after a key. @type {HTMLElement | null} */
  tapped = null;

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
  }

  /** @param {MouseEvent} event */
  hear(event) {
    find("#refused")?.remove();
    if (!this.guard.refuses(event)) {
      this.tapped = event.detail ? /** @type {Element} */ (event.target).closest("button") : null;
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    const sign = element("p", { id: "refused", role: "alert" }, say("refused"));
    document.body.append(sign);
    setTimeout(() => sign.remove(), REFUSAL_SHOWN);
  }

  /** @param {View} view @param {Cause} cause */
  show({ name, content }, cause) {
    const hasChanged = name !== this.name;
    if (cause === "late" && !hasChanged) return; // or a tap in progress would lose its button
    const isNewScreen = name.split(" ")[0] !== this.name.split(" ")[0];
    // Scrolling would pull Undo, or the dice being picked, from under the next tap.
    const mustKeepStill = !isNewScreen && !!this.tapped?.hasAttribute("data-steady");
    const focused = document.activeElement?.id ?? "";

    this.guard.remember(this.tapped);
    this.name = name;
    this.page.replaceChildren(...nodes(content));
    const bar = find(".top .bar");
    bar?.classList.toggle("pinned", bar.offsetHeight <= MOST_PINNED * innerHeight);

    if (isNewScreen) scrollTo(0, 0);
    const isWelcome = isNewScreen && !!find(".top #lesson");
    if (hasChanged && !mustKeepStill && !isWelcome) reveal();
    refocus(focused, hasChanged);
    const news = find("#news")?.textContent ?? "";
    if (news !== this.spoken.textContent) this.spoken.textContent = news;
  }
}

/** The focus stays where it was, unless that is gone, or it was on a choice and play has moved on.
 * @param {string} focused the id that had it @param {boolean} hasChanged */
function refocus(focused, hasChanged) {
  const followsPlay = hasChanged && /^([kc]\d|prompt)/.test(focused);
  const same = focused && !followsPlay && find(`#${focused}:not(:disabled)`);
  // When Undo runs out, one more Enter must not make a move.
  const next = focused === "undo" ? find("#prompt") : find("[data-first]", "#prompt", "#title");
  const wrongField = find("[aria-invalid=true]");
  (wrongField ?? (same || next))?.focus({ preventScroll: !wrongField });
}

/** Scrolls to what comes next, if that is off the screen: the best keep, the dice or the latest turn. */
function reveal() {
  const main = find("main");
  const needed = find("[data-first]", ".dock", "#take", "[data-latest]", "#prompt");
  if (!main || !needed) return;
  const overhang = needed.getBoundingClientRect().bottom + 8 - innerHeight;
  const isTopHidden = main.getBoundingClientRect().top < (find(".pinned")?.offsetHeight ?? 0);
  if (overhang > 0 || isTopHidden) scrollTo(0, Math.max(0, scrollY + overhang));
}
