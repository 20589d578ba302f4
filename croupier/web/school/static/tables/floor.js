// The instructor's view of every real table: its cameras, and who is at it.

import { get, post, request } from "../api.js";
import { games, TITLES } from "../game.js";
import { afterTheTap, button, choice, field, form, h, link, t } from "../page.js";
import { described } from "./cameras.js";
import { mayFinish, progressLine } from "./dealing.js";
import { redraw } from "./phone.js";
import { helpers } from "./turn.js";

const LIVE_MS = 1000;
const KINDS = [
  ["none", t("None: a classmate marks")],
  ["phone", t("A phone above the table")],
  ["cable", t("Other cameras")],
];

/**
 * @param {any} table
 * @param {() => unknown} done
 */
function cameraForm({ number, sources: { sabot, overhead } }, done) {
  const kind = sabot || (overhead && overhead !== "phone") ? "cable" : (overhead ?? "none");
  const typed = (/** @type {string} */ label, /** @type {string} */ name, /** @type {string | null} */ value) =>
    field(label, name, { value: value ?? "", maxLength: 500, autocomplete: "off", autocapitalize: "off" });
  const hint = h("p.dim", t("Such as 0, rtsp://… or phone. Leave one empty if the table has no such camera."));
  const sources = h(
    "div.stack",
    { hidden: kind !== "cable" },
    typed(t("Sabot"), "sabot", sabot),
    typed(t("Overhead"), "overhead", overhead),
    hint,
  );
  const kinds = choice(t("Camera"), "kind", KINDS, kind);
  kinds.onchange = (event) => {
    sources.hidden = /** @type {HTMLSelectElement} */ (event.target).value !== "cable";
  };
  /** @param {any} values */
  async function save({ kind: chosen, ...given }) {
    await request(
      "PUT",
      `class/tables/${number}`,
      chosen === "cable" ? given : { overhead: chosen === "phone" ? chosen : null },
    );
    await done();
  }
  return h("details", h("summary", t("Choose its camera")), form(save, kinds, sources, h("button", t("Save"))));
}

/**
 * @param {any} table
 * @param {() => unknown} done
 */
function whoIsThere({ number, turn }, done) {
  const call = link(t("Call a trainee"), `call/${number}`, "primary");
  if (!turn?.dealing) return [call, turn && link(t("Debrief: {name}", turn), `turn/${turn.turn}`)];
  async function finish() {
    const { dealing } = await get(`class/turns/${turn.turn}`);
    if (dealing && mayFinish(dealing)) await post(`class/table/finish?table=${number}`);
    await done();
  }
  return [
    h("p.who", turn.name, turn.exam && ` · ${t("Exam")}`),
    h("p.dim", [games.length > 1 && TITLES[turn.game], helpers(turn)].filter(Boolean).join(" · ")),
    button(t("Finish and debrief"), finish),
  ];
}

/** @param {number} number */
function tablePanel(number) {
  const [cameras, progress, who, setUp] = [h("div.stack"), h("div"), h("div.stack"), h("div")];
  const node = h(
    "section.panel",
    { id: `table-${number}` },
    h("h2", t("Table {table}", { table: number })),
    cameras,
    progress,
    who,
    setUp,
  );
  /**
   * @param {any} table
   * @param {() => unknown} refresh
   */
  function show(table, refresh) {
    const dealing = table.turn?.dealing;
    redraw(cameras, table.cameras, () =>
      table.cameras.length ? table.cameras.map(described) : h("p.dim", t("No camera")),
    );
    redraw(progress, dealing && [dealing.coup, dealing.cards, dealing.camera], () => dealing && progressLine(dealing));
    redraw(who, [table.turn?.turn, Boolean(dealing)], () => whoIsThere(table, refresh));
    redraw(setUp, [table.sources, Boolean(dealing)], () => !dealing && !table.fixed && cameraForm(table, refresh));
  }
  return { node, show };
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 */
export async function allTables(screen, tabs) {
  /** @type {ReturnType<typeof tablePanel>[]} */
  const panels = [];
  const [list, more] = [h("div.coups.tables"), h("div.row")];
  /**
   * @param {string} method
   * @param {number} number
   */
  const change = (method, number) => () =>
    request(method, `class/tables/${number}`, method === "PUT" ? {} : undefined).then(refresh);
  async function refresh() {
    const { tables, most } = await get("class/tables");
    while (panels.length > tables.length) panels.pop()?.node.remove();
    for (const [at, table] of tables.entries()) {
      panels[at] ??= tablePanel(table.number);
      if (!panels[at].node.parentNode) list.append(panels[at].node);
      panels[at].show(table, refresh);
    }
    const count = tables.length;
    if (more.dataset.key !== String(count)) afterTheTap(more);
    redraw(more, count, () => [
      count < most && button(t("Add a table"), change("PUT", count + 1)),
      count > 1 && button(t("Remove table {table}", { table: count }), change("DELETE", count)),
      link(t("Incidents from a live table"), "incidents"),
    ]);
  }
  await refresh();
  screen.show(tabs, h("h1", t("Tables")), list, more);
  for (;;) await screen.wait(LIVE_MS).then(refresh);
}
