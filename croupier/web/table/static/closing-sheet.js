// The closing sheet, on the screen and on paper. The table words it, so that the command prints the same.

import { h } from "/common/elements.js";
import { typeset } from "/common/words.js";

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {string} game
 * @property {{name: string, heading: string, lines: {label: string, value: string}[]}[]} sections
 * @property {string[]} signatures
 * @property {string} note
 */

/** Past this many characters, or lines, the sheet is set in smaller type, to stay on one page. */
const [CROWDED, CROWDED_LINES] = [950, 26];

/** @param {Sheet} sheet */
export function closingSheet({ title, game, sections, signatures, note }) {
  const all = sections.flatMap(({ lines }) => lines.map(({ label, value }) => label + value));
  const parts = sections.map(({ name, heading, lines }) => {
    const rows = lines.map(({ label, value }) => h("div", h("dt", typeset(label)), h("dd", typeset(value))));
    return h(`section.${name}-lines`, h("h3", heading), h("dl", rows));
  });
  const toSign = signatures.map((who) => h("p", typeset(who)));
  return h(
    all.join("").length > CROWDED || all.length > CROWDED_LINES ? "div.leaf.crowded" : "div.leaf",
    h("h2", title, h("span", game)),
    parts,
    h("div.to-sign", toSign),
    h("small", note),
  );
}
