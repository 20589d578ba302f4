// Draws the five roads. The table has worked out each mark's cell, so this knows no rules.

import { h, svg } from "./elements.js";
import { t } from "./words.js";

/**
 * @typedef {{ column: number, row: number }} Cell
 * @typedef {Cell & { coup: number, winner: "player" | "banker" | "tie", ties: number, pairs: string[], natural: boolean }} Bead
 * @typedef {Cell & { colour: string }} Echo
 * @typedef {{ bead_plate: Bead[], big_road: Bead[], big_eye_boy: Echo[], small_road: Echo[], cockroach_pig: Echo[] }} Roads
 */

const ROWS = 6;
/** A cell's side, in the picture's own units. Each mark is drawn round the middle of its cell. */
const SIDE = 20;
/** A road's name stands in its bottom row, from this share of its width, until a mark needs the place. */
const CAPTION_FROM = 0.68;
const SLASH = "M-6.5 6.5L6.5-6.5";
export const WINNERS = { player: t("Player"), banker: t("Banker"), tie: t("Tie") };

/**
 * The Banker's is at the top left and the Player's at the bottom right.
 * @param {string} hand
 * @param {number} away From the middle of the cell.
 */
export function pairDot(hand, away = 6.3) {
  const corner = hand === "banker" ? -away : away;
  return svg("circle", { class: `pair ${hand}`, cx: corner, cy: corner, r: 3.2 });
}

export const naturalDot = () => svg("circle", { class: "natural", r: 4.2 });

/** @param {Pick<Bead, "winner" | "pairs" | "natural">} bead */
export const bead = ({ winner, pairs, natural }) => [
  svg("circle", { class: `disc ${winner}${natural ? " natural" : ""}`, r: natural ? 8.6 : 9 }),
  svg("text", { class: "initial" }, WINNERS[winner][0]),
  pairs.map((hand) => pairDot(hand)),
];

/** @param {Bead} bead */
const hoop = ({ winner, ties, pairs, natural }) => [
  winner !== "tie" && [svg("circle", { class: `hoop ${winner}`, r: 7.4 }), natural && naturalDot()],
  ties > 0 && svg("path", { class: "slash tie", d: SLASH }),
  ties > 1 && svg("text", { class: "ties" }, ties),
  pairs.map((hand) => pairDot(hand)),
];

/**
 * One road. It has `columns` to start with, and its cells shrink when it needs more, so that it is always whole.
 * @template {Cell} Mark
 * @param {string} name
 * @param {string} label
 * @param {Mark[]} marks
 * @param {number} columns
 * @param {(mark: Mark) => unknown} draw
 */
function road(name, label, marks, columns, draw) {
  const wide = Math.max(columns, ...marks.map(({ column }) => column + 1));
  const [width, height] = [wide * SIDE, ROWS * SIDE];
  const down = Array.from({ length: wide + 1 }, (_, at) => `M${at * SIDE} 0V${height}`);
  const across = Array.from({ length: ROWS + 1 }, (_, at) => `M0 ${at * SIDE}H${width}`);
  const drawn = marks.map((mark, at) => {
    const transform = `translate(${(mark.column + 0.5) * SIDE} ${(mark.row + 0.5) * SIDE})`;
    const latest = svg("rect", { class: "latest", x: -SIDE / 2, y: -SIDE / 2, width: SIDE, height: SIDE });
    return svg("g", { class: "mark", transform }, at === marks.length - 1 && latest, draw(mark));
  });
  const lines = svg("path", { class: "lines", d: [...down, ...across].join("") });
  const about = {
    class: "signs",
    viewBox: `0 0 ${width} ${height}`,
    preserveAspectRatio: "xMinYMin",
    "aria-hidden": true,
  };
  const picture = svg("svg", about, lines, drawn);
  const isCovered = marks.some(({ column, row }) => row === ROWS - 1 && column > wide * CAPTION_FROM);
  const figure = h(`figure.road-grid.${name}`, h(isCovered ? "figcaption.covered" : "figcaption", label), picture);
  figure.style.aspectRatio = `${columns} / ${ROWS}`;
  return figure;
}

/**
 * @param {Roads} roads
 * @param {{ beads: number, big: number, derived: number }} columns How many each has to start with.
 */
export const fiveRoads = (roads, { beads, big, derived }) => [
  road("bead-plate", t("Bead plate"), roads.bead_plate, beads, bead),
  road("big-road", t("Big road"), roads.big_road, big, hoop),
  road("big-eye-boy", t("Big eye boy"), roads.big_eye_boy, derived, ({ colour }) =>
    svg("circle", { class: `hoop ${colour}`, r: 7 }),
  ),
  road("small-road", t("Small road"), roads.small_road, derived, ({ colour }) =>
    svg("circle", { class: `disc ${colour}`, r: 8.5 }),
  ),
  road("cockroach-pig", t("Cockroach pig"), roads.cockroach_pig, derived, ({ colour }) =>
    svg("path", { class: `slash ${colour}`, d: SLASH }),
  ),
];
