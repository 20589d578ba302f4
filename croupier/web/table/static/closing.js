// The séance's page: its staff, tips and interruptions, the count that closes it, and the sheet to sign.

import { fill, h } from "/common/elements.js";
import { busyUntil, guardTaps } from "/common/taps.js";
import { t, typeset } from "/common/words.js";
import { closingSheet } from "./closing-sheet.js";
import { staffPanel } from "./closing-staff.js";
import { typeDigits } from "./digits.js";
import { bar, dialog } from "./frame.js";
import { askAmount } from "./keypad.js";
import { facts, money, redraw } from "./kit.js";
import { api, follow, NO_ANSWER, send } from "./link.js";
import { reminderPanel } from "./reminder.js";
import { ZONE } from "./zone.js";

/** A séance far back takes a while to find. */
const PATIENCE_MS = 30_000;

/** @type {any} The reply of /api/closing. */
let shown = null;
/** @type {any} The public view, or null while the table is lost. */
let view = null;
/** Tells a confirmation that is open that the table has changed. */
let checkConfirmation = () => {};
let [back, asked, isSending] = [0, 0, false];

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const press = (label, onclick) => /** @type {HTMLButtonElement} */ (h("button", { type: "button", onclick }, label));

const [refusal, paper, sums, loose] = [
  h("p.refusal", { role: "alert" }),
  h("div.paper"),
  h("div"),
  h("div.loose-ends"),
];
const calculated = h("div");
const staff = staffPanel(enter);
const buttons = {
  open: press(t("Open a séance"), () => enter("session")),
  tip: press(t("Add a tip"), () => enterAmount("tip", t("Add a tip"), 0.01)),
  tips: press(t("Correct the total"), () => enterAmount("tips", t("Tips in all"), 0)),
  pause: press("", () => enter(shown.steps.is_paused ? "resume" : "pause")),
  write: press(t("1. Write down the calculated cognette"), () => enter("calculated")),
  count: press("", count),
  close: press(t("Close the séance"), close),
  reopen: press(t("Reopen"), reopen),
  print: press(t("Print the sheet"), () => print()),
  earlier: press(t("← Earlier"), () => turnTo(back + 1)),
  later: press(t("Later →"), () => turnTo(back - 1)),
};
const staffBox = /** @type {HTMLFieldSetElement} */ (
  h("fieldset.plaque", h("h2", t("Table and staff")), staff.elements)
);

/**
 * Gives whether it was taken. Entries here are few, so one that is on its way holds off a second key press.
 * @param {string} entry
 * @param {object} [signature]
 */
async function enter(entry, signature = {}) {
  const isField = /^(table|staff):/.test(entry);
  if (isSending && !isField) return false;
  isSending ||= !isField;
  const done = (view ? send(entry, signature) : Promise.resolve(NO_ANSWER)).then(async (refused) => {
    await refresh();
    refusal.textContent = refused ?? "";
    return !refused;
  });
  busyUntil(done);
  const isTaken = await done;
  isSending &&= isField;
  return isTaken;
}

/**
 * @param {string} kind
 * @param {string} title
 * @param {number} least
 */
async function enterAmount(kind, title, least) {
  const amount = await askAmount(title, least);
  if (amount) await enter(`${kind}:${amount}`);
}

/**
 * The last word before an entry that is hard to take back. It holds only for the table as it stood when it was asked.
 * @param {string} title It is also what the button says.
 * @param {unknown[]} particulars
 * @param {string} entry
 * @param {number} revision
 */
function confirm(title, particulars, entry, revision) {
  const { body, box, refusal: complaint } = dialog(title);
  const yes = press(title, () => {
    /** @type {HTMLDialogElement} */ (box).close();
    return enter(entry, { revision });
  });
  yes.className = "lit";
  // The dialog's usual "Close" could be taken for closing the séance.
  box.querySelector("button")?.replaceChildren(t("Cancel"));
  fill(body, particulars, yes);
  checkConfirmation = () => {
    if (!view || view.revision <= revision) return;
    yes.disabled = true;
    complaint.textContent = t(
      "Something was entered meanwhile, so these figures are out of date. Cancel, and look again.",
    );
  };
  checkConfirmation();
}

async function count() {
  const counted = await askAmount(t("What was in the cognette?"), 0);
  if (counted === null) return;
  await refresh();
  const { calculated: due, closed, written, adjustments } = shown.seance;
  const difference = (Number(counted) - Number(due)).toFixed(2);
  const explained = adjustments.reduce(
    (/** @type {number} */ sum, /** @type {any} */ it) => sum + Number(it.in_box),
    0,
  );
  const figures = facts([
    [t("cognette|Calculated"), money(due)],
    [t("cognette|Counted"), money(counted)],
    [t("Difference"), money(difference, "exceptZero")],
    explained && [t("Explained on the sheet"), money(explained.toFixed(2), "exceptZero")],
  ]);
  const effect = closed
    ? t("The first count stays on the sheet.")
    : t("This ends the bank and starts the cognette again from nothing.");
  const warnings = [
    !(closed || written) && t("The cognette has changed since it was written down."),
    ...shown.warnings,
  ];
  const particulars = [figures, h("p", effect), warnings.map((line) => line && h("p.warning", typeset(line)))];
  confirm(closed ? t("Correct the count") : t("Close the séance"), particulars, `counted:${counted}`, shown.revision);
}

/** With no cognette there is nothing to count. */
async function close() {
  await refresh();
  const warnings = shown.warnings.map((/** @type {string} */ line) => h("p.warning", typeset(line)));
  confirm(t("Close the séance"), warnings, "counted:0", shown.revision);
}

function reopen() {
  const note = h("p", t("The count stays on the sheet, and this is recorded as an override."));
  if (shown.seance.has_cognette) confirm(t("Take back the count"), [note], "reopen", view.revision);
  else confirm(t("Reopen"), [h("p", t("This is recorded as an override."))], "reopen", view.revision);
}

/** @param {number} to */
function turnTo(to) {
  back = Math.max(0, to);
  refusal.textContent = "";
  busyUntil(refresh());
}

async function refresh() {
  const turn = ++asked;
  try {
    const reply = await api("closing", { query: { back, zone: ZONE }, patience: PATIENCE_MS });
    if (turn === asked) shown = reply;
  } catch (error) {
    refusal.textContent = /** @type {Error} */ (error).message;
  }
  if (shown) draw();
}

const stakesAsked = () => (view.question?.kind === "covered" ? view.question : view.reminder);

/** What is best put right before the box is opened. */
function looseEnds() {
  const answers = (/** @type {{entry: string, label: string}[]} */ choices) =>
    h(
      "div.row",
      choices.map(({ entry, label }) => press(label, () => enter(entry))),
    );
  const unpaid = t("{amount} is not marked as dropped in the cognette.", { amount: money(view.cognette.owed) });
  const [coups, unstaked] = [shown.seance.undecided.join(", "), shown.seance.unstaked.join(", ")];
  return [
    view.held > 0 &&
      h(
        "p",
        t("Entries that wait for the sabot's cards: {count}. Step 1 takes them without those cards.", {
          count: view.held,
        }),
      ),
    Number(view.cognette.owed) > 0 && [h("p", unpaid), answers([{ entry: "paid", label: t("Paid") }])],
    view.accounts.map((/** @type {any} */ each) => each.owing && [h("p", each.text), answers(each.answers)]),
    coups &&
      h(
        "p",
        shown.seance.has_cognette
          ? t("No result, and so no cognette, for these coups: {coups}.", { coups })
          : t("These coups have no result: {coups}.", { coups }),
      ),
    unstaked &&
      h("p", t("No stakes were entered, and so no cognette, for these Banker's wins: {coups}.", { coups: unstaked })),
    stakesAsked() && reminderPanel(stakesAsked(), enter),
    view.pending.map((/** @type {any} */ each) => h("p", typeset(each.text))),
  ];
}

function draw() {
  const { seance, sheet, steps, has_earlier } = shown;
  const allowed = [...(view ? steps.allowed : ["print"]), has_earlier && "earlier", back > 0 && "later"];
  const isOpen = allowed.includes("staff");
  for (const [name, each] of Object.entries(buttons)) {
    Object.assign(each, { disabled: !allowed.includes(name), hidden: steps.absent.includes(name) });
    each.classList.toggle("lit", name === steps.due && !each.disabled);
  }
  calculated.hidden = buttons.write.hidden;
  buttons.pause.textContent = steps.is_paused ? t("Resume play") : t("Interrupt play");
  buttons.count.textContent = seance.closed ? t("2. Count again") : t("2. Open the box and enter the count");
  staffBox.disabled = !isOpen;
  staff.show(seance, steps.absent);
  fill(calculated, facts([[t("Calculated cognette"), money(seance.calculated)]]));
  fill(sums, facts([[t("Tips"), money(seance.tips)]]));
  const ends = isOpen && [view.cognette.owed, view.accounts, view.pending, stakesAsked(), shown.warnings];
  redraw(loose, ends, () => isOpen && looseEnds());
  redraw(paper, sheet, () => closingSheet(sheet));
}

/** @param {{table: any}} message */
function received({ table }) {
  const before = view;
  view = table;
  checkConfirmation();
  if (!before) refusal.textContent = "";
  if (!shown || !before || bearingOnTheSheet(before) !== bearingOnTheSheet(table)) refresh();
  else draw();
}

/**
 * The sheet is read from the whole evening's journal, so a page that is left open does not ask for it at every card.
 * @param {any} table
 */
function bearingOnTheSheet({ coup, ended, phase, cognette, accounts, pending, held, revision }) {
  const isBetweenCoups = ended || phase === "betting";
  return JSON.stringify([coup, cognette.total, accounts, pending, held, isBetweenCoups && revision]);
}

function lost() {
  view = null;
  refusal.textContent = NO_ANSWER;
  if (shown) draw();
}

/** @param {object} session */
export function open(session) {
  guardTaps();
  typeDigits();
  for (const each of Object.values(buttons)) each.disabled = true;
  buttons.close.hidden = true;
  const steps = h(
    "div.steps-to-close",
    staffBox,
    h("section.plaque", sums, h("div.row", buttons.tip, buttons.tips, buttons.pause)),
    h("section.plaque", calculated, buttons.write, buttons.count, buttons.close, loose),
  );
  const turning = h("div.row.turning", buttons.earlier, buttons.later, buttons.reopen, buttons.print);
  fill(
    document.body,
    bar(session, h("p.context", t("Séance")), buttons.open),
    h("main", steps, h("div.desk", turning, paper), refusal),
  );
  follow("croupier", received, lost);
}
