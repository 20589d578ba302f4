// What the console adds to an entry before it goes: the coup that it is for, and a second touch if it is costly.

/** @import { View } from "./view.js" */

import { dialog } from "./frame.js";
import { button, form, h, money, seat, t } from "./kit.js";
import { cardsAreOut, isOver } from "./view.js";

const MONEY = /^((bank|bid|bet|banco|avec|take|move|leave):|(suivi|same|pass|decline|garage|close)$)/;
const DECISION = /^(rule|result|covered|owed):\w+(\.\d+)?$/;
const ABOUT_THE_LAST = /^(end|undo|stood|continue|missed.*)$/;
/** These name their own card or coup, or are about none. */
const TIMELESS = /@|^(fix:|to:|tip:|paid$|relief$|shoe$|stop$)/;

/**
 * A ruling or a result with no coup would go to whichever is waiting for one.
 * @param {string} entry
 * @param {View} view
 */
export const withCoup = (entry, view) => (DECISION.test(entry) ? `${entry}@${view.coup}` : entry);

/**
 * The coup that the croupier means. The table refuses the entry if a later one has begun by the time it arrives.
 * @param {string} entry
 * @param {View} view
 */
export function coupMeant(entry, view) {
  if (TIMELESS.test(entry)) return null;
  if (ABOUT_THE_LAST.test(entry)) return view.coup;
  return view.coup + Number(MONEY.test(entry) ? isOver(view) : view.ended);
}

/**
 * What the entry would cost, and the words on the button that accepts that. Null for an entry that needs no asking.
 * @param {string} entry
 * @param {View} view
 * @returns {[string, string] | null}
 */
export function cost(entry, view) {
  const { bank, coup } = view;
  const [kind, first] = entry.split(/[:=]/);
  if (entry === "shoe") {
    const warning = t("A new shoe cannot be undone, and opens the old one's sealed cards to review.");
    const cardsOut = cardsAreOut(view) ? t("The cards of coup {coup} are still out.", { coup }) : "";
    return [`${cardsOut} ${warning}`, t("Begin a new shoe")];
  }
  if (kind === "bank" && entry.includes("=") && bank.stage === "held" && bank.banker && bank.banker !== Number(first)) {
    const words = { holder: seat(bank.banker), amount: money(bank.amount) };
    return [
      t("{holder} has the bank, at {amount}. A new bank ends it, and its bets.", words),
      t("Give the bank to seat {number}", { number: first }),
    ];
  }
  const isInPlay = cardsAreOut(view) && !isOver(view) && !(view.player.shown && view.banker.shown);
  if (["banco", "suivi", "same"].includes(kind) && isInPlay && bank.stakes.length > 0) {
    return [t("The cards of coup {coup} are out, and it has its bets.", { coup }), t("Change its bets")];
  }
  return null;
}

/**
 * @param {[string, string]} words As `cost` gives them.
 * @returns {Promise<boolean>}
 */
export function confirmed([warning, label]) {
  const { body, box } = dialog(t("Are you sure?"));
  const close = () => /** @type {HTMLDialogElement} */ (box).close();
  return new Promise((resolve) => {
    function accept() {
      resolve(true);
      close();
    }
    box.classList.add("narrow");
    box.addEventListener("close", () => resolve(false));
    body.append(
      h("p", warning),
      h("div.tiles", button(t("Go back"), close), button(label, accept, { className: "costly" })),
    );
  });
}

/** @param {string} entry */
export const isVoid = (entry) => /^rule:void(@|$)/.test(entry);

/**
 * Asks who voids a coup, and why. Gives null if he goes back.
 * @param {string} entry
 * @param {View} view
 * @returns {Promise<{ by: string, reason: string } | null>}
 */
export function voidSigned(entry, { coup: inHand, croupier, misdeal }) {
  const coup = Number(entry.split("@")[1] ?? inHand);
  const { body, box } = dialog(t("Void coup {coup}", { coup }));
  const close = () => /** @type {HTMLDialogElement} */ (box).close();
  const field = (name = "", value = "", maxLength = 0) =>
    h("input", { name, value, maxLength, required: true, pattern: ".*\\S.*", autocomplete: "off" });
  const [by, reason] = [field("by", croupier, 100), field("reason", misdeal?.coup === coup ? misdeal.what : "", 500)];
  return new Promise((resolve) => {
    /** @param {{ by: string, reason: string }} signature */
    function accept(signature) {
      resolve(signature);
      close();
    }
    box.classList.add("narrow");
    box.addEventListener("close", () => resolve(null));
    body.append(
      h("p", t("Coup {coup} will have no result, and move no money.", { coup })),
      form(
        accept,
        h("label", t("Your name"), by),
        h("label", t("Reason"), reason),
        h("div.tiles", button(t("Go back"), close), h("button.costly", t("Void it"))),
      ),
    );
    (croupier ? reason : by).focus();
  });
}
