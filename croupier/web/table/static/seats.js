// The guests' seats round the cloth, as the croupier sees them from his own place at the bottom.

/** @import { Stake, View } from "./view.js" */

import { fill, h } from "/common/elements.js";
import { button, money, redraw, seat, t } from "./kit.js";
import { cardsAreOut, isOver, stakesAreOpen } from "./view.js";

/** The share of the table's length that each rounded end takes. */
const END = 0.13;

/**
 * Where each seat is, in shares of the table's width and height, by its number. Standing guests come first, as seat 0,
 * and have the croupier's own place. Seat 1 is on his right.
 * @param {number} count
 * @returns {[number, number][]}
 */
function places(count) {
  const atEachEnd = count >= 10 ? 2 : Number(count >= 4);
  const onEachHand = Math.floor((count - 2 * atEachEnd) / 4);
  const opposite = count - 2 * atEachEnd - 2 * onEachHand;
  /** @type {(length: number, place: (at: number) => [number, number]) => [number, number][]} */
  const row = (length, place) => Array.from({ length }, (_, at) => place(at));
  const right = [
    ...row(onEachHand, (at) => [0.5 + ((0.5 - END) * (at + 1)) / onEachHand, 1]),
    ...row(atEachEnd, (at) => [1, 1 - (at + 1) / (atEachEnd + 1)]),
  ];
  const across = row(opposite, (at) => [opposite > 1 ? 1 - END - ((1 - 2 * END) * at) / (opposite - 1) : 0.5, 0]);
  const left = row(right.length, (at) => [1 - right[at][0], right[at][1]]).reverse();
  return [[0.5, 1], ...right, ...across, ...left];
}

/**
 * What a seat shows: a word or a sum, and the classes that colour it.
 * @param {View} view
 * @param {number} number
 */
export function standingOf(view, number) {
  const { bank } = view;
  const hasBets = !view.ended || stakesAreOpen(view);
  /** @param {Stake[]} stakes */
  const own = (stakes) =>
    stakes.reduce((sum, stake) => sum + (hasBets && stake.seat === number ? Number(stake.amount) : 0), 0);
  const [staked, back] = [own(bank.stakes), own(bank.returned)];
  const holdsCards = hasBets && bank.holds_cards === number;
  if (number === bank.banker)
    return { kind: "banks", text: bank.stage === "auction" ? money(bank.amount) : t("Sabot") };
  if (number === bank.offered_to) return { kind: "offered", text: t("bank|Offered") };
  if (hasBets && number === bank.banco && bank.covered === bank.amount)
    return { kind: "stakes", text: t("Banco"), holdsCards };
  if (staked) return { kind: back ? "stakes refunded" : "stakes", text: money(staked.toFixed(2)), holdsCards };
  if (back) return { kind: "refunded", text: t("bet|Goes back") };
  return { kind: "", text: number === bank.suivi && (isOver(view) || !cardsAreOut(view)) ? t("Suivi?") : "" };
}

/**
 * @param {HTMLElement} cloth It lies in the middle.
 * @param {(seat: number) => void} onTouch
 */
export function oval(cloth, onTouch) {
  const ring = h("div.ring-of-seats", { role: "group", ariaLabel: t("The seats") });

  /** @param {number} count */
  function chairs(count) {
    return places(count).map(([x, y], number) => {
      const chair = button("", () => onTouch(number), { value: number, ariaLabel: seat(number) });
      chair.style.setProperty("--x", String(x));
      chair.style.setProperty("--y", String(y));
      return chair;
    });
  }

  /** @param {View} view */
  function show(view) {
    redraw(ring, view.seats, () => chairs(view.seats));
    for (const [number, chair] of [...ring.children].entries()) {
      const { kind, text, holdsCards } = standingOf(view, number);
      chair.className = `seat ${kind} ${text.length > 8 ? "long" : ""}`;
      chair.setAttribute("title", [text, holdsCards && t("Player's hand")].filter(Boolean).join(" · "));
      fill(chair, h("b", number || t("Standing")), h("small", text), holdsCards && h("i.holds"));
    }
  }

  return { element: h("div.oval", cloth, ring), show };
}
