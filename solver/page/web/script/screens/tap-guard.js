// A tap that lands on a control which has only just come under the finger was meant for another.

/** Milliseconds for which a finger may still be aiming at the page as it was. */
const REACTION = 500;
/** The hits of a steal may be tapped fast, so on their pad only a double tap is refused. */
const DOUBLE_TAP = 300;
const CONTROLS = "button, label";

/** @param {Element} control */
const nameOf = (control) => (control instanceof HTMLLabelElement ? control.control : control)?.id;

export class TapGuard {
  /** Where each control was, before each of the latest drawings.
   * @type {{time: number, places: Map<string | undefined, DOMRect>}[]} */
  layouts = [];

  /** Is told just before the page is drawn anew. @param {Element | null} tapped the last control used */
  remember(tapped) {
    // A control marked `data-once` stands for something else after each use, such as the next turn's total.
    const controls = [...document.querySelectorAll(CONTROLS)].filter(
      (control) => !(control === tapped && control.hasAttribute("data-once")),
    );
    if (!controls.length) return;
    const places = new Map(controls.map((one) => [nameOf(one), one.getBoundingClientRect()]));
    this.layouts = [...this.layoutsWithin(REACTION), { time: performance.now(), places }];
  }

  /** @param {number} milliseconds */
  layoutsWithin(milliseconds) {
    return this.layouts.filter(({ time }) => performance.now() - time < milliseconds);
  }

  /** The dice pad is never guarded: dice are tapped fast, and one lost die would shift all the rest.
   * @param {MouseEvent} tap */
  refuses({ target, detail, clientX: x, clientY: y }) {
    const control = /** @type {Element} */ (target).closest(CONTROLS);
    const isKey = detail === 0;
    if (!control || isKey || control.closest(".pad:not(.hits)")) return false;
    return this.layoutsWithin(control.closest(".hits") ? DOUBLE_TAP : REACTION).some(
      ({ places }) => {
        const was = places.get(nameOf(control));
        return (
          !was || x < was.left - 1 || x > was.right + 1 || y < was.top - 1 || y > was.bottom + 1
        );
      },
    );
  }
}
