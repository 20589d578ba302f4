// What every screen is built from. The drawn cards and the element builder are shared with the school.

import { card as drawCard, cardName as nameOf } from "/school/cards.js";
import { h, language, t } from "/school/page.js";

export { SUITS } from "/school/cards.js";
export { $ } from "./dom.js";
export { h, language, t };

export const HANDS = ["player", "banker"];
export const NAMES = {
  player: t("Player", "Ponte"), banker: t("Banker", "Banque"), tie: t("Tie", "Égalité"),
  sabot: t("Sabot camera", "Caméra du sabot"), overhead: t("Overhead camera", "Caméra de dessus"),
  open: t("Open play", "Jeu ouvert"), discreet: t("Discreet play", "Jeu discret"),
  played: t("As played", "Tel que joué"), restored: t("As restored", "Tel que rétabli"), cognette: t("Cognette", "Cagnotte"),
};
export const RESULTS = { player: t("Player wins", "La ponte gagne"), banker: t("Banker wins", "La banque gagne"), tie: NAMES.tie };

export const card = (code) => drawCard(code, language);
export const cardName = (code) => (code && code !== "XX" ? nameOf(code, language) : t("Face-down card", "Carte cachée"));
export const seat = (number) => (number ? t(`Seat ${number}`, `Place ${number}`) : t("Standing", "Debout"));
export const sentence = (text) => text && t(text, text).replace(/^./, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");

export function money(amount, signDisplay = "auto") {
  if (amount === null) return "–";
  const digits = amount.endsWith(".00") ? 0 : 2;
  return Number(amount).toLocaleString(language, { minimumFractionDigits: digits, signDisplay }).replace("-", "−");
}

export const button = (label, onclick, properties = {}) => h("button", { type: "button", onclick, ...properties }, label);
export const key = (letter) => h("kbd", { ariaHidden: true }, letter);
export const fill = (parent, ...children) => parent.replaceChildren(...h("div", ...children).childNodes);
export const facts = (pairs) => h("dl", pairs.filter((pair) => pair && (pair[1] || pair[1] === 0)).map(([name, value]) => h("div", h("dt", name), h("dd", value))));
export const miniature = (hands) => h("div.miniature", HANDS.map((hand) => h("div", h("small", NAMES[hand]), h("span", hands[hand].map(card)))));

export function form(job, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    job(Object.fromEntries(new FormData(event.target, event.submitter)), event.target);
  };
  return h("form", { onsubmit }, ...children);
}

const drawnFrom = new WeakMap();

/** Redraws only when the data has changed, so that a button is never replaced under a finger. */
export function redraw(parent, data, make) {
  if (drawnFrom.get(parent) === JSON.stringify(data)) return;
  drawnFrom.set(parent, JSON.stringify(data));
  fill(parent, make());
}
