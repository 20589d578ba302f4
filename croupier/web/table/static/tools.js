// The console's dialogs. Each gets its box, a way to enter and a way to enter and close, and gives back how to draw.

import { NAMES, button, facts, fill, form, h, key, money, redraw, seat, t } from "./kit.js";
import { api } from "./link.js";
import { offered } from "./offered.js";
import { SUIT_KEYS } from "./pad.js";

const press = (label, entry, enter, properties) => button(label, () => enter(entry), properties);

export function shoe({ body, finish }) {
  const count = h("div");
  fill(body, count,
    h("div.tiles", press(t("Stop card"), "stop", finish), press(t("Burn a card"), "burn", finish),
      press(t("New shoe"), "shoe", finish), h("a.button", { href: "/closing" }, t("Close the séance"))));
  return ({ shoe: { number, left, previous } }) => fill(count, facts([
    [t("Shoe"), number], [t("Cards left"), left],
    previous && [t("Last shoe"), previous.balanced ? t("balances") : t("does not balance")],
    previous && [t("Dealt, burnt, left"), `${previous.dealt}, ${previous.burnt}, ${previous.left}`],
    previous && [t("In excess"), Object.keys(previous.excess).join(" ")],
  ]));
}

export function incident({ body, finish }) {
  const which = h("select");
  const flag = ({ entry, label }) => button(label, () => finish(which.value ? `${entry}=${which.value}` : entry));
  const flags = h("div.tiles");
  api("about").then(({ irregularities }) => fill(flags, irregularities.map(flag)), () => {});
  const voiding = offered("void", finish);
  fill(body, h("label", t("The card concerned"), which), flags,
    h("div.row", press(t("A card went unseen"), "missed", finish), voiding.element));
  return (view) => {
    const cards = ["player", "banker"].flatMap((hand) => view[hand].cards.map(({ id }, at) => [id, `${NAMES[hand]} ${at + 1}`]));
    voiding.show(view);
    redraw(which, cards, () => [["", t("None in particular")], ...cards].map(([value, label]) => h("option", { value }, label)));
  };
}

export function relief({ body, finish }) {
  const state = h("div");
  const name = h("input", { name: "by", required: true, maxLength: 100, autocomplete: "off" });
  fill(body, state, form((signature) => finish("relief", signature),
    h("label", t("Incoming croupier"), name), h("label", t("Note"), h("input", { name: "reason", maxLength: 500 })),
    h("button.lit", t("Take over the table"))));
  name.focus();
  return ({ croupier, coup, bank, cognette, shoe: { left }, history, offers }) => fill(state, facts([
    [t("Outgoing"), croupier], [t("Coup"), coup],
    ...(offers.seats.length ? [[t("Bank"), money(bank.amount)], [t("Sabot"), bank.banker && seat(bank.banker)],
      [NAMES.cognette, money(cognette.total)], [t("Still to drop"), money(cognette.owed)]] : []),
    [t("Cards left"), left],
    [t("Unruled misdeals"), history.filter((past) => past.unruled).map((past) => past.coup).join(", ") || t("none")],
  ]));
}

export function typing({ body, finish }) {
  const typed = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, required: true, placeholder: "P:4H   bank:3=1000   fix:P1=4H" });
  const line = (keys, meaning) => [h("span", keys.split(" ").map(key)), meaning];
  const hasBank = !document.body.hasAttribute("data-bankless");
  fill(body, form(() => finish(typed.value, { typed: true }), h("label", t("Entry"), typed), h("button.lit", t("OK"))), facts([
    line(t("Space PgDn"), hasBank ? t("The pedal: show, show, end") : t("The pedal")),
    line(`${t("A…K")} ${[...SUIT_KEYS].join(" ")}`, t("A card: rank (0 for ten), then ♠ ♥ ♦ ♣")),
    line("↑ ↓", t("Where that card goes")), line("← → ⏎", t("A ruling or an answer")),
    hasBank && line("= S", t("An amount, then its seat")),
  ]));
  typed.focus();
  return () => {};
}
