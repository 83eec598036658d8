// Words and numbers in the language in use.

import { cs, PREPOSITIONS } from "./cs.js";
import { en } from "./en.js";

/** @type {Record<string, Record<string, string | string[]>>} */
const WORDS = { en, cs };
let language = "en";

/** @param {string} chosen anything else means the browser's own */
export function speak(chosen) {
  const own = /^(cs|sk)/.test(navigator.language) ? "cs" : "en";
  language = Object.keys(WORDS).includes(chosen) ? chosen : own;
  document.documentElement.lang = language;
}

export function otherLanguage() {
  const code = language === "cs" ? "en" : "cs";
  return { code, name: String(WORDS[code].language) };
}

/** @param {string} key @param {NonNullable<Phrase[1]>} gaps */
export function say(key, gaps = {}) {
  const forms = [WORDS[language][key]].flat();
  const n = Number(gaps.n);
  const form = forms[Math.min(n === 1 ? 0 : n > 1 && n < 5 ? 1 : 2, forms.length - 1)];
  const filled = (/** @type {string} */ name) => {
    const gap = gaps[name];
    if (Array.isArray(gap)) return listed(gap);
    return typeof gap === "number" ? whole(gap) : gap;
  };
  return form
    .replace(/(^| )(\w)(?= \{(\w+)\})/g, (short, _, word, name) =>
      PREPOSITIONS[word.toLowerCase()]?.test(filled(name)) ? `${short}e` : short,
    )
    .replace(/\{(\w+)\}/g, (_, name) => filled(name));
}

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat(language).format(items);

/** In the browser's own way where that is this language's, such as British English.
 * @param {number} time @param {Intl.DateTimeFormatOptions} parts */
const dated = (time, parts) =>
  new Date(time).toLocaleString(
    navigator.language.startsWith(language) ? navigator.language : language,
    parts,
  );

/** @param {number} time */
export const dayOf = (time) => dated(time, { dateStyle: "full" });

/** @param {number} time */
export const timeOf = (time) => dated(time, { dateStyle: "medium", timeStyle: "short" });

/** @param {number} number */
export const whole = (number) => String(number).replace("-", "−");

/** @param {number} number @param {number} places */
export function decimal(number, places = 2) {
  const digits = Math.abs(number).toFixed(places);
  const sign = number < 0 && Number(digits) ? "−" : "";
  return sign + (language === "cs" ? digits.replace(".", ",") : digits);
}

/** @param {number} number @param {number} places */
export const signed = (number, places = 2) =>
  (Number(number.toFixed(places)) > 0 ? "+" : "") + decimal(number, places);

/** Never shows something as nothing. @param {number} amount @param {number} places */
export function some(amount, places = 2) {
  const least = 10 ** -places;
  return amount && amount < least / 2 ? `<${decimal(least, places)}` : decimal(amount, places);
}

/** Never shows the merely likely as certain. @param {number} chance @param {number} places */
export function percent(chance, places = 2) {
  const most = 100 - 10 ** -places;
  const nearly = chance < 1 - 1e-12 && 100 * chance > most;
  return say("percent", { n: nearly ? `>${decimal(most, places)}` : some(100 * chance, places) });
}
