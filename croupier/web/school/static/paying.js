// A punto banco coup with its bets, as chips. No stack is added up: that is the dealer's work.

import { hand } from "/common/cards.js";
import { h, say, t } from "./page.js";

/** @typedef {Record<string, string>} Wordings */
/** @typedef {{ seat: number, on: string, label: Wordings, chips: number[], asked: boolean, done: Wordings | null }} Wager */

export const HANDS = { player: t("in punto banco|Player"), banker: t("in punto banco|Banker") };

/** @param {number} size */
export const chip = (size) => h(`span.chip.worth-${size}`, size);

/** @param {Wager} wager */
const row = ({ seat, on, label, chips, asked, done }) =>
  h(
    `li.on-${on}${asked ? ".asked" : ""}${done ? ".done" : ""}`,
    h("b", t("Seat {seat}", { seat }), h("small", say(label))),
    done ? h("i", say(done)) : h("span.in-chips", chips.map(chip)),
  );

/**
 * Before the deal there are no hands.
 * @param {{ hands: Record<"player" | "banker", string[]>, wagers: Wager[] }} prompt
 * @param {string} indices
 */
export const takeAndPay = ({ hands, wagers }, indices) =>
  h(
    "div.baize.small.paying",
    hands.player && [hand(HANDS.player, hands.player, indices), hand(HANDS.banker, hands.banker, indices)],
    h("ul.wagers", wagers.map(row)),
  );
