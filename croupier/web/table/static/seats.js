// The guests' seats round the cloth, as the croupier sees them from his own place at the bottom.

/** @import { Seat, View } from "./view.js" */

import { h } from "/common/elements.js";
import { button, redraw, seat, t } from "./kit.js";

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
 * A seat's two lines: who sits there, and a word or a sum.
 * @param {Seat} guest
 */
export const seatWords = ({ number, guest, text }) => [
  h("b", number || t("Standing"), guest && h("span", ` ${guest}`)),
  h("small", text),
];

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
  function show({ offers: { seats } }) {
    redraw(ring, seats.length, () => seats.length > 0 && chairs(seats.length - 1));
    for (const guest of seats) {
      const { role, text, returned, holds_cards: holdsCards } = guest;
      const chair = ring.children[guest.number];
      chair.className = ["seat", role, returned && "refunded", text.length > 8 && "long"].filter(Boolean).join(" ");
      chair.setAttribute("title", [guest.guest, text, holdsCards && t("Player's hand")].filter(Boolean).join(" · "));
      redraw(chair, guest, () => [seatWords(guest), holdsCards && h("i.holds")]);
    }
  }

  return { element: h("div.oval", cloth, ring), show };
}
