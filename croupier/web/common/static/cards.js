// Cards with their pips, so that they can be read with no index as traditional baccarat cards must be.

import { h, svg } from "./elements.js";
import { t } from "./words.js";

export const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const FRENCH = { A: "1", J: "V", Q: "D", K: "R" };
const STEM = "M0 1C0 6-2 9-4 10H4C2 9 0 6 0 1Z";
const SHAPES = {
  S: `M0-10C3-5 9-2 9 3C9 8 2 8 0 3C-2 8-9 8-9 3C-9-2-3-5 0-10Z${STEM}`,
  H: "M0 10C-3 5-9 1-9-4C-9-10-2-11 0-4C2-11 9-10 9-4C9 1 3 5 0 10Z",
  D: "M0-10.5Q3-4 8 0Q3 4 0 10.5Q-3 4-8 0Q-3-4 0-10.5Z",
  C: `M-2-1A4.7 4.7 0 1 1 2-1A4.6 4.6 0 1 1 .5 4H-.5A4.6 4.6 0 1 1-2-1Z${STEM}`,
};
// Columns are -1, 0, 1 and rows run from -1 to 1.
const sides = (...rows) => rows.flatMap((row) => [[-1, row], [1, row]]);
const middle = (...rows) => rows.map((row) => [0, row]);
const PIPS = {
  A: middle(0), 2: middle(-1, 1), 3: middle(-1, 0, 1), 4: sides(-1, 1), 5: [...sides(-1, 1), ...middle(0)],
  6: sides(-1, 0, 1), 7: [...sides(-1, 0, 1), ...middle(-0.5)], 8: [...sides(-1, 0, 1), ...middle(-0.5, 0.5)],
  9: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(0)], 10: [...sides(-1, -1 / 3, 1 / 3, 1), ...middle(-2 / 3, 2 / 3)],
};
const HATS = { J: "M-12-36L-9-46L14-48L19-41L11-36Z", Q: "M-10-36L-12-46L-5-42L0-50L5-42L12-46L10-36Z", K: "M-11-36L-15-51L-6-44L0-52L6-44L15-51L11-36Z" };

const pip = (suit, x, y, size) => svg("path", { d: SHAPES[suit], transform: `translate(${x} ${y}) scale(${size} ${y > 1 ? -size : size})` });
const twice = (make) => [svg("g", {}, make()), svg("g", { transform: "rotate(180)" }, make())];

function court(rank, suit) {
  const part = (kind, d) => svg("path", { class: kind, d });
  return [part("frame", "M-28-54H28V54H-28Z"), twice(() => [
    part("gilt", rank === "Q" ? "M-11-37H11L16-13H-16Z" : "M-11-37H11L13-23H-13Z"),
    part("robe", "M-27 0L-23-14L-8-19H8L23-14L27 0Z"), part("gilt", "M-6-19H6L10 0H-10Z"),
    part("skin", "M-8-36H8V-25L0-17L-8-25Z"), rank === "K" ? part("frame", "M-8-25L0-23L8-25L0-11Z") : [],
    part(rank === "J" ? "robe" : "gilt", HATS[rank]), part("eyes", "M-5-31H-2M2-31H5"), pip(suit, -20, -29, 0.6),
  ])];
}

function face(rank, suit, indices) {
  const plain = indices === "none";
  const [across, down, size] = plain ? [26, 48, 1.25] : [17, 43, 0.92];
  const body = rank in HATS
    ? svg("g", { transform: plain ? "scale(1.4 1.15)" : "scale(.9 1)" }, court(rank, suit))
    : PIPS[rank].map(([column, row]) => pip(suit, column * across, row * down, rank === "A" ? 2.2 : size));
  const letters = (indices === "fr" && FRENCH[rank]) || rank;
  const squeeze = rank === "10" ? { textLength: 21, lengthAdjust: "spacingAndGlyphs" } : {};
  const index = () => [svg("text", { x: -37, y: -44, ...squeeze }, letters), pip(suit, -37, -31, 0.72)];
  return svg("svg", { viewBox: "-50 -70 100 140", "aria-hidden": true }, body, plain ? [] : twice(index));
}

export const cardName = (code, indices) => ((indices === "fr" && FRENCH[code.slice(0, -1)]) || code.slice(0, -1)) + (SUITS[code.at(-1)] ?? "?");

/** A card's code, "stop", or null or "XX" for a back. */
export function card(code, indices = "en") {
  if (!code || code === "XX") return h("div.card.back", { role: "img", ariaLabel: t("Face-down card") });
  if (code === "stop") return h("div.card.stop", t("Stop card"));
  const about = { role: "img", ariaLabel: cardName(code, indices) };
  if (code.includes("?") || code[0] === "0") return h("div.card.vague", about, about.ariaLabel);
  return h(/[HD]$/.test(code) ? "div.card.red" : "div.card", about, face(code.slice(0, -1), code.at(-1), indices));
}

export const hand = (label, codes, indices) => h("figure.hand", label && h("figcaption", label), h("div", codes.map((code) => card(code, indices))));
