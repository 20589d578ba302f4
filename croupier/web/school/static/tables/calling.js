// The instructor calls a trainee to a table, and prints the sheet of a stacked shoe.

import { get, post, postOnce } from "../api.js";
import { game, isPunto } from "../game.js";
import { button, choice, field, fill, form, grid, h, link, panel, say, t } from "../page.js";
import { examTitle, printButton } from "../result.js";
import { ruling } from "../review.js";
import { chips } from "./debrief.js";
import { ROLES } from "./helping.js";
import { checkbox } from "./turn.js";

/** The form as it was last left, so that the next trainee is called on the same terms, and a sheet's are not retyped. */
const KEPT = `calling-${game}`;
const SHOES = [
  ["accomplice", t("Shuffled, with an accomplice")],
  ["stack", t("Stacked")],
  ["plain", t("Shuffled, with nothing planted")],
];
const HOW_OFTEN = [1, 2, 3, 4, 6, 10].map((count) => [
  count,
  count === 1 ? t("Every coup") : t("One coup in {count}", { count }),
]);
const STACKED_OFTEN = [["", t("Three coups in five")], ...HOW_OFTEN];
const [MOST_COUPS, MOST_STACKED] = [200, 40];

const kept = () => ({
  shoe: "accomplice",
  one_in: 3,
  coups: 10,
  seed: "",
  ...JSON.parse(sessionStorage.getItem(KEPT) ?? "{}"),
});

/** @typedef {{id: number, name: string, coups: number, waits_in: number | null}} Free */

/** @param {Free[]} trainees One whose exam waits for a table, or else the one who has dealt least. */
const nextUp = (trainees) =>
  (trainees.find((it) => it.waits_in) ?? trainees.reduce((least, it) => (it.coups < least.coups ? it : least))).id;

/** @param {Free} it */
const standing = (it) =>
  it.waits_in ? t("{name} · his exam waits for a table", it) : t("{name} · coups so far: {coups}", it);

/** @param {HTMLFormElement} node */
function keep(node) {
  const typed = new FormData(node);
  const values = { ...Object.fromEntries(typed), faults: typed.getAll("faults") };
  sessionStorage.setItem(KEPT, JSON.stringify(values));
  return /** @type {any} */ (values);
}

/** @param {any} values */
function faultsOf({ faults, weak, shoe }) {
  if (shoe === "accomplice" && weak) return [];
  if (faults.length === 0) throw new Error(t("Tick at least one fault."));
  return faults;
}

/** @param {any} values What makes a stacked shoe, but for its seed. */
const orderOf = (values) => ({ coups: values.coups, one_in: values.stacked_one_in || null, faults: faultsOf(values) });

/**
 * @param {any} values
 * @param {number} table
 */
function callingOf(values, table) {
  const { shoe, seed, coups, one_in } = values;
  if (shoe === "stack" && seed === "") throw new Error(t("Make the sheet first, or give the seed of one."));
  if (shoe === "accomplice" && !values.accomplice)
    throw new Error(t("Choose the accomplice, or another kind of shoe."));
  return {
    table,
    coups: shoe === "stack" ? MOST_COUPS : coups,
    trainee: values.trainee,
    accomplice: (shoe !== "plain" && values.accomplice) || null,
    inspector: values.inspector || null,
    exam: values.exam || null,
    calls: Boolean(values.calls),
    plant: shoe === "accomplice" ? { faults: faultsOf(values), weak: Boolean(values.weak), one_in } : null,
    stack: shoe === "stack" ? { ...orderOf(values), seed } : null,
  };
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 * @param {string} number The table's.
 */
export async function callToATable(screen, tabs, number) {
  const [{ tables, plantable }, trainees] = await Promise.all([get("class/tables"), get("class/tables/trainees")]);
  const [table, was] = [tables[Number(number) - 1], kept()];
  const free = trainees.map((/** @type {any} */ it) => [it.id, it.name]);
  const withCoups = trainees.map((/** @type {Free} */ it) => [it.id, standing(it)]);
  const [title, back] = [h("h1", t("Table {table}", { table: number })), link(t("Back"), "table")];
  if (!table) return location.replace("#table");
  const nobody = t("Nobody is free to be called. A trainee must have joined on his phone, and be at no other table.");
  if (free.length === 0) return screen.show(tabs, title, h("p", nobody), back);

  const person = (/** @type {string} */ role) => choice(ROLES[role], role, [["", t("Nobody")], ...free], was[role]);
  const [trainee, accomplice, exams] = [
    choice(ROLES.trainee, "trainee", withCoups, was.trainee ?? nextUp(trainees)),
    person("accomplice"),
    h("div"),
  ];
  const ticks = h(
    "div.checks",
    plantable.map((/** @type {any} */ { value, label }) =>
      checkbox(say(label), "faults", was.faults?.includes(value) ?? true, value),
    ),
  );
  const weak = checkbox(t("Let his weak skills pick the faults"), "weak", Boolean(was.weak));
  const often = choice(t("How often"), "one_in", HOW_OFTEN, was.one_in);
  const stackedOften = choice(t("How often"), "stacked_one_in", STACKED_OFTEN, was.stacked_one_in);
  const coups = field(t("Coups"), "coups", { type: "number", min: 1, required: true, value: was.coups });
  const seed = field(t("Seed (optional)"), "seed", { type: "number", min: 0, max: 999999999999, value: was.seed });
  const sheet = h("div.row", seed, button(t("Make the sheet"), makeTheSheet));
  const deals = h("p.dim", t("At punto banco the accomplice deals, and the trainee watches and calls."));
  const node = /** @type {HTMLFormElement} */ (
    form(
      start,
      trainee,
      exams,
      choice(t("Shoe"), "shoe", SHOES, was.shoe),
      h("div.row", accomplice, person("inspector")),
      deals,
      weak,
      ticks,
      h("div.row", often, stackedOften, coups),
      sheet,
      table.cameras.length > 0 &&
        checkbox(t("Mark his calls too: he gives them on his phone"), "calls", Boolean(was.calls)),
      h("button.primary", t("Start")),
    )
  );

  function fit() {
    const { shoe, weak: byWeakness, exam } = keep(node);
    [accomplice.hidden, deals.hidden] = [shoe === "plain", shoe === "plain" || !isPunto];
    [often.hidden, stackedOften.hidden] = [shoe !== "accomplice", shoe !== "stack"];
    [weak.hidden, sheet.hidden, coups.hidden] = [
      shoe !== "accomplice",
      shoe !== "stack",
      Boolean(exam) && shoe !== "stack",
    ];
    ticks.hidden = shoe === "plain" || (shoe === "accomplice" && Boolean(byWeakness));
    coups.querySelector("input")?.setAttribute("max", String(shoe === "stack" ? MOST_STACKED : MOST_COUPS));
  }
  async function offerExams() {
    const id = keep(node).trainee;
    const owed = (await get(`class/trainees/${id}/table-exams`)).filter((/** @type {any} */ it) => it.game === game);
    const waitsIn = trainees.find((/** @type {Free} */ it) => String(it.id) === id).waits_in;
    const chosen = id === was.trainee ? (was.exam ?? waitsIn) : (waitsIn ?? was.exam);
    const titles = owed.map((/** @type {any} */ it) => [it.id, examTitle(it)]);
    fill(exams, titles.length > 0 && choice(t("It counts for"), "exam", [["", t("Practice")], ...titles], chosen));
    fit();
  }
  async function makeTheSheet() {
    if (!node.reportValidity()) return;
    const values = keep(node);
    const order = orderOf(values);
    const made = await post("class/stack", values.seed === "" ? order : { ...order, seed: values.seed });
    sessionStorage.setItem(KEPT, JSON.stringify({ ...values, seed: made.seed }));
    location.hash = `stack/${made.seed}/${made.coups}/${made.one_in ?? ""}/${made.faults.join(",")}/${number}`;
  }
  async function start() {
    await postOnce("class/table", callingOf(keep(node), Number(number)));
    sessionStorage.setItem(KEPT, JSON.stringify({ ...kept(), trainee: null, accomplice: null, inspector: null }));
    location.hash = "table";
  }
  node.onchange = fit;
  // Other terms would make another shoe of the same seed, and not the one on the sheet.
  for (const term of was.seed === "" ? [] : [ticks, stackedOften, coups]) {
    term.onchange = () => {
      node.seed.value = "";
    };
  }
  trainee.onchange = offerExams;
  await offerExams();
  screen.show(tabs, h("div.narrow.stack", title, panel(null, node), back));
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 * @param {string[]} address The seed, the coups, how often, the faults, and the table that it was made for.
 */
export async function stackedSheet(screen, tabs, ...[seed, coups, oneIn, faults, table]) {
  const order = { seed, coups, one_in: oneIn || null, faults: faults ? faults.split(",") : [] };
  const [{ shoe }, { plantable }] = await Promise.all([post("class/stack", order), get("class/tables")]);
  const chosen = plantable.filter((/** @type {any} */ it) => order.faults.includes(it.value));
  const terms = [
    t("Coups: {count}", { count: coups }),
    STACKED_OFTEN.find(([count]) => String(count) === (oneIn ?? ""))?.[1],
    chosen.length < plantable.length && chosen.map((/** @type {any} */ it) => say(it.label)).join("; "),
  ];
  const row = (/** @type {any} */ coup, /** @type {number} */ at) => [
    at + 1,
    [chips(coup.cards), coup.script.map((/** @type {any} */ line) => h("p", say(line)))],
    coup.fault ? ruling(coup.fault) : h("b.good", t("Clean")),
  ];
  screen.show(
    tabs,
    h("h1", t("Stacked shoe · seed {seed}", { seed })),
    h("p.dim", terms.filter(Boolean).join(" · ")),
    h(
      "p",
      t(
        "Stack the cards so that they leave in this order, from the left. If a coup is stopped, draw the rest of its cards and no others, then go on to the next. Keep this sheet from the trainee.",
      ),
    ),
    panel(null, grid([t("Coup"), t("Cards and script"), t("Key")], shoe.map(row))),
    h("div.row.screen", printButton(), table && link(t("Back to the call"), `call/${table}`, "primary")),
  );
}
