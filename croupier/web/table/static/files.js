// Pictures and files that need the supervisor's pass. A plain address would be fetched without it.

import { h } from "/common/elements.js";
import { api } from "./link.js";

/** A year's ledger takes a small computer a while. */
const PATIENCE_MS = 120_000;

/**
 * @param {string} path
 * @returns {Promise<Blob>}
 */
export const fileAt = (path, query = {}) => api(path, { query, patience: PATIENCE_MS });

/**
 * @param {string} path
 * @param {string} alt
 */
export function picture(path, alt) {
  const image = /** @type {HTMLImageElement} */ (h("img", { alt, onload: () => URL.revokeObjectURL(image.src) }));
  image.dataset.path = path;
  api(path).then(
    (/** @type {Blob} */ blob) => image.setAttribute("src", URL.createObjectURL(blob)),
    () => {},
  );
  return image;
}

/**
 * A button that saves a file, and says so if it cannot.
 * @param {string} label
 * @param {string} name Of the file.
 * @param {() => Promise<Blob>} make
 */
export function savingButton(label, name, make) {
  const refusal = h("small.refusal", { role: "alert" });
  async function onclick() {
    try {
      h("a", { href: URL.createObjectURL(await make()), download: name }).click();
      refusal.textContent = "";
    } catch (error) {
      refusal.textContent = ` ${/** @type {Error} */ (error).message}`;
    }
  }
  return h("button", { type: "button", onclick }, label, refusal);
}

/**
 * A button that saves what the table gives.
 * @param {string} label
 * @param {string} name Of the file.
 * @param {string} path
 * @param {object} query
 */
export const saver = (label, name, path, query) => savingButton(label, name, () => fileAt(path, query));
