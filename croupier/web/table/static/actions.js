// What the console adds to an entry before it goes: the coup that it is for, and a second touch if it is costly.

/** @import { View } from "./view.js" */

import { dialog } from "./frame.js";
import { button, h, money, seat, t } from "./kit.js";
import { cardsAreOut, isOver } from "./view.js";

const MONEY = /^((bank|bid|bet|banco|avec|take|move|leave):|(suivi|same|pass|decline|garage|close)$)/;
const DECISION = /^(rule|result|covered|owed):\w+(\.\d+)?$/;
const ABOUT_THE_LAST = /^(end|undo|missed.*)$/;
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
  if (entry === "rule:void") return [t("Coup {coup} will have no result, and move no money.", { coup }), t("Void it")];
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
