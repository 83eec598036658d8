// The saved state, in the browser's local storage.

import { blank } from "./format.js";
import { readSaved } from "./upgrade.js";

const KEY = "tricet-solver";

export class Store {
  /** Why nothing is being saved. @type {"" | "unavailable" | "newer"} */
  blocked = "";
  damaged = false;
  /** Whether storage holds something unreadable that has no copy yet, and so must stay. */
  needsCopy = false;

  /** @returns {Saved} */
  load() {
    let text = null;
    try {
      text = localStorage.getItem(KEY);
    } catch {
      this.blocked = "unavailable";
    }
    const saved = text === null ? blank() : readSaved(text);
    if (typeof saved !== "string") return saved;
    if (saved === "newer") this.blocked = "newer";
    else this.setAside();
    return blank();
  }

  /** @param {Saved} saved */
  save(saved) {
    if (this.needsCopy) this.setAside();
    if (this.blocked !== "newer" && !this.needsCopy) this.write(KEY, () => JSON.stringify(saved));
  }

  /** Keeps a copy of what could not be read, before it is overwritten. */
  setAside() {
    this.damaged = true;
    this.write(`${KEY}.damaged`, () => localStorage.getItem(KEY) ?? "");
    this.needsCopy = this.blocked === "unavailable";
  }

  /** @param {string} key @param {() => string} text */
  write(key, text) {
    try {
      localStorage.setItem(key, text());
      this.blocked = "";
    } catch {
      this.blocked = "unavailable";
    }
  }

  /** @param {() => void} listener is told when another tab has saved */
  watch(listener) {
    addEventListener("storage", ({ key }) => key === KEY && listener());
  }
}
