// A ruling, a settlement or an unsealing, with who makes it and why.

import { randomId } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { busyUntil } from "/common/taps.js";
import { t } from "/common/words.js";
import { dialog } from "./frame.js";
import { send } from "./link.js";

/**
 * @typedef {object} Draft
 * @property {string} title
 * @property {string} note
 * @property {{entry: string, label: string}[]} choices
 * @property {string} [by]
 * @property {string} [reason]
 * @property {string} [id] The same for every try, so that it is recorded once.
 */

/** @type {(() => Draft) | null} Reads the dialog that is open. */
let written = null;

/**
 * @param {Draft} draft
 * @param {() => Promise<unknown>} onRecorded
 */
export function signed(draft, onRecorded) {
  const { body, box, refusal } = dialog(draft.title);
  const id = draft.id ?? randomId();
  const field = (value = "", maxLength = 0) =>
    /** @type {HTMLInputElement} */ (h("input", { value, maxLength, required: true, pattern: ".*\\S.*" }));
  const [by, reason] = [field(draft.by, 100), field(draft.reason, 500)];
  let isSending = false;

  /** @param {string} entry */
  async function record(entry) {
    if (isSending || !by.reportValidity() || !reason.reportValidity()) return;
    isSending = true;
    refusal.textContent = (await send(entry, { by: by.value, reason: reason.value, id: `${id} ${entry}` })) ?? "";
    isSending = false;
    if (refusal.textContent) return;
    written = null;
    /** @type {HTMLDialogElement} */ (box).close();
    await onRecorded();
  }

  // There is no form, since Enter in a field would then choose the first ruling.
  const choices = draft.choices.map(({ entry, label }) =>
    h("button", { type: "button", onclick: () => busyUntil(record(entry)) }, label),
  );
  const fields = [h("label", t("Your name"), by), h("label", t("Reason"), reason)];
  fill(body, h("p", draft.note), fields, h("div.row", choices));
  written = () => ({ ...draft, id, by: by.value, reason: reason.value });
  box.addEventListener("close", () => {
    written = null;
  });
  (by.value ? reason : by).focus();
}

/** Before the PIN is asked for again. The tab's own history keeps it: that needs no storage, and no other tab sees it. */
export function keepDraft() {
  if (written) history.replaceState({ draft: written() }, "");
}

/** @param {() => Promise<unknown>} onRecorded */
export function resumeDraft(onRecorded) {
  const draft = history.state?.draft;
  if (!draft) return;
  history.replaceState(null, "");
  signed(draft, onRecorded);
}
