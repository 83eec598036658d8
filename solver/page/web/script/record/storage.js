// The saved state, in the browser's local storage. docs/at-the-table.md has its format.

const KEY = "tricet-solver";
const VERSION = 1;

/** @param {any} value */
const isTexts = (value) =>
  typeof value === "object" &&
  !!value &&
  Object.values(value).every((one) => typeof one === "string");
/** @param {any} value */
const isList = (value) => Array.isArray(value) && isTexts(value);

/** @param {any} saved @returns {saved is Saved} */
const isWhole = (saved) =>
  saved?.version === VERSION &&
  typeof saved.language === "string" &&
  typeof saved.advice === "boolean" &&
  isList(saved.quick) &&
  (saved.draft === null || isTexts(saved.draft)) &&
  Array.isArray(saved.games) &&
  saved.games.every((/** @type {any} */ game) => isTexts(game?.setup) && isList(game.moves));

/** @returns {Saved} */
const blank = () => ({
  version: VERSION,
  language: "",
  advice: true,
  quick: [],
  draft: null,
  games: [],
});

export class Store {
  /** Why nothing is being saved. @type {"" | "unavailable" | "newer"} */
  blocked = "";
  damaged = false;

  /** @returns {Saved} */
  load() {
    try {
      const text = localStorage.getItem(KEY);
      if (text === null) return blank();
      const saved = JSON.parse(text);
      if (isWhole(saved)) return saved;
      if (saved?.version > VERSION) this.blocked = "newer";
      else this.setAside();
    } catch (error) {
      if (error instanceof SyntaxError) this.setAside();
      else this.blocked = "unavailable";
    }
    return blank();
  }

  /** @param {Saved} saved */
  save(saved) {
    if (this.blocked !== "newer") this.write(KEY, () => JSON.stringify(saved));
  }

  /** Keeps a copy of what could not be read, before it is overwritten. */
  setAside() {
    this.damaged = true;
    this.write(`${KEY}.damaged`, () => localStorage.getItem(KEY) ?? "");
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
