// The console's side: bank, cognette, shoe, the virtual board's lamps and the sabot's picture.

import { NAMES, button, facts, fill, h, key, money, redraw, seat, t } from "./kit.js";
import { bead } from "./layout.js";
import { repeat } from "./link.js";

const LAMPS = { player: NAMES.player, third: t("Third"), banker: NAMES.banker, cognette: NAMES.cognette };
const MEANINGS = {
  off: "", card_due: t("card due"), choice: t("choice"), stands: t("stands"), wins: t("wins"),
  question: t("question"), sabot_passes: t("passes"), last_coup: t("last coup"), commission_due: t("due"), misdeal: t("misdeal"),
};

export function figures(enter) {
  const [bankBox, cognetteBox, shoeBox] = [h("section.plaque"), h("section.plaque"), h("section.plaque")];
  function show({ bank, cognette, shoe, history, ended }) {
    redraw(bankBox, [bank, ended], () => [
      h("div.figure", h("h2", bank.suite ? t("La suite") : t("Bank")), h("p", { id: "bank" }, money(bank.amount ?? bank.suite))),
      facts([
        [t("Sabot"), bank.banker && seat(bank.banker)], [t("Offered to"), bank.offered_to && seat(bank.offered_to)],
        [bank.banco === null ? t("Covered") : t("Banco"), !ended && bank.stakes.length > 0 && money(bank.covered)],
        [t("Player's hand"), !ended && bank.holds_cards !== null && seat(bank.holds_cards)],
        [t("Garage"), bank.garage !== "0.00" && money(bank.garage)], [t("Banker keeps"), bank.banker_takes && money(bank.banker_takes)],
      ])]);
    redraw(cognetteBox, cognette, () => [
      h("div.figure", h("h2", NAMES.cognette), h("p", money(cognette.total))),
      cognette.due && button([t("Paid"), cognette.owed !== "0.00" && ` · ${money(cognette.owed)}`, key("G")], () => enter("paid"), { className: "lit" })]);
    redraw(shoeBox, [shoe, history], () => [
      h("div.figure", h("h2", t("Shoe"), shoe.number && ` ${shoe.number}`),
        h("small", shoe.last_coup ? t("Last coup") : shoe.left === null ? t("not counted") : t("{left} cards left", { left: shoe.left }))),
      history.length > 0 && h("div.beads", history.slice(-30).map(bead))]);
  }
  return { elements: [bankBox, cognetteBox, shoeBox], show };
}

export function lamps() {
  const element = h("section.plaque.lamps", { ariaLabel: t("Lamps") });
  let [board, bulbs] = [null, {}];
  function beat() {
    for (const [name, { rhythm }] of Object.entries(board?.lamps ?? {})) {
      bulbs[name].classList.toggle("on", rhythm[Math.floor(Date.now() / board.beat_ms) % rhythm.length] === "#");
    }
  }
  function show(now) {
    board = now;
    fill(element, Object.entries(LAMPS).map(([name, label]) => {
      bulbs[name] = h("i");
      bulbs[name].style.setProperty("--colour", now?.lamps[name].colour);
      return h("div", bulbs[name], label, h("small", MEANINGS[now?.lamps[name].meaning]));
    }));
    beat();
  }
  setInterval(beat, 100);
  return { element, show };
}

export function sabotPicture(isWanted) {
  const image = h("img", { alt: "" });
  const element = h("figure.lens", { hidden: true }, image, h("figcaption", NAMES.sabot));
  repeat(async () => {
    const old = image.src;
    try {
      const reply = isWanted() && !document.hidden && (await fetch("/api/pictures/sabot", { signal: AbortSignal.timeout(1500) }));
      if (reply.ok) image.src = URL.createObjectURL(await reply.blob());
    } catch {
      // It is hidden below, like any picture that is not fresh.
    }
    element.hidden = image.src === old;
    if (!element.hidden) URL.revokeObjectURL(old);
  }, 120);
  return element;
}
