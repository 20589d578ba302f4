// The console's side: bank, cognette, shoe, the virtual board's lamps and the sabot's picture.

import { NAMES, button, facts, fill, h, key, money, redraw, seat, t } from "./kit.js";
import { bead } from "./layout.js";
import { repeat } from "./link.js";

const LAMPS = { player: NAMES.player, third: t("Third", "Centre"), banker: NAMES.banker, cognette: NAMES.cognette };
const MEANINGS = {
  off: "", card_due: t("card due", "carte"), choice: t("choice", "au choix"), stands: t("stands", "reste"), wins: t("wins", "gagne"),
  question: "question", sabot_passes: t("passes", "passe"), last_coup: t("last coup", "dernier"), commission_due: t("due", "due"), misdeal: t("misdeal", "maldonne"),
};

export function figures(enter) {
  const [bankBox, cognetteBox, shoeBox] = [h("section.plaque"), h("section.plaque"), h("section.plaque")];
  function show({ bank, cognette, shoe, history, ended }) {
    redraw(bankBox, [bank, ended], () => [
      h("div.figure", h("h2", bank.suite ? "La suite" : t("Bank", "Banque")), h("p", { id: "bank" }, money(bank.amount ?? bank.suite))),
      facts([
        [t("Sabot", "Sabot"), bank.banker && seat(bank.banker)], [t("Offered to", "Proposée à"), bank.offered_to && seat(bank.offered_to)],
        [bank.banco === null ? t("Covered", "Couvert") : "Banco", !ended && bank.stakes.length > 0 && money(bank.covered)],
        [t("Player's hand", "Cartes de la ponte"), !ended && bank.holds_cards !== null && seat(bank.holds_cards)],
        ["Garage", bank.garage !== "0.00" && money(bank.garage)], [t("Banker keeps", "Reste au banquier"), bank.banker_takes && money(bank.banker_takes)],
      ])]);
    redraw(cognetteBox, cognette, () => [
      h("div.figure", h("h2", NAMES.cognette), h("p", money(cognette.total))),
      cognette.due && button([t("Paid", "Versée"), cognette.owed !== "0.00" && ` · ${money(cognette.owed)}`, key("G")], () => enter("paid"), { className: "lit" })]);
    redraw(shoeBox, [shoe, history], () => [
      h("div.figure", h("h2", t("Shoe", "Taille"), shoe.number && ` ${shoe.number}`),
        h("small", shoe.last_coup ? t("Last coup", "Dernier coup") : shoe.left === null ? t("not counted", "non comptée") : t(`${shoe.left} cards left`, `reste ${shoe.left} cartes`))),
      history.length > 0 && h("div.beads", history.slice(-30).map(bead))]);
  }
  return { elements: [bankBox, cognetteBox, shoeBox], show };
}

export function lamps() {
  const element = h("section.plaque.lamps", { ariaLabel: t("Lamps", "Lampes") });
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
