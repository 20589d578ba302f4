// The console's dialogs. Each gets its box, a way to enter and a way to enter and close, and gives back how to draw.

import { NAMES, button, facts, fill, form, h, key, money, redraw, seat, t } from "./kit.js";
import { api } from "./link.js";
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

const SEEN_BY_EYE = ["exposed_card", "dropped_card", "stuck_cards", "face_up_in_sabot", "card_returned", "card_switched", "early_card"];

export function incident({ body, finish }) {
  const which = h("select");
  const flag = ({ entry, label }) => button(label, () => finish(which.value ? `${entry}=${which.value}` : entry));
  const flags = h("div.tiles");
  api("about").then(({ irregularities }) => fill(flags, irregularities.filter(({ entry }) => SEEN_BY_EYE.includes(entry.slice(5))).map(flag)), () => {});
  const voiding = press("", "rule:void", finish);
  fill(body, h("label", t("The card concerned"), which), flags,
    h("div.row", press(t("A card went unseen"), "missed", finish), voiding));
  return (view) => {
    const cards = ["player", "banker"].flatMap((hand) => view[hand].cards.map(({ id }, at) => [id, `${NAMES[hand]} ${at + 1}`]));
    Object.assign(voiding, { textContent: t("Void coup {coup}", { coup: view.coup }), disabled: !cards.length });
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
  return ({ croupier, coup, bank, cognette, shoe: { left }, history }) => fill(state, facts([
    [t("Outgoing"), croupier], [t("Coup"), coup], [t("Bank"), money(bank.amount)], [t("Sabot"), bank.banker && seat(bank.banker)],
    [NAMES.cognette, money(cognette.total)], [t("Still to drop"), money(cognette.owed)], [t("Cards left"), left],
    [t("Unruled misdeals"), history.filter((past) => past.unruled).map((past) => past.coup).join(", ") || t("none")],
  ]));
}

export function typing({ body, finish }) {
  const typed = h("input", { autocomplete: "off", autocapitalize: "off", spellcheck: false, required: true, placeholder: "P:4H   bank:3=1000   fix:P1=4H" });
  const line = (keys, meaning) => [h("span", keys.split(" ").map(key)), meaning];
  fill(body, form(() => finish(typed.value, { typed: true }), h("label", t("Entry"), typed), h("button.lit", t("OK"))), facts([
    line(t("Space PgDn"), t("The pedal: show, show, end")),
    line(`${t("A…K")} ${[...SUIT_KEYS].join(" ")}`, t("A card: rank (0 for ten), then ♠ ♥ ♦ ♣")),
    line("↑ ↓", t("Where that card goes")), line("← → ⏎", t("A ruling or an answer")),
  ]));
  typed.focus();
  return () => {};
}
