// A card in two taps, rank then suit: to deal it by hand, to correct it, or to answer a question about it.

import { NAMES, SUITS, button, cardName, fill, h, key, t } from "./kit.js";

const RANKS = Object.fromEntries("A 2 3 4 5 6 7 8 9 10 J Q K".split(" ").map((rank) => [rank, cardName(`${rank}S`).slice(0, -1)]));
const RANK_KEYS = { 1: "A", a: "A", 0: "10", t: "10", j: "J", v: "J", q: "Q", d: "Q", k: "K", r: "K" };
const SUIT_NAMES = { S: t("Spades"), H: t("Hearts"), D: t("Diamonds"), C: t("Clubs") };
/** In the order ♠ ♥ ♦ ♣. The English letters serve too, where the language has not taken them. */
export const SUIT_KEYS = t("keys for spades, hearts, diamonds, clubs|SHDC");
const SUIT_BY_KEY = Object.fromEntries(["SHDC", SUIT_KEYS].flatMap((keys) => [...keys.toLowerCase()].map((letter, at) => [letter, "SHDC"[at]])));
const DESTINATIONS = { "": t("In turn"), "P:": NAMES.player, "B:": NAMES.banker, "burn:": t("Burnt") };
const DUE = { player: "P:", banker: "B:" };
const NOTHING = { fixing: null, to: null, rank: null, answers: null };

export function pad(enter, onChange) {
  let [view, picked] = [null, NOTHING];
  const ranks = Object.keys(RANKS).sort((one, other) => (other === "A") - (one === "A")).map((rank) => button(RANKS[rank], () => pickRank(rank), { value: rank }));
  const suits = Object.keys(SUITS).map((suit, at) => button([SUITS[suit], key(SUIT_KEYS[at])], () => give(picked.rank + suit), { ariaLabel: SUIT_NAMES[suit], className: `suit-${suit}` }));
  const destinations = Object.entries(DESTINATIONS).map(([to, label]) => button(label, () => pick({ to }), { value: to }));
  const unread = button("?", () => give(picked.rank ? `${picked.rank}?` : "??"), { ariaLabel: t("Not known") });
  const correcting = [button(t("No such card"), () => give("none")), button(t("Leave it"), () => pick(NOTHING))];
  const dealing = button(t("Deal a card instead"), () => pick({ to: DUE[view.offers.card.to] ?? "" }));
  const [prompt, side] = [h("p.prompt"), h("div.keys.where")];
  const element = h("section.pad", { ariaLabel: t("Card pad") }, h("div.keys.ranks", ranks, unread), h("div.keys.suits", suits), side);

  // Whether a card is an answer is settled at its first tap, by what the pad showed then.
  const asked = () => (picked.to !== null ? null : picked.rank ? picked.answers : view.offers.card.names);
  const target = () => picked.fixing ?? asked();
  // The hand that a card is due to is lit beforehand, so the croupier sees it and can change it.
  const destination = (table = view, { to } = picked) => to ?? DUE[table.offers.card.to] ?? "";
  const pickRank = (rank) => pick({ rank, answers: asked() });

  function pick(change) {
    picked = { ...picked, ...change };
    onChange();
  }

  function give(code) {
    const [chosen, isAnswer] = [picked, asked() !== null];
    // A card that is keyed before the last has been answered goes by the table as that one leaves it.
    enter((table) => {
      const id = chosen.fixing ?? (isAnswer ? table.offers.card.names : null);
      return id ? `fix:${id}=${code}` : destination(table, chosen) + code;
    });
    pick(NOTHING);
  }

  function show(now, isWanted) {
    if (now.coup !== view?.coup) picked = { ...picked, fixing: null };
    view = now;
    element.hidden = !(isWanted || target() || picked.rank || picked.to !== null);
    element.classList.toggle("asking", Boolean(target()));
    for (const each of ranks) each.ariaPressed = each.value === picked.rank;
    for (const each of suits) each.disabled = !picked.rank;
    for (const each of destinations) each.ariaPressed = each.value === destination();
    prompt.textContent = view.call_kind === "question" ? t("Its rank, then its suit.") : view.question?.text ?? "";
    const wanted = picked.fixing ? correcting : asked() ? [prompt, dealing] : destinations;
    if (side.firstChild !== wanted[0]) fill(side, wanted);
  }

  /** Whether the key was the pad's. */
  function takes(key) {
    const [rank, order] = [RANK_KEYS[key] ?? (Object.hasOwn(RANKS, key) && key), Object.keys(DESTINATIONS)];
    const turn = { arrowdown: 1, arrowup: order.length - 1 }[key];
    if (picked.rank && Object.hasOwn(SUIT_BY_KEY, key)) give(picked.rank + SUIT_BY_KEY[key]);
    else if (key === "?") unread.click();
    else if (rank) pickRank(rank);
    else if (turn) pick({ to: order[(order.indexOf(destination()) + turn) % order.length] });
    else if (key === "escape") pick(NOTHING);
    // A wrong letter for the suit must not become a press, which could turn up a hand.
    else return Boolean(picked.rank) && /^[a-z]$/.test(key);
    return true;
  }

  const tap = (id) => pick({ ...NOTHING, fixing: picked.fixing === id ? null : id });
  return { element, show, takes, tap, target };
}
