// The question about an earlier coup's stakes that was never answered. It stands aside, and holds nothing up.

import { h } from "/common/elements.js";
import { t, typeset } from "/common/words.js";
import { askAmount } from "./keypad.js";

/**
 * @param {{text: string, answers: {entry: string, label: string}[]}} question
 * @param {(entry: string) => unknown} enter
 */
export function reminderPanel({ text, answers }, enter) {
  const press = (/** @type {string} */ label, /** @type {() => unknown} */ onclick) =>
    h("button", { type: "button", onclick }, label);
  async function otherSum() {
    const amount = await askAmount(text);
    if (amount) enter(answers[0].entry.replace(/:[^@]*/, `:${amount}`));
  }
  const choices = answers.map(({ entry, label }) => press(label, () => enter(entry)));
  return h(
    "section.plaque.account.owing",
    h("p", typeset(text)),
    h("div.choices", choices, press(t("Another amount"), otherSum)),
  );
}
