// Amounts by touch. The tablet's own keyboard would cover the table, so it is never called up; a real one still types.

import { h } from "/common/elements.js";
import { language, t } from "/common/words.js";
import { dialog } from "./frame.js";

const AMOUNT = /^\d{1,12}(\.\d{0,2})?$/;

/**
 * A field and its keys. `amount` gives what they hold as an entry writes it, or null if that is no amount.
 * @param {() => void} onChange
 * @param {() => void} onEnter
 * @param {number} [least] The smallest amount that it takes.
 */
export function keypad(onChange, onEnter, least = 0.01) {
  const field = /** @type {HTMLInputElement} */ (
    h("input", { inputMode: "none", autocomplete: "off", maxLength: 18, oninput: () => set(field.value) })
  );
  const advice = h("small", { role: "status" });
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (!event.repeat) onEnter();
  });

  function amount() {
    const plain = field.value.replace(/\s/g, "").replace(",", ".");
    return AMOUNT.test(plain) && Number(plain) >= least ? Number(plain).toFixed(2) : null;
  }

  /** @param {string} text */
  function set(text) {
    if (field.value !== text) field.value = text;
    advice.textContent = /[^0.,]/.test(text) && !amount() ? t("Figures only, with at most two decimals.") : "";
    onChange();
  }

  /** @param {string} text */
  function tapped(text) {
    set(text);
    field.focus();
  }

  const point = (0.5).toLocaleString(language)[1];
  const keys = [..."123456789", "00", "0", point].map((figure) =>
    h("button.repeats", { type: "button", onclick: () => tapped(field.value + figure) }, figure),
  );
  const erase = h(
    "button.repeats",
    { type: "button", ariaLabel: t("Erase"), onclick: () => tapped(field.value.slice(0, -1)) },
    "⌫",
  );
  const element = h("div.keypad", h("label", t("Amount"), field), erase, advice, keys);
  return { element, amount, set, clear: () => set(""), focus: () => field.focus() };
}

/**
 * Gives the amount, or null if the dialog is closed without one.
 * @param {string} title
 * @param {number} [least]
 * @returns {Promise<string | null>}
 */
export function askAmount(title, least) {
  const { body, box } = dialog(title);
  return new Promise((resolve) => {
    function accept() {
      if (!keys.amount()) return;
      resolve(keys.amount());
      /** @type {HTMLDialogElement} */ (box).close();
    }
    const ok = h("button.lit", { type: "button", onclick: accept, disabled: true }, t("OK"));
    const keys = keypad(() => ok.toggleAttribute("disabled", !keys.amount()), accept, least);
    box.classList.add("narrow");
    box.addEventListener("close", () => resolve(null));
    body.append(keys.element, ok);
    keys.focus();
  });
}
