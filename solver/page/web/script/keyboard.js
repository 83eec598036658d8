/** The Czech number row, from 0. */
const CZECH_ROW = "é+ěščřž";

/** The number from 0 to 6 on a key of the number row, in any layout, or of the number pad; or −1.
 * @param {KeyboardEvent} event */
function numberOf({ key, code }) {
  const digit = /^[0-6]$/.exec(key)?.[0] ?? /^Digit([0-6])$/.exec(code)?.[1];
  if (digit) return Number(digit);
  const isPlusKey = code === "Equal" || code === "NumpadAdd";
  return isPlusKey || key.length !== 1 ? -1 : CZECH_ROW.indexOf(key);
}

/** Enter leaves a field for the next. @param {KeyboardEvent} event */
function typeInForm(event) {
  const { key, target } = event;
  if (key !== "Enter" || !(target instanceof HTMLInputElement) || target.type !== "text") return;
  event.preventDefault();
  const stops = [...document.querySelectorAll("input:not([type=checkbox]), #start")];
  /** @type {HTMLElement} */ (stops[stops.indexOf(target) + 1]).focus();
}

/** Presses a button, if there is one, and lets the focus go on to what comes next.
 * @param {Element | null | undefined} button */
function press(button) {
  if (!(button instanceof HTMLButtonElement) || button.disabled) return;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  button.click();
}

/** @param {import("./app.js").App} app */
export function listenToKeys(app) {
  document.addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (repeat) {
      if (key === "Enter") event.preventDefault();
    } else if (app.saved.draft) typeInForm(event);
    else if (key === "Backspace") {
      event.preventDefault();
      const picked = document.querySelectorAll("[data-key][aria-pressed=true]");
      press([...picked].at(-1) ?? document.getElementById("undo"));
    } else if (key === "Enter") {
      if (target instanceof HTMLButtonElement || !app.isCoaching) return;
      event.preventDefault();
      app.keepBest();
    } else {
      press(document.querySelector(`[data-key="${numberOf(event)}"]:not([aria-pressed=true])`));
    }
  });
}
