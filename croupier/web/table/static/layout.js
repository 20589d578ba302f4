// The cloth with both hands, and the shoe's history: the same on the console, the display and the review.

import { HANDS, NAMES, RESULTS, button, card, cardName, h, redraw, t } from "./kit.js";

const SLOTS = 3;

/** With `onTap`, each card is a button. */
export function layout(onTap = null) {
  const sides = Object.fromEntries(HANDS.map((hand) => [hand, { points: h("p.points"), cards: h("div.cards") }]));
  const loose = h("div.loose");
  const element = h("section.layout", { ariaLabel: t("The cards") }, h("div.sides",
    HANDS.map((hand) => (sides[hand].box = h(`div.side.${hand}`, h("div.head", h("h2", NAMES[hand]), sides[hand].points), sides[hand].cards)))), loose);

  function laid({ id, card: code }, marked) {
    const label = t("{card}: correct it", { card: cardName(code) });
    const made = onTap ? button(card(code), () => onTap(id), { ariaLabel: label, ariaPressed: id === marked }) : h("div", card(code));
    made.className = id === marked ? "laid marked" : "laid";
    return made;
  }

  function show(view, marked = null) {
    for (const hand of HANDS) {
      const { cards, total } = view[hand];
      sides[hand].points.textContent = total ?? "";
      sides[hand].box.classList.toggle("wins", view.winner === hand);
      sides[hand].box.classList.toggle("due", view.call_kind === "call" && !view.ended && cards.length > 0 && view.turn?.hand === hand);
      redraw(sides[hand].cards, [cards, marked], () =>
        Array.from({ length: Math.max(SLOTS, cards.length) }, (_, at) => (cards[at] ? laid(cards[at], marked) : h("div.laid.slot"))));
    }
    redraw(loose, [view.unplaced, marked], () => view.unplaced.slice(0, 6).map((dealt) => laid(dealt, marked)));
  }
  return { element, show };
}

/** A letter as well as a colour, so that it reads without colour vision. */
export function bead({ coup, winner }) {
  const label = t("Coup {coup}, {result}", { coup, result: RESULTS[winner] ?? t("no result") });
  return h(`span.bead.${winner ?? "none"}`, { role: "img", title: label, ariaLabel: label }, winner ? NAMES[winner][0] : "–");
}
