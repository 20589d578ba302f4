// The lesson in punto banco. Its tableau, calls, odds and remedies come from the school, under the house's own rules.

import { hand } from "/common/cards.js";
import { fiveRoads } from "/common/roads.js";
import { plainTableau } from "./charts.js";
import { grid, h, panel, percent, say, t } from "./page.js";
import { chip, HANDS } from "./paying.js";
import { ruling } from "./review.js";
import { amount } from "./stakes.js";

/** @typedef {{ rules: any, punto: any }} Facts As croupier/school/lesson.py and punto_lesson.py give them. */

/** @param {string} text */
const p = (text) => h("p", text);

/** @param {string} indices */
const theGame = (indices) =>
  panel(
    t("1. The game"),
    p(
      t(
        "You deal two hands, the Player and the Banker, and nobody chooses anything. Guests bet against the house on either hand, on a tie or on a pair. The hand nearer 9 wins.",
      ),
    ),
    p(t("Count the pips, count nothing for a ten or a picture, and keep the last digit.")),
    h(
      "div.baize.small",
      hand("7 + 6 → 3", ["7H", "6S"], indices),
      hand("0 + 8 → 8", ["KC", "8D"], indices),
      hand("1 + 0 + 4 → 5", ["AS", "10H", "4C"], indices),
    ),
    p(t("An 8 or a 9 on two cards is a natural. It is shown at once, and neither side draws.")),
  );

/**
 * @param {Record<string, Record<string, string>>} calls
 * @param {string} indices
 */
function theCalls(calls, indices) {
  const steps = {
    open: t("Check each bet against the table's limits."),
    close: t(
      "Only now deal: Player, Banker, Player, Banker. In a squeezed game the cards go face down, and both hands are shown before any third card, the Player's first.",
    ),
    points: t("Call the points of both hands."),
    natural: t("A natural ends the coup here."),
    player: t("If the Player must draw, deal his card face up, and call his new points."),
    banker: t("Then say whether the Banker draws or stands."),
    result: t(
      "Call the winner, the higher points first, and then any pair. Leave the cards until every bet is settled.",
    ),
  };
  const step = (/** @type {string[]} */ [name, text]) => h("li", h("q", say(calls[name])), " ", text);
  return panel(
    t("2. The calls"),
    h("ol.steps", Object.entries(steps).map(step)),
    h("div.baize.small", hand(HANDS.player, ["2H", "2S", "8C"], indices), hand(HANDS.banker, ["QH", "6D"], indices)),
  );
}

/**
 * @param {any} punto
 * @param {string} indices
 */
function takingAndPaying({ bets, stake, chips, paying }, indices) {
  const heads = ["", t("a bet|Pays"), t("On {stake}", { stake: amount(stake) }), t("House edge")];
  const row = (/** @type {any} */ { label, odds, paid, edge }) => [
    say(label),
    t("{odds} to 1", { odds }),
    amount(paid),
    percent(100 * edge, 2),
  ];
  return panel(
    t("4. Taking and paying"),
    paying.map(say).map(p),
    h("div.odds", grid(heads, bets.map(row))),
    p(t("Only a winning bet on the Banker bears commission. To find 5%, take a tenth and halve it.")),
    h(
      "div.baize.small",
      hand(t("A pair"), ["QS", "QD"], indices),
      hand(t("No pair"), ["KS", "QD"], indices),
      hand(t("No pair"), ["3C", "AH", "3D"], indices),
      h("span.in-chips", chips.map(chip)),
    ),
  );
}

/** @param {Facts} facts */
const theShoe = ({ rules, punto }) =>
  panel(
    t("5. The shoe"),
    p(
      t("Decks in the shoe: {decks}. Cards behind the stop card: {count}.", {
        decks: rules.decks,
        count: punto.stop_card,
      }),
    ),
    punto.opening_burn === "turn"
      ? p(t("Turn up the first card, and burn as many more as it counts, or ten for a ten or a picture."))
      : punto.opening_burn > 0 && p(t("Cards to burn: {count}.", { count: punto.opening_burn })),
    punto.one_more_coup
      ? p(t("When the stop card comes out, finish the coup and deal one more."))
      : p(t("When the stop card comes out, finish the coup and deal no other.")),
  );

/** @param {import("/common/roads.js").Roads} roads */
function theRoads(roads) {
  const [beads, big, ...derived] = fiveRoads(roads, { beads: 14, big: 18, derived: 24 });
  return panel(
    t("6. The roads"),
    p(t("The bead plate has every result in order, down each column. A dot marks a pair.")),
    beads,
    p(
      t(
        "The big road begins a column whenever the other hand wins: red for the Banker, blue for the Player. A green stroke is a tie. A streak that reaches the bottom turns right, and is called a dragon.",
      ),
    ),
    big,
    p(
      t(
        "The other three compare each streak with the one that came one, two or three before it. Red means that it is repeating that one, and blue that it is not.",
      ),
    ),
    derived,
    p(t("The roads foretell nothing. Never advise a guest from them.")),
  );
}

/**
 * @param {Facts} facts
 * @param {string} indices
 */
export function puntoLesson(facts, indices) {
  const { rules, punto } = facts;
  const remedies = Object.values(rules.irregularities).map((it) =>
    h("details", h("summary", say(it.what)), ruling(it)),
  );
  return [
    theGame(indices),
    theCalls(punto.calls, indices),
    panel(
      t("3. The tableau"),
      p(t("Third cards follow this table (house rules: {house}). Any departure is a misdeal.", { house: rules.house })),
      plainTableau(rules),
      h("p.dim", t("The column with a dash is for a Player who took no third card.")),
    ),
    takingAndPaying(punto, indices),
    theShoe(facts),
    theRoads(punto.roads),
    panel(t("7. Misdeals and remedies"), remedies),
  ];
}
