const CZECH_ROW = "+ěščřž";

/** The face for a key of the number row, in any layout, or of the number pad.
 * @param {KeyboardEvent} event */
function faceOf({ key, code }) {
  const digit = /^[1-6]$/.exec(key)?.[0] ?? /^Digit([1-6])$/.exec(code)?.[1];
  const plusKey = code === "Equal" || code === "NumpadAdd";
  return Number(digit) || (plusKey || key.length !== 1 ? 0 : CZECH_ROW.indexOf(key) + 1);
}

/** Enter leaves a field for the next. @param {HTMLElement} field */
function leave(field) {
  const stops = [...document.querySelectorAll("input:not([type=checkbox]), #start")];
  /** @type {HTMLElement} */ (stops[stops.indexOf(field) + 1]).focus();
}

/** @param {import("./app.js").App} app */
export function listenToKeys(app) {
  document.addEventListener("keydown", (event) => {
    const { key, repeat, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (key === "Enter" && repeat) event.preventDefault();
    else if (app.saved.draft) {
      if (key !== "Enter" || !(target instanceof HTMLInputElement) || target.type !== "text")
        return;
      event.preventDefault();
      leave(target);
    } else if (!app.isAtTable) return;
    else if (key === "Backspace") {
      event.preventDefault();
      if (!repeat) app.undo("key");
    } else if (faceOf(event) && !repeat && !app.isQuick && !app.sheet.isComputers())
      app.play(`d${faceOf(event)}`, "key");
  });
}
