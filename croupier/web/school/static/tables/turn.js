// One turn's debrief for the instructor, who can change any of its marks.

import { get, post } from "../api.js";
import { game, inItsGame } from "../game.js";
import { choice, date, field, fill, form, grid, h, NAMES, panel, say, t } from "../page.js";
import { printButton } from "../result.js";
import { OUTCOMES } from "../review.js";
import { debrief, isRight, marksOf, TOPICS, wasInTime } from "./debrief.js";
import { ROLES } from "./helping.js";

/**
 * @param {string} label
 * @param {string} name
 * @param {boolean} checked
 * @param {string} [value]
 */
export const checkbox = (label, name, checked, value = "on") =>
  h("label.check", h("input", { type: "checkbox", name, checked, value }), label);

/** @param {any} turn Who helped at it. */
export const helpers = (turn) =>
  ["accomplice", "inspector"]
    .filter((role) => turn[role])
    .map((role) => t("{subject}: {remark}", { subject: ROLES[role], remark: turn[role] }))
    .join(" · ");

const reasonField = () => field(t("Reason"), "reason", { required: true, maxLength: 300, autocomplete: "off" });

/**
 * @param {any} coup
 * @param {any[]} faults
 * @param {(mark: object) => unknown} save
 */
function verdictForm({ mark, code, challenge }, faults, save) {
  const was = mark?.outcome === "caught" ? mark : { points: 3, named: true, remedied: true };
  const names = faults.map(({ value, label }) => [value, say(label)]);
  const fault = choice(t("Fault"), "fault", names, code ?? challenge);
  const parts = h(
    "div.checks",
    checkbox(t("Stopped in time"), "in_time", wasInTime(was)),
    checkbox(t("Naming the fault"), "named", was.named),
    checkbox(t("Remedy"), "remedied", was.remedied ?? true),
  );
  /** @param {string} outcome */
  function fit(outcome) {
    [fault.hidden, parts.hidden] = [!["caught", "missed"].includes(outcome), outcome !== "caught"];
  }
  const { caught, missed, false_alarm, passed } = OUTCOMES;
  const outcomes = [...Object.entries({ caught, missed, false_alarm, passed }), ["", t("Not marked")]];
  const outcome = choice(t("Mark"), "outcome", outcomes, mark?.outcome ?? "");
  outcome.onchange = (event) => fit(/** @type {HTMLSelectElement} */ (event.target).value);
  fit(mark?.outcome ?? "");
  const send = (/** @type {any} */ { outcome: chosen, in_time: inTime, named, remedied, ...rest }) =>
    save({
      ...rest,
      outcome: chosen || null,
      in_time: Boolean(inTime),
      named: Boolean(named),
      remedied: Boolean(remedied),
    });
  return form(send, outcome, fault, parts, reasonField(), h("button.primary", t("Change the mark")));
}

/**
 * @param {any} call
 * @param {(mark: object) => unknown} save
 */
function callForm(call, save) {
  const outcome = isRight(call) ? "wrong" : "right";
  const label = isRight(call) ? t("Count it as wrong") : t("Count it as right");
  const send = (/** @type {any} */ { reason }) => save({ topic: call.topic, outcome, reason });
  return form(send, h("h2", TOPICS[call.topic]), reasonField(), h("button", label));
}

/** @param {any[]} turns A trainee's, each with a link to its debrief. */
export function turnsPanel(turns) {
  const row = (/** @type {any} */ turn) => [
    h("a", { href: `#turn/${turn.id}` }, t("Table {table}", turn), turn.exam && ` · ${t("Exam")}`),
    turn.time ? date(turn.time) : "",
    marksOf(turn.debrief),
  ];
  const these = turns.filter((turn) => turn.game === game);
  return these.length > 0 && panel(NAMES.table, grid(["", t("Date"), t("Marks")], these.map(row)));
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 * @param {string} id
 */
export async function oneTurn(screen, tabs, id) {
  const turn = await inItsGame(await get(`class/turns/${id}`));
  if (turn.dealing) return location.replace("#table");
  const { faults } = await get("class/tables");
  const coups = h("div.stack");
  /** @type {(marked: any[]) => void} */
  const draw = (marked) => fill(coups, debrief(marked, changing));
  /**
   * @param {any} coup
   * @param {number} number
   */
  function changing(coup, number) {
    const save = async (/** @type {object} */ mark) =>
      draw((await post(`class/turns/${id}/coups/${number}/mark`, mark)).debrief);
    const forms = [verdictForm(coup, faults, save), coup.calls.map((/** @type {any} */ call) => callForm(call, save))];
    return h("details.screen", h("summary", t("Change a mark")), h("div.stack", forms));
  }
  draw(turn.debrief);
  const title = h("h1", h("a", { href: `#trainee/${turn.trainee}` }, turn.name), ` · ${t("Table {table}", turn)}`);
  screen.show(tabs, title, h("p.dim", helpers(turn)), coups, printButton());
}
