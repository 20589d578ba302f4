// The console's side: bank, cognette, shoe, the virtual board's lamps and the sabot's picture.

import { NAMES, cardName, facts, fill, h, money, redraw, t } from "./kit.js";
import { bead } from "./layout.js";
import { api, repeat } from "./link.js";

const LAMPS = { player: NAMES.player, third: t("Third"), banker: NAMES.banker, cognette: NAMES.cognette };
const MEANINGS = {
  off: "", card_due: t("card due"), choice: t("choice"), stands: t("stands"), wins: t("wins"),
  question: t("question"), sabot_passes: t("passes"), last_coup: t("last coup"), commission_due: t("due"), misdeal: t("misdeal"),
};

export function figures(bankButtons) {
  const [bankBox, cognetteBox, shoeBox] = [h("div.bank"), h("div.cognette"), h("section.plaque")];
  const sums = h("section.plaque.money", bankBox, cognetteBox, h("div.tiles", bankButtons));
  function show(view) {
    const { bank, cognette, shoe, history, burnt } = view;
    [bankBox.hidden, cognetteBox.hidden] = Array(2).fill(!view.offers.seats.length);
    sums.hidden = bankButtons.every((each) => each.hidden);
    const garage = bank.garage !== "0.00" && `${t("Garage")} ${money(bank.garage)}`;
    const keeps = bank.banker_takes && `${t("Banker keeps")} ${money(bank.banker_takes)}`;
    redraw(bankBox, bank, () => [h("h2", bank.suite ? t("La suite") : view.offers.amount === "bid" && bank.amount ? t("Highest bid") : t("Bank")),
      h("p", { id: "bank" }, bank.unknown ? "?" : money(bank.amount ?? bank.suite)),
      h("small", [keeps || (bank.has_bets && `${t("Covered")} ${money(bank.covered)}`), garage].filter(Boolean).join(" · "))]);
    fill(cognetteBox, h("h2", NAMES.cognette), h("p", money(cognette.total)));
    redraw(shoeBox, [shoe, history, burnt], () => [
      h("div.figure", h("h2", t("Shoe"), shoe.number && ` ${shoe.number}`),
        h("small", shoe.last_coup ? t("Last coup") : shoe.left === null ? t("not counted") : t("{left} cards left", { left: shoe.left }))),
      burnt.length > 0 && facts([[t("Burnt in this coup"), [burnt.length, burnt.at(-1).card && cardName(burnt.at(-1).card)].filter(Boolean).join(" · ")]]),
      history.length > 0 && h("div.beads", history.slice(-30).map(bead))]);
  }
  return { sums, shoe: shoeBox, show };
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
      return h("div", bulbs[name], h("span", label), h("small", MEANINGS[now?.lamps[name].meaning]));
    }));
    beat();
  }
  setInterval(beat, 100);
  return { element, show };
}

// A picture that is not fresh is hidden, so that a frozen one cannot be taken for the table.
function freshPicture(name, isWanted, everyMs, element) {
  const image = h("img", { alt: "", className: `${name}-picture`, hidden: true });
  repeat(async () => {
    const old = image.src;
    const jpeg = isWanted() && !document.hidden && (await api(`pictures/${name}`, { patience: 1500 }).catch(() => null));
    if (jpeg?.size) image.src = URL.createObjectURL(jpeg);
    (element ?? image).hidden = image.hidden = image.src === old;
    if (!image.hidden) URL.revokeObjectURL(old);
  }, everyMs);
  return image;
}

export function sabotPicture(isWanted) {
  const element = h("figure.lens", { hidden: true });
  fill(element, freshPicture("sabot", isWanted, 120, element), freshPicture("stitched", isWanted, 300), h("figcaption", NAMES.sabot));
  return element;
}
