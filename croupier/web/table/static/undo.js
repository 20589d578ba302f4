// The Undo button. It says what it would take back, and the table refuses it if that is no longer the last entry.

/** @import { View } from "./view.js" */

import { confirmed } from "./actions.js";
import { button, h, key, t } from "./kit.js";

/** @param {(entry: string, signature: (entry: string, table: View) => object) => Promise<boolean>} enter */
export function undoing(enter) {
  /** @type {View | null} */
  let view = null;
  const what = h("small", { id: "undo-text" });

  async function press() {
    const seen = view;
    if (!seen) return;
    const warning = t("This takes back an entry of the séance: {what}.", { what: seen.undo_text });
    if (seen.undo_asks && !(await confirmed([warning, t("Take it back")]))) return;
    // His own entries may still be on their way. One that needs asking is never among those that he meant.
    await enter("undo", (_, table) => ({ revision: (seen.undo_asks || table.undo_asks ? seen : table).revision }));
  }

  const element = button([t("Undo"), key("u"), what], press, { id: "undo", ariaLabel: t("Undo") });
  element.setAttribute("aria-describedby", what.id);

  /** @param {View} now */
  function show(now) {
    view = now;
    what.textContent = now.undo_text;
    element.toggleAttribute("disabled", now.undo === null);
  }

  return { element, show, press };
}
