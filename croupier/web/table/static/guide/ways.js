// The ways out of a refusal that several steps share.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { dialog } from "../frame.js";
import { button } from "../kit.js";
import { attempt } from "./notice.js";
import { now, send } from "./table.js";

const toTheConsole = () => h("a.button", { href: "/" }, t("Back to the console"));

/**
 * It is recorded and cannot be taken back from here, so it asks first.
 * @param {boolean} endsShoe
 * @param {() => unknown} again
 */
function clearing(endsShoe, again) {
  const label = endsShoe ? t("End this shoe") : t("Clear the table");
  function ask() {
    const { body, box } = dialog(label);
    const close = () => /** @type {HTMLDialogElement} */ (box).close();
    async function agree() {
      close();
      if (await attempt(() => send("way", { end_shoe: endsShoe }), [toTheConsole])) again();
    }
    fill(
      body,
      !now.guide.cloth_is_clear && h("p", t("The coup on the table is ended. If it has no result yet, it is voided.")),
      endsShoe && h("p", t("No more may be dealt from this shoe. Shuffle the cards before you play again.")),
      h("p.dim", t("This goes into the record.")),
      h("div.row", button(t("Leave it"), close), button(label, agree, { className: "costly" })),
    );
  }
  return button(`${label}…`, ask);
}

/** @type {Record<"clearCloth" | "endShoe" | "makeWay", import("./notice.js").Way>} */
export const WAYS = {
  clearCloth: (again) => !now.guide.cloth_is_clear && clearing(false, again),
  endShoe: (again) => !now.guide.between_shoes && clearing(true, again),
  /** Whichever of the two it takes to pause the record. */
  makeWay: (again) => (now.guide.open ? WAYS.clearCloth : WAYS.endShoe)(again),
};
