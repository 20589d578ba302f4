// The animated table, and the ring of seats. Lengths are hundredths of the table's width.

import { card } from "/common/cards.js";
import { NAMES, h, say, t } from "./page.js";

const inRow = (y) => (slot) => [5 + slot * 17.2 + (slot > 1 ? 2 : 0), y, 0];
const INSIDE = [77.5, 30, 0];
const PLACES = {
  player: inRow(22), banker: inRow(60), sabot: () => [77.5, 41, 0], mouth: () => [77.5, 52, 0],
  aside: () => [77.5, 4, 8], floor: () => [42, 86, 78], gone: () => [-20, 40, -20],
};

export class Cloth {
  constructor(indices, pace) {
    this.indices = indices;
    this.cards = new Map();
    this.voices = { croupier: h("p.voice.croupier"), player: h("p.voice.player"), banker: h("p.voice.banker") };
    this.sabot = h("div.sabot", h("span", t("Sabot")), (this.left = h("b")));
    this.bets = h("p.bets");
    const names = ["player", "banker"].map((hand) => h(`p.name.${hand}`, NAMES[hand]));
    this.node = h("div.stage", h("div.cloth", { ariaLive: "polite" }, h("div.felt"), names, this.sabot, this.bets, Object.values(this.voices)));
    this.node.style.setProperty("--slide", `${Math.min(380, pace * 0.4)}ms`);
  }

  /** Shows the table as it is after these beats. */
  show(beats) {
    const moves = new Map(beats.flatMap((beat) => beat.moves).map((move) => [move.card, move]));
    for (const [id, { node }] of this.cards) {
      if (!moves.has(id) && this.cards.delete(id)) node.remove();
    }
    // A card that is taken away keeps the side that it showed.
    const faces = new Map(beats.flatMap((beat) => beat.moves).filter((move) => move.to !== "gone").map((move) => [move.card, move.face]));
    for (const move of moves.values()) this.place(move, faces.get(move.card));
    const { who, says, bets_open: open, left } = beats.at(-1);
    for (const [speaker, bubble] of Object.entries(this.voices)) bubble.textContent = speaker === who ? say(says) : "";
    this.bets.textContent = open ? t("Bets open") : t("Bets closed");
    this.bets.classList.toggle("open", open);
    this.left.textContent = left === null ? "" : left ? t("{left} left", { left }) : t("empty");
    this.sabot.classList.toggle("empty", left === 0);
  }

  place({ card: id, to, slot, askew }, face) {
    if (!this.cards.has(id)) {
      const node = this.node.firstChild.appendChild(h("div.slider"));
      this.cards.set(id, { node });
      lay(node, ...INSIDE);
      // Makes the browser lay it in the sabot first, so that it slides from there.
      node.getBoundingClientRect();
    }
    const held = this.cards.get(id);
    if (held.face !== face) held.node.replaceChildren(card((held.face = face), this.indices));
    const [x, y, turn] = PLACES[to](slot);
    lay(held.node, x + (askew ? 3 : 0), y + (askew ? 1.5 : 0), turn + (askew ? 9 : 0));
    held.node.dataset.at = to;
  }
}

function lay(node, x, y, turn) {
  Object.assign(node.style, { left: `${x}%`, top: `${y / 1.08}%`, rotate: `${turn}deg` });
}

/** Seen from above, with the croupier at the foot and seat 1 at his right. */
export function ring({ seats, guests }) {
  const at = (node, seat, across, down) => {
    const angle = Math.PI / 2 - (2 * Math.PI * seat) / (seats + 1);
    Object.assign(node.style, { left: `${50 + across * Math.cos(angle)}%`, top: `${50 + down * Math.sin(angle)}%` });
    return node;
  };
  const kind = (guest) => (!guest ? "" : guest.banker ? "banker" : "taken");
  const chairs = Array.from({ length: seats }, (_, n) => at(h(`span.chair.${kind(guests.find((guest) => guest.seat === n + 1))}`, n + 1), n + 1, 45, 44));
  const rows = guests.map((guest) => h(`li.${kind(guest)}`, h("b", guest.seat || t("Standing")), say(guest.label)));
  return h("div.ring", h("ul", rows), chairs, at(h("span.chair.own", t("Croupier")), 0, 45, 44));
}
