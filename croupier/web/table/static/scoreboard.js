// What the guests' display has in punto banco: each hand's pair, natural and result, the roads, and the shoe's tally.

import { fill, h, svg } from "/common/elements.js";
import { bead, fiveRoads, naturalDot, pairDot, WINNERS } from "/common/roads.js";
import { t } from "/common/words.js";
import { redraw } from "./kit.js";

/**
 * @typedef {import("/common/roads.js").Bead} Bead
 * @typedef {"player" | "banker"} Hand
 * @typedef {{ winner: string | null, pairs: Record<Hand, boolean | null>, naturals: Record<Hand, boolean | null> }} Score
 */

/** @type {Hand[]} */
const HANDS = ["player", "banker"];
/** The columns of each road, by the screen's shape. On a wide one they hold most shoes of 80 coups at one size. */
const WIDE = { beads: 14, big: 42, derived: 24 };
const TALL = { beads: 22, big: 32, derived: 42 };
/** Such as a television on its side. It has the room for one road under another, as scoreboard.css lays them. */
const TALL_SCREEN = matchMedia("(max-aspect-ratio: 3/5) and (min-height: 60rem)");
const PAIRS = { player: t("Player pair"), banker: t("Banker pair") };

/**
 * @param {Score} score
 * @param {Hand} hand
 */
const badges = ({ winner, pairs, naturals }, hand) => [
  winner === hand && h("b.won", t("of a hand|Wins")),
  winner === "tie" && h("b.tied", WINNERS.tie),
  naturals[hand] && h("b", t("Natural")),
  pairs[hand] && h("b", t("Pair")),
  // Two courts with no index may be a pair. The hand is known in full, but for that.
  pairs[hand] === null && naturals[hand] !== null && h("b.unsure", t("Pair?")),
];

/**
 * How often each thing has come, beside the sign that it has on the roads.
 * @param {Bead[]} beads
 */
function tally(beads) {
  /** @type {(label: string, sign: unknown, box: string, counts: (bead: Bead) => boolean) => HTMLElement} */
  const row = (label, sign, viewBox, counts) =>
    h(
      "div",
      h("dt", svg("svg", { class: "signs", viewBox, "aria-hidden": true }, sign), label),
      h("dd", beads.filter(counts).length),
    );
  const winners = /** @type {Bead["winner"][]} */ (Object.keys(WINNERS));
  const [whole, dot] = ["-10 -10 20 20", "-7 -7 14 14"];
  return [
    winners.map((winner) =>
      row(WINNERS[winner], bead({ winner, pairs: [], natural: false }), whole, (it) => it.winner === winner),
    ),
    HANDS.map((hand) => row(PAIRS[hand], pairDot(hand, 0), dot, (it) => it.pairs.includes(hand))),
    row(t("Natural"), naturalDot(), dot, (it) => it.natural),
  ];
}

/**
 * Lays the scoreboard out round the call and the two hands, and gives the function that shows a view on it.
 * @param {HTMLElement} main
 * @param {HTMLElement} limits
 * @returns {(view: { score: Score, roads: import("/common/roads.js").Roads }) => void}
 */
export function scoreboard(main, limits) {
  const [roads, counts] = [h("div.roads"), h("dl.counts")];
  const labels = { player: h("p.badges"), banker: h("p.badges") };
  for (const hand of HANDS) main.querySelector(`.side.${hand}`)?.append(labels[hand]);
  main.classList.add("scoreboard");
  main.append(counts, roads, limits);
  return (view) => {
    for (const hand of HANDS) fill(labels[hand], badges(view.score, hand));
    const drawRoads = () => {
      const columns = TALL_SCREEN.matches ? TALL : WIDE;
      redraw(roads, [view.roads, columns], () => fiveRoads(view.roads, columns));
    };
    TALL_SCREEN.onchange = drawRoads;
    drawRoads();
    redraw(counts, view.roads.bead_plate, () => tally(view.roads.bead_plate));
  };
}
