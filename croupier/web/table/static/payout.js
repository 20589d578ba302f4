// The dialog that works out a payout in punto banco. The croupier gives a stake, and the table does the sums.

/** @import { View } from "./view.js" */

import { keypad } from "./keypad.js";
import { button, fill, h, money, redraw, t } from "./kit.js";
import { api } from "./link.js";

/** @typedef {{ label: string, odds: number, commission: string, paid: string, fate: "wins" | "loses" | "stands" | null }} Payout */

const FATES = { wins: t("a bet|wins"), loses: t("a bet|loses"), stands: t("a bet|stands") };

/**
 * @param {Payout} payout
 * @param {boolean} hasStake
 */
function row({ label, odds, commission, paid, fate }, hasStake) {
  const terms = [t("{odds} to 1", { odds }), fate && FATES[fate]].filter(Boolean).join(" · ");
  return h(
    "tr",
    { className: fate ?? "" },
    h("th", label, h("small", terms)),
    h("td", hasStake && Number(commission) > 0 && money(commission)),
    h("td", hasStake ? money(paid) : "–"),
  );
}

/**
 * Gives how to draw it.
 * @param {{ body: HTMLElement }} parts
 */
export function payout({ body }) {
  const [plaques, rows, refusal] = [h("div.plaques"), h("tbody"), h("p.refusal", { role: "alert" })];
  let asked = 0;

  // The last stake's figures go at once, so that a slow link cannot show them under this one.
  async function workOut() {
    const [turn, stake] = [++asked, keys.amount()];
    for (const figure of rows.querySelectorAll("td")) figure.replaceChildren();
    /** @type {Payout[] | Error} */
    const reply = await api("payouts", /** @type {any} */ ({ query: { stake: stake ?? 0 } })).catch((error) => error);
    if (turn !== asked) return;
    refusal.textContent = reply instanceof Error ? reply.message : "";
    if (reply instanceof Error) return;
    fill(
      rows,
      reply.map((each) => row(each, stake !== null)),
    );
  }

  /** @param {string} size */
  function plaque(size) {
    const add = () => keys.set(String(Math.round((Number(keys.amount()) + Number(size)) * 100) / 100));
    return button(money(size), add, { className: "repeats" });
  }

  const next = () => {
    keys.clear();
    keys.focus();
  };
  const keys = keypad(workOut, next);
  const heads = [t("Bet"), t("Commission"), t("Pay")].map((head) => h("th", head));
  const table = h("table", { ariaLive: "polite" }, h("thead", h("tr", heads)), rows);
  const stake = h("div.paying", keys.element, plaques);
  fill(body, h("div.beside", h("div.paying", table, button(t("Next stake"), next), refusal), stake));
  keys.focus();

  return (/** @type {View} */ { limits }) => {
    redraw(plaques, limits.plaques, () => limits.plaques.map(plaque));
    workOut();
  };
}
