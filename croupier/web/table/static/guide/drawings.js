// The guide's pictures. Each is drawn on a board 320 wide and 200 high, in the classes of guide.css.

import { svg } from "/common/elements.js";

/** @param {any[]} parts */
const board = (...parts) => svg("svg", { class: "drawing", viewBox: "0 0 320 200", "aria-hidden": true }, parts);

/**
 * @param {string} paint
 * @param {string} d
 */
const path = (paint, d) => svg("path", { class: paint, d });

/** @type {(paint: string, x: number, y: number, width: number, height: number, rx?: number) => Element} */
const box = (paint, x, y, width, height, rx = 2) => svg("rect", { class: paint, x, y, width, height, rx });

/** @type {(paint: string, cx: number, cy: number, r: number) => Element} */
const disc = (paint, cx, cy, r) => svg("circle", { class: paint, cx, cy, r });

/** @type {(text: string | number, x: number, y: number) => Element} */
const label = (text, x, y) => svg("text", { x, y }, String(text));

/** @type {(paint: string, x: number, y: number) => Element[]} */
const twoCards = (paint, x, y) => [box(paint, x, y, 17, 24), box(paint, x + 20, y, 17, 24)];

/**
 * The table from above, with the croupier at the bottom.
 * @param {number} seats
 * @param {boolean} hasBank If so a guest holds the sabot, and otherwise the croupier.
 */
export function table(seats, hasBank) {
  const places = Array.from({ length: seats }, (_, at) => {
    const angle = Math.PI / 2 - (2 * Math.PI * (at + 1)) / (seats + 1);
    return [160 + 143 * Math.cos(angle), 98 + 84 * Math.sin(angle)];
  });
  const holder = Math.floor(seats / 4);
  const [x, y] = hasBank ? places[holder] : [205, 182];
  return board(
    svg("ellipse", { class: "baize", cx: 160, cy: 98, rx: 124, ry: 66 }),
    places.map(([x, y], at) => [disc(hasBank && at === holder ? "banker" : "dark", x, y, 11), label(at + 1, x, y + 4)]),
    disc("gold", 160, 184, 11),
    twoCards(hasBank ? "back" : "paper", 115, 86),
    twoCards(hasBank ? "back" : "paper", 168, 86),
    box("wood", 160 + (x - 160) * 0.62 - 16, 98 + (y - 98) * 0.52 - 8, 32, 16),
  );
}

export const phoneAbove = () =>
  board(
    path("beam", "M160 44L58 166H262Z"),
    box("baize", 24, 166, 272, 14, 4),
    [98, 122, 178, 202].map((x) => box("paper", x, 162, 20, 4, 1)),
    path("arm", "M288 166V70Q288 30 248 30H196"),
    box("dark", 126, 22, 72, 16, 5),
    disc("gold", 160, 40, 4),
    path("rule", "M34 40V160M28 40H40M28 160H40"),
    label("1 m", 56, 92),
  );

export const twoZones = () =>
  board(
    box("baize", 20, 20, 280, 160, 10),
    box("player", 44, 56, 104, 88, 6),
    box("banker", 172, 56, 104, 88, 6),
    twoCards("paper", 78, 88),
    twoCards("paper", 206, 88),
  );

export const plinth = () =>
  board(
    box("baize", 10, 166, 300, 14, 4),
    path("dark", "M20 166V112H196L304 166Z"),
    path("wood", "M24 110V44H108L140 110Z"),
    path("beam", "M164 150L144 113H184Z"),
    box("gold", 155, 148, 18, 12),
    box("back", 142, 106, 44, 4, 1),
  );

/** @param {string} [lit] The lamp that is being tried. */
export const lamps = (lit) =>
  board(
    box("baize", 10, 20, 300, 160, 10),
    ["player", "third", "banker"].map((lamp, at) => [
      box("wood", 52 + 66 * at, 110, 10, 56),
      box(lamp === lit ? "glow" : "dark", 35 + 66 * at, 36, 44, 82, 18),
    ]),
    disc(lit === "cognette" ? "glow" : "dark", 266, 100, 24),
    box("gold", 252, 98, 28, 4),
  );

export const tablet = () =>
  board(
    box("dark", 20, 50, 130, 84, 6),
    box("baize", 30, 60, 110, 64),
    path("dark", "M6 146L20 134H150L164 146Z"),
    twoCards("paper", 66, 80),
    path("rule", "M172 84Q184 98 172 112M186 74Q206 98 186 122"),
    box("dark", 216, 36, 90, 126, 10),
    box("baize", 225, 48, 72, 102),
    twoCards("paper", 242, 86),
  );
