// The saved state, in the browser's local storage. docs/maintaining/page.md has its format.

const KEY = "tricet-solver";
const VERSION = 3;

/** @param {any} value */
const isTexts = (value) =>
  typeof value === "object" &&
  !!value &&
  Object.values(value).every((one) => typeof one === "string");
/** @param {any} value */
const isList = (value) => Array.isArray(value) && isTexts(value);
/** @param {any} value @param {(one: any) => boolean} test */
const isListOf = (value, test) => Array.isArray(value) && value.every(test);
/** @param {any} value */
const isDice = (value) => isListOf(value, (face) => [1, 2, 3, 4, 5, 6].includes(face));

/** @param {any} turn */
const isLaterTurn = (turn) =>
  isList(turn?.moves) && [turn.number, turn.seat, turn.total, turn.target].every(Number.isInteger);

/** @param {any} correction */
const isCorrection = (correction) =>
  [correction?.turn, correction?.settled, correction?.kept].every(Number.isInteger) &&
  (correction.was === null || isList(correction.was)) &&
  isList(correction.undone) &&
  isListOf(correction.waiting, isLaterTurn) &&
  isListOf(
    correction.unfit,
    (turn) => isLaterTurn(turn) && ["over", "out", "victim"].includes(turn.reason),
  );

/** @param {any} game */
const isGame = (game) =>
  isTexts(game?.setup) &&
  isList(game.moves) &&
  isList(game.undone) &&
  (game.correction === null || isCorrection(game.correction));

/** @param {any} answer */
const isAnswer = (answer) =>
  typeof answer?.rules === "string" &&
  isDice(answer.kept) &&
  isDice(answer.roll) &&
  Number.isFinite(answer.cost);

/** @param {any} saved @returns {saved is Saved} */
const isWhole = (saved) =>
  saved?.version === VERSION &&
  typeof saved.language === "string" &&
  typeof saved.advice === "boolean" &&
  typeof saved.coach === "boolean" &&
  isList(saved.quick) &&
  (saved.draft === null || isTexts(saved.draft)) &&
  isListOf(saved.games, isGame) &&
  Number.isInteger(saved.current) &&
  isListOf(saved.drill, isAnswer);

/** Version 3 has the format of 2. Its number keeps earlier pages from games whose rules they lack.
 * In version 1 the game in hand was always the last. @param {any} saved */
function upgraded(saved) {
  if (saved?.version === 2) return { ...saved, version: VERSION };
  if (saved?.version !== 1 || !Array.isArray(saved.games)) return saved;
  const games = saved.games.map((/** @type {any} */ game) => ({
    ...game,
    undone: [],
    correction: null,
  }));
  return { ...saved, version: VERSION, coach: false, games, current: games.length - 1, drill: [] };
}

/** @returns {Saved} */
const blank = () => ({
  version: VERSION,
  language: "",
  advice: true,
  coach: false,
  quick: [],
  draft: null,
  games: [],
  current: 0,
  drill: [],
});

export class Store {
  /** Why nothing is being saved. @type {"" | "unavailable" | "newer"} */
  blocked = "";
  damaged = false;
  /** Whether storage holds something unreadable that has no copy yet, and so must stay. */
  needsCopy = false;

  /** @returns {Saved} */
  load() {
    try {
      const text = localStorage.getItem(KEY);
      if (text === null) return blank();
      const saved = upgraded(JSON.parse(text));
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
