// The fields that say what an exam is made of, for a single exam and for a week's gate alike.

import { choice, field, h, NAMES, PACES, t } from "./page.js";

/** @type {[string, string, number][]} Each part's name, its label, and the most that it can hold. */
const PARTS = [
  ["draw", NAMES.draw, 100],
  ["spot", NAMES.spot, 100],
  ["bank", NAMES.bank, 100],
  ["audition", t("Audition, coups"), 30],
  ["table", t("Real table, coups"), 40],
];
/** With five questions on money, one slip still passes that part. */
export const USUAL_PARTS = { draw: 12, spot: 10, bank: 5, audition: 0, table: 0, pass_mark: 80, pace_ms: 1400 };

/**
 * @param {string} label
 * @param {string} name
 * @param {number} value
 * @param {number} min
 * @param {number} max
 */
export const wholeNumber = (label, name, value, min, max) =>
  field(label, name, { type: "number", value, min, max, required: true });

/** @param {Record<string, number>} parts */
export function partFields(parts) {
  const isUsual = PACES.some(([ms]) => ms === parts.pace_ms);
  const paces = isUsual ? PACES : [...PACES, [parts.pace_ms, `${parts.pace_ms} ms`]];
  return [
    h(
      "div.row",
      PARTS.map(([name, label, most]) => wholeNumber(label, name, parts[name], 0, most)),
    ),
    h(
      "div.row",
      wholeNumber(t("Pass mark in each part, %"), "pass_mark", parts.pass_mark, 1, 100),
      choice(t("Pace"), "pace_ms", paces, parts.pace_ms),
    ),
  ];
}

/** @param {Record<string, number>} parts */
export const partsInWords = (parts) =>
  PARTS.filter(([name]) => parts[name])
    .map(([name, label]) => `${label} ×${parts[name]}`)
    .join(" · ");
