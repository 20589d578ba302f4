// The tableau, plain or as a heat map, and the charts.

import { isPunto } from "./game.js";
import { DUTIES, NAMES, date, h, panel, percent, say, seconds, svg, t } from "./page.js";

const THIRDS = ["stood", 0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const LETTERS = { draw: t("initial of Draws|D"), stand: t("initial of Stands|S"), choose: "?" };

function tableau(rules, cell) {
  const head = (corner, labels) => h("tr", h("th", corner), labels.map((label) => h("th", { scope: "col" }, label)));
  const row = (label, cells) => h("tr", h("th", { scope: "row" }, label), cells);
  return [
    h("table.tableau", h("caption", t("The Player, by his total")),
      head("", [...rules.player.keys()]), row("", rules.player.map((duty, points) => cell(`player ${points}`, duty)))),
    h("table.tableau", h("caption", t("The Banker: his total down, the Player's third card across")),
      head("", THIRDS.map((third) => (third === "stood" ? (isPunto ? "–" : "non") : third))),
      rules.banker.map((duties, points) => row(points, duties.map((duty, n) => cell(`banker ${points} v ${THIRDS[n]}`, duty))))),
  ];
}

const legend = (items) => h("ul.legend", items.map(([kind, sign, label]) => h("li", h(`i.${kind}`, sign), label)));

export const plainTableau = (rules) => [
  tableau(rules, (_, duty) => h(`td.${duty}`, { title: DUTIES[duty] }, LETTERS[duty])),
  legend(Object.keys(LETTERS).filter((duty) => [rules.player, ...rules.banker].flat().includes(duty)).map((duty) => [duty, LETTERS[duty], DUTIES[duty]])),
];

export const levels = () => legend([["sure", "", t("90% right or more")], ["shaky", "", "60–89"], ["weak", "", t("under 60")], ["unmet", "·", t("not met")]]);

function heatMap(rules, cells) {
  const cell = (skill, duty) => {
    const met = cells[skill];
    if (!met) return h("td.unmet", { title: DUTIES[duty] }, "·");
    const share = Math.floor((100 * met.right) / met.tries);
    const title = `${DUTIES[duty]} · ${met.right}/${met.tries} · ${seconds(met.ms)}`;
    const made = h(`td.${share >= 90 ? "sure" : share >= 60 ? "shaky" : "weak"}`, { title }, share, h("small", `×${met.tries}`));
    made.dataset.skill = skill;
    return made;
  };
  return [tableau(rules, cell), levels()];
}

const [WIDTH, HEIGHT] = [300, 150];

function plot(label, below, ...marks) {
  const lines = [0, 50, 100].map((value) => {
    const y = HEIGHT * (1 - value / 100);
    return [svg("path", { class: "rule", d: `M0 ${y}H${WIDTH}` }), svg("text", { x: -8, y: y + 3, "text-anchor": "end" }, percent(value))];
  });
  const ends = ["start", "middle", "end"].map((anchor, n) => svg("text", { x: (n * WIDTH) / 2, y: HEIGHT + 20, "text-anchor": anchor }, below[n]));
  return svg("svg", { class: "chart", viewBox: `-42 -16 ${WIDTH + 54} ${HEIGHT + 44}`, role: "img", "aria-label": label }, lines, ends, ...marks);
}

const dot = (kind, [cx, cy], title) => svg("circle", { class: kind, cx, cy, r: 3.5 }, svg("title", {}, title));

export function progress({ progress: drills }) {
  const title = t("Progress");
  const runs = Object.values(drills).flat();
  if (!runs.length) return panel(title, h("p.dim", t("No answers yet.")));
  const lines = Object.entries(drills).map(([drill, own]) => {
    const points = own.map((run, n) => [own.length > 1 ? (WIDTH * n) / (own.length - 1) : WIDTH, HEIGHT * (1 - run.percent / 100)]);
    const dots = own.map((run, n) => dot(drill, points[n], `${date(run.time)} · ${percent(run.percent)} · ×${run.answers}`));
    return svg("g", {}, svg("polyline", { class: drill, points: points.join(" ") }), dots);
  });
  const times = runs.map((run) => run.time);
  return panel(title, plot(title, [date(Math.min(...times)), "", date(Math.max(...times))], lines),
    legend(Object.keys(drills).map((drill) => [`series-${drill}`, "", NAMES[drill]])),
    h("p.dim", t("Share of the marks, from the first answers to the latest.")));
}

/** A name tied to its dot, moved clear of those in `taken`: a good class crowds into one corner. */
function labelled([x, y], text, taken) {
  const [width, step] = [6 * text.length, y < HEIGHT / 2 ? 11 : -11];
  const box = { left: x + 12 + width > WIDTH ? x - 12 - width : x + 12, width, y: y + step };
  while (taken.some((it) => Math.abs(it.y - box.y) < 10 && it.left < box.left + width && box.left < it.left + it.width)) box.y += step;
  taken.push(box);
  const [end, anchor] = box.left > x ? [box.left, "start"] : [box.left + width, "end"];
  return [svg("path", { class: "tie", d: `M${x} ${y}L${end} ${box.y}` }), svg("text", { class: "who", x: end, y: box.y + 3, "text-anchor": anchor }, text)];
}

export function vigilance(trainees) {
  const title = t("Misdeals caught, named and remedied, against false alarms");
  const placed = trainees.filter((it) => it.catch_rate !== null || it.false_alarm_rate !== null);
  const labels = [];
  const dots = placed.map((it) => {
    const at = [(WIDTH * (it.false_alarm_rate ?? 0)) / 100, HEIGHT * (1 - (it.handled_rate ?? 0) / 100)];
    const name = placed.length <= 12 ? labelled(at, it.name.split(" ")[0].slice(0, 12), labels) : [];
    return svg("g", {}, name, dot("spot", at, `${it.name}: ${percent(it.handled_rate)} / ${percent(it.false_alarm_rate)}`));
  });
  return panel(title, plot(title, [percent(0), t("false alarms"), percent(100)], dots),
    h("p.dim", t("Top left is best.")));
}

export const tiles = (pairs) => h("dl.tiles", pairs.map(([label, value]) => h("div", h("dt", label), h("dd", value))));

export const figures = (it) => tiles([
  [t("Misdeals caught"), percent(it.catch_rate)], [t("False alarms"), percent(it.false_alarm_rate)],
  [t("Reaction"), seconds(it.reaction_ms)], [t("Draws right"), percent(it.draw)],
]);

export const heatPanel = (rules, report) => panel(t("The tableau, cell by cell"), heatMap(rules, report.cells));

export function faultsPanel(rules, report) {
  const worstFirst = Object.entries(report.faults).sort(([, a], [, b]) => a.right / a.tries - b.right / b.tries);
  const rows = worstFirst.map(([code, it]) => h("li",
    h("span", say(rules.irregularities[code]?.what) || code), h(it.right < it.tries ? "b.bad" : "b.good", `${it.right}/${it.tries}`),
    it.right > 0 && h("small", t("named {named} · remedy {remedied}", { named: it.named, remedied: it.remedied }), it.ms !== null && ` · ${seconds(it.ms)}`)));
  return rows.length > 0 && panel(t("Misdeals caught, worst first"), h("ul.faults", rows));
}
