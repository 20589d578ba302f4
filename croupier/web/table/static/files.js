// Pictures and files that need the supervisor's pass. A plain address would be fetched without it.

import { h } from "/common/elements.js";
import { api } from "./link.js";

/** A year's ledger takes a small computer a while. */
const PATIENCE_MS = 120_000;

/**
 * @param {string} path
 * @param {string} alt
 */
export function picture(path, alt) {
  const image = /** @type {HTMLImageElement} */ (h("img", { alt, onload: () => URL.revokeObjectURL(image.src) }));
  api(path).then(
    (/** @type {Blob} */ blob) => image.setAttribute("src", URL.createObjectURL(blob)),
    () => {},
  );
  return image;
}

/**
 * A button that saves what the table gives.
 * @param {string} label
 * @param {string} name Of the file.
 * @param {string} path
 * @param {object} query
 */
export function saver(label, name, path, query) {
  const refusal = h("small.refusal", { role: "alert" });
  async function onclick() {
    try {
      const href = URL.createObjectURL(await api(path, { query, patience: PATIENCE_MS }));
      h("a", { href, download: name }).click();
      refusal.textContent = "";
    } catch (error) {
      refusal.textContent = ` ${/** @type {Error} */ (error).message}`;
    }
  }
  return h("button", { type: "button", onclick }, label, refusal);
}
