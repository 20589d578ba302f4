// Pace, faults and cognette by croupier, table or date: a chart for each figure, and all of them as CSV.

import { fill, h } from "/common/elements.js";
import { language, locale, t } from "/common/words.js";
import { address, api, attempt, field, money, refusalLine } from "./kit.js";

const GROUPINGS = { croupier: t("By croupier"), table: t("By table"), date: t("By date") };
const FIGURES = {
  coups: t("Coups"),
  pace: t("Coups an hour"),
  misdeals: t("Misdeals"),
  overrides: t("Overrides"),
  questions: t("Questions"),
  cognette: t("Cognette"),
};

/** @param {string | number | null} figure An amount is a string. */
function shown(figure) {
  if (figure === null) return "–";
  return typeof figure === "string" ? money(figure) : figure.toLocaleString(language);
}

/** @param {string} day */
const dayName = (day) =>
  new Date(`${day}T12:00`).toLocaleDateString(locale, { weekday: "short", day: "numeric", month: "short" });

/**
 * A table whose cells are bars, so that it reads aloud and prints as it looks.
 * @param {any} report
 * @param {string} key
 * @param {string} title
 * @param {string} by
 */
function chart({ lines, total }, key, title, by) {
  const most = Math.max(...lines.map((/** @type {any} */ line) => Number(line[key])));
  const rows = lines.map((/** @type {any} */ line) => {
    const bar = h("i");
    bar.style.width = `${most > 0 ? (100 * Number(line[key])) / most : 0}%`;
    const name = h("th", { scope: "row" }, by === "date" ? dayName(line.name) : line.name);
    return h("tr", name, h("td.track", bar), h("td", shown(line[key])));
  });
  const heading = h("div.title", h("h3", title), h("b", shown(total[key])));
  return h(`section.plaque.chart.${key}`, heading, h("table", h("tbody", rows)));
}

export function reportScreen() {
  const [charts, refusal, saver] = [h("div.charts"), refusalLine(), h("a.button", { download: "" }, t("Save as CSV"))];
  const options = Object.entries(GROUPINGS).map(([value, label]) => h("option", { value }, label));
  const days = [field(t("First day"), "first", { type: "date" }), field(t("Last day"), "last", { type: "date" })];
  const grouping = h("label", t("Report"), h("select", { name: "by" }, options));
  const chooser = /** @type {HTMLFormElement} */ (h("form.row", { onchange: enter }, grouping, days, saver));
  chooser.onsubmit = (event) => event.preventDefault();
  let asked = 0;

  async function load() {
    const turn = ++asked;
    const given = [...new FormData(chooser)].filter(([, value]) => value);
    const query = /** @type {Record<string, string>} */ (Object.fromEntries(given));
    const report = await api("pit/report", { query }).catch((error) => {
      if (turn === asked) fill(charts);
      throw error;
    });
    if (turn !== asked) return;
    for (const day of ["first", "last"]) if (!query[day]) chooser[day].value = report[day];
    saver.setAttribute("href", address("pit/report.csv", query));
    const drawn = Object.entries(FIGURES).map(([key, title]) => chart(report, key, title, query.by));
    fill(charts, report.lines.length ? drawn : h("p.dim", t("Nothing was played on these days.")));
  }

  function enter() {
    attempt(refusal, load);
  }

  /** A screen that is left open overnight shows the new week when it is next entered. */
  function enterAfresh() {
    chooser.first.value = chooser.last.value = "";
    enter();
  }

  return { element: h("section.stack", h("h2", t("Reports")), chooser, refusal, charts), enter: enterAfresh };
}
