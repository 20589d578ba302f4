// The money on an audition's table, as plaques. No pile is added up: that is the croupier's work.

import { isPunto } from "./game.js";
import { h, language, say, t } from "./page.js";
import { takeAndPay } from "./paying.js";

/** @typedef {[string, number][]} Pile Each kind of plaque, and how many of it. */

/** @param {string | number} size */
export const amount = (size) =>
  Number(size).toLocaleString(language, { minimumFractionDigits: Number(size) % 1 ? 2 : 0 });

/** @param {number} seat */
export const seatName = (seat) => (seat ? t("Seat {seat}", { seat }) : t("Standing"));

/**
 * Small values are round chips, as on a real table.
 * @param {string} size
 */
export function plaque(size) {
  const made = h(Number(size) < 100 ? "span.plaque.round" : "span.plaque", amount(size));
  made.dataset.size = String(Number(size));
  return made;
}

/** @param {Pile} plaques */
const pile = (plaques) =>
  h(
    "span.pile",
    plaques.map(([size, count]) => h("span", plaque(size), count > 1 && `×${count}`)),
  );

/**
 * @param {{banker: number, passed_by: number | null, bank: Pile, won: Pile, bets: any[], wagers: any[], hands: any}} stakes
 * @param {string} indices
 */
export function stakesOnTheCloth({ banker, passed_by: passer, bank, won, bets, wagers, hands }, indices) {
  if (isPunto) return h("li.punto", takeAndPay({ hands, wagers }, indices));
  const suite = passer && h("small", t("la suite of seat {seat}", { seat: passer }));
  return [
    h("li.banker", h("b", seatName(banker), h("small", t("Banker")), suite), pile(bank)),
    won.length > 0 && h("li.won", h("b", t("Winnings")), pile(won)),
    bets.map(({ seat, says, plaques }) => h("li", h("b", seatName(seat)), says ? h("q", say(says)) : pile(plaques))),
  ];
}
