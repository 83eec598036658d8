// Names that would look the same on the board. Only the form asks: a saved game always opens.

import { FieldError } from "./setup.js";

/** Cyrillic and Greek letters, and the Latin ones that they look like. */
const FOREIGN = "авекмнорстухіαβεικνορτχ";
const LATIN = "abekmhopctyxiabeikvoptx";

/** `looks("ＥVA ")` is "eva". @param {string} name */
export function looks(name) {
  const visible = name.normalize("NFKC").replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "");
  return [...visible.toLowerCase()].map((sign) => LATIN[FOREIGN.indexOf(sign)] ?? sign).join("");
}

/** Throws a FieldError for a name that cannot be seen, or told from another.
 * @param {string[]} names as they will be shown, by row @param {Fields} fields */
export function checkNames(names, fields) {
  const seen = names.map(looks);
  for (const [n, name] of seen.entries()) {
    const twin = seen.indexOf(name);
    if (!name) throw new FieldError(`name${n + 1}`, ["bad.blank"]);
    if (twin === n) continue;
    const typed = fields[`name${n + 1}`]?.trim() ? n : twin;
    throw new FieldError(`name${typed + 1}`, ["bad.twin"]);
  }
}
