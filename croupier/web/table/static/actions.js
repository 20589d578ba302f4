// How the console makes an entry. The table says which coup it is for, and warns first if it is costly.

/** @import { View } from "./view.js" */

import { dialog } from "./frame.js";
import { button, form, h, t } from "./kit.js";
import { send } from "./link.js";

/**
 * Sends an entry that a button made. Resolves to null once it is stored, to the reason if it is refused, and to false
 * if the croupier was warned and went back.
 * @param {string | ((table: View) => string | string[] | null)} entry
 * @param {object | ((entry: string, table: View) => object)} signature
 * @returns {Promise<string | null | false>}
 */
export async function sendTouch(entry, signature) {
  let croupier = "";
  /** @type {(text: string, table: View) => object} */
  const request = (text, table) => {
    croupier = table.croupier;
    const own = typeof signature === "function" ? signature(text, table) : signature;
    return { ...own, typed: false, seen: table.offers.coups, ask_first: true };
  };
  const reply = await send(entry, request);
  if (!reply?.caution) return reply;
  const { detail, accept, reason } = reply.caution;
  const word = await (reason === null ? confirmed([detail, accept]) : signed([detail, accept], croupier, reason));
  return word && send(reply.request.entry, { ...reply.request, ...word, ask_first: false });
}

/**
 * A small dialog that resolves to the answer given, or to false if it is closed without one.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T | false) => void) => Node[]} make Gives its contents.
 * @returns {Promise<T | false>}
 */
export function asked(title, make) {
  const { body, box } = dialog(title);
  box.classList.add("narrow");
  // The key that opened it may still be down, and must not answer it too.
  box.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return new Promise((resolve) => {
    box.addEventListener("close", () => resolve(false));
    body.append(
      ...make((value) => {
        resolve(value);
        /** @type {HTMLDialogElement} */ (box).close();
      }),
    );
    [...body.querySelectorAll("input")].find((field, at, all) => !field.value || at === all.length - 1)?.focus();
  });
}

/** @param {[string, string]} words The warning, and the label of the button that accepts it. */
export const confirmed = ([warning, label]) =>
  asked(t("Are you sure?"), (answer) => [
    h("p", warning),
    h(
      "div.tiles",
      button(t("Go back"), () => answer(false)),
      button(label, () => answer({}), { className: "costly" }),
    ),
  ]);

/**
 * As `confirmed`, but it also asks who does it, and why.
 * @param {[string, string]} words
 * @param {string} by
 * @param {string} reason
 */
function signed([warning, label], by, reason) {
  const field = (name = "", value = "", maxLength = 0) =>
    h("input", { name, value, maxLength, required: true, pattern: ".*\\S.*", autocomplete: "off" });
  return asked(t("Are you sure?"), (answer) => [
    h("p", warning),
    form(
      answer,
      h("label", t("Your name"), field("by", by, 100)),
      h("label", t("Reason"), field("reason", reason, 500)),
      h(
        "div.tiles",
        button(t("Go back"), () => answer(false)),
        h("button.costly", label),
      ),
    ),
  ]);
}
