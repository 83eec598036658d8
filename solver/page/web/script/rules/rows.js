// An option that is a list of rows. Its own field counts them, and `on2_lives` is a part of the second.

import { span } from "./dice.js";

/** @param {string} option @param {number} row from 1 @param {string} part */
export const partField = (option, row, part) => `${option}${row}_${part}`;

/** The numbers of the rows in the form. @param {Fields} fields @param {string} option @param {Rows} rows */
export const rowNumbers = (fields, option, { most }) =>
  span(1, most).filter((row) => row <= Number(fields[option]));

/** The later rows move up. @param {Fields} fields @param {string} option @param {Rows} rows
 * @param {number} removed @returns {Fields} */
export function withoutRow(fields, option, rows, removed) {
  const count = rowNumbers(fields, option, rows).length;
  const left = { ...fields, [option]: count > 1 ? String(count - 1) : "" };
  for (const { name } of rows.parts) {
    for (const row of span(removed, count)) {
      left[partField(option, row, name)] = fields[partField(option, row + 1, name)] ?? "";
    }
  }
  return left;
}
