// What every screen of the table is built from.

import { card as drawCard, cardName as nameOf } from "/common/cards.js";
import { $, fill, h } from "/common/elements.js";
import { language, t } from "/common/words.js";

export { SUITS } from "/common/cards.js";
export { redraw } from "/common/elements.js";
export { $, fill, h, language, t };

export const HANDS = ["player", "banker"];
export const NAMES = {
  player: t("Player"), banker: t("Banker"), tie: t("Tie"),
  sabot: t("Sabot camera"), overhead: t("Overhead camera"),
  open: t("Open play"), discreet: t("Discreet play"),
  played: t("As played"), restored: t("As restored"), cognette: t("Cognette"),
};
export const RESULTS = { player: t("Player wins"), banker: t("Banker wins"), tie: NAMES.tie };

export const card = (code) => drawCard(code, language);
export const cardName = (code) => (code && code !== "XX" ? nameOf(code, language) : t("Face-down card"));
export const seat = (number) => (number ? t("Seat {number}", { number }) : t("Standing"));

export function money(amount, signDisplay = "auto") {
  if (amount === null) return "–";
  const digits = amount.endsWith(".00") ? 0 : 2;
  return Number(amount).toLocaleString(language, { minimumFractionDigits: digits, signDisplay }).replace("-", "−");
}

export const button = (label, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, label);
export const key = (letter) => h("kbd", { ariaHidden: true }, letter);
export const facts = (pairs) => h("dl", pairs.filter((pair) => pair && (pair[1] || pair[1] === 0)).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
export const miniature = (hands) => h("div.miniature", HANDS.map((hand) => h("div", h("small", NAMES[hand]), h("span", hands[hand].map(card)))));

export function form(job, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    job(Object.fromEntries(new FormData(event.target, event.submitter)), event.target);
  };
  return h("form", { onsubmit }, ...children);
}
