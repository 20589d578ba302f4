// The answers to a question, and the panel for one about an earlier coup's stakes, which holds nothing up.

/** @import { Choice } from "./view.js" */

import { h } from "/common/elements.js";
import { t, typeset } from "/common/words.js";
import { askAmount } from "./keypad.js";
import { button } from "./kit.js";

/** @typedef {{ kind?: string, text: string, answers: Choice[] }} Question */

/**
 * A button for each answer. How much was covered may also be given on the keypad.
 * @param {Question} question
 * @param {(entry: string) => unknown} enter
 */
export function answers({ kind, text, answers: given }, enter) {
  async function otherSum() {
    const amount = await askAmount(text);
    if (amount) enter(given[0].entry.replace(/:[^@]*/, `:${amount}`));
  }
  const buttons = given.map(({ entry, label }) => button(label, () => enter(entry), { value: entry }));
  return h("div.choices", buttons, kind === "covered" && button(t("Another amount"), otherSum));
}

/**
 * @param {Question} question
 * @param {(entry: string) => unknown} enter
 */
export const reminderPanel = (question, enter) =>
  h("section.plaque.account.owing", h("p", typeset(question.text)), answers(question, enter));
