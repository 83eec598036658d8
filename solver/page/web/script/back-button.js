// The phone's Back button. The browser's history gets an entry for each thing that can be closed.
// Each is added as its screen opens, since Chrome skips entries that were added without a tap.

export class BackButton {
  /** How many times Back should now stay on the page. */
  depth = 0;
  /** Whether the page itself is moving through the history, which takes a moment. */
  isTravelling = false;

  /** @param {() => void} pressed */
  constructor(pressed) {
    addEventListener("popstate", () => {
      const wasPressed = !this.isTravelling && this.entries < this.depth;
      this.isTravelling = false;
      if (wasPressed) pressed();
      else this.follow(this.depth);
    });
  }

  get entries() {
    return Number(history.state?.depth ?? 0);
  }

  /** @param {number} depth */
  follow(depth) {
    this.depth = depth;
    history.scrollRestoration = "manual"; // the page scrolls to what comes next
    if (this.isTravelling) return;
    for (let n = this.entries + 1; n <= depth; n++) history.pushState({ depth: n }, "");
    if (this.entries <= depth) return;
    this.isTravelling = true;
    history.go(depth - this.entries);
  }
}
