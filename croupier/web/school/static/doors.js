// The large links of a trainee's home.

import { h } from "./page.js";

/**
 * @param {string} hash
 * @param {string} sign
 * @param {string} title
 * @param {unknown} about
 */
export const door = (hash, sign, title, about) =>
  h(
    "a.door",
    { href: `#${hash}` },
    h("i", { ariaHidden: "true" }, `${sign}\ufe0e`),
    h("span", h("b", title), h("small", about)),
  );

/**
 * Marks a door as one to go through now.
 * @param {HTMLElement} made
 */
export function lit(made) {
  made.classList.add("lit");
  return made;
}
