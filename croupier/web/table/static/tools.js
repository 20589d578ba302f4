// The console's dialogs. Each gets its box, a way to enter and a way to enter and close, and gives back how to draw.

import { NAMES, button, facts, fill, form, h, key, money, redraw, seat, t } from "./kit.js";
import { api } from "./link.js";

const press = (label, entry, enter, properties) => button(label, () => enter(entry), properties);

export function bets({ body, enter }) {
  let [view, chosen] = [null, null];
  const amount = h("input", { inputMode: "decimal", autocomplete: "off", maxLength: 20 });
  const [seats, summary, others] = [h("div.seats"), h("div"), h("div.row")];
  const sum = (kind) => async () => (await enter(`${kind}:${chosen === null ? "" : `${chosen}=`}${amount.value.trim()}`)) && (amount.value = "");
  const withSum = [button(t("Bet"), sum("bet")), button(t("New bank"), sum("bank")), button(t("Bid"), sum("bid"))];
  const withSeat = [[t("Banco"), "banco:_"], [t("Avec la table"), "avec:_"], [t("Withdraw"), "bet:_=0"], [t("Take la suite"), "take:_"]]
    .map(([label, entry]) => button(label, () => enter(entry.replace("_", chosen))));
  amount.oninput = () => draw(view);
  amount.addEventListener("keydown", (event) => event.key === "Enter" && withSum[view.bank.amount === null ? 1 : 0].click());

  function chair(number) {
    const stake = view.bank.stakes.filter((each) => each.seat === number && !view.ended).map((each) => money(each.amount)).join(" + ");
    return [h("b", number || t("Standing")), h("small", number === view.bank.banker ? NAMES.banker : stake)];
  }

  function draw(now) {
    const { bank } = (view = now);
    redraw(seats, view.seats, () => Array.from({ length: view.seats + 1 }, (_, at) => (at + 1) % (view.seats + 1)).map((number) =>
      button("", () => { chosen = chosen === number ? null : number; draw(view); }, { value: number, ariaLabel: seat(number) })));
    for (const each of seats.children) fill(Object.assign(each, { ariaPressed: Number(each.value) === chosen }), chair(Number(each.value)));
    for (const each of withSum) each.disabled = !amount.value.trim();
    for (const each of withSeat) each.disabled = chosen === null;
    withSeat[3].hidden = !bank.suite;
    fill(summary, facts([[t("Bank"), money(bank.amount)], [t("Covered"), bank.amount && !view.ended && money(bank.covered)],
      [t("La suite"), bank.suite && money(bank.suite)], [t("Offered to"), bank.offered_to && seat(bank.offered_to)]]));
  }

  fill(others, press(t("Rien ne va plus"), "close", enter), press(t("Banker passes"), "pass", enter),
    press(t("Bank declined"), "decline", enter), press(t("Garage"), "garage", enter));
  fill(body, summary, seats, h("div.row", h("label", t("Amount"), amount), withSum), h("div.row", withSeat), others);
  return draw;
}

export function shoe({ body, finish }) {
  const count = h("div");
  fill(body, count,
    h("div.tiles", press(t("Stop card"), "stop", finish), press(t("Burn a card"), "burn", finish),
      press(t("New shoe"), "shoe", finish, { className: "lit" }), press(t("New session"), "session", finish)),
    h("p.dim", t("A new shoe cannot be undone, and opens the old one's sealed cards to review. A new session starts the cognette's total again.")));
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
  fill(body, h("label", t("The card concerned"), which), flags,
    h("div.row", press(t("A card went unseen"), "missed", finish), press(t("Void this coup"), "rule:void", finish)));
  return (view) => {
    const cards = ["player", "banker"].flatMap((hand) => view[hand].cards.map(({ id }, at) => [id, `${NAMES[hand]} ${at + 1}`]));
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
  fill(body, form(() => finish(typed.value), h("label", t("Entry"), typed), h("button.lit", t("OK"))), facts([
    line(t("Space PgDn"), t("The pedal: show, show, end")),
    line(t("A…K S H D C"), t("A card: rank (0 for ten), then ♠ ♥ ♦ ♣")),
    line("↑ ↓", t("Where that card goes")), line("← → ⏎", t("A ruling or an answer")),
  ]));
  typed.focus();
  return () => {};
}
