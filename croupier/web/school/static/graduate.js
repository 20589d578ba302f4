// The graduate's page: one sheet for an employer.

import { tiles } from "./charts.js";
import { TITLES } from "./game.js";
import { day, grid, h, percent, seconds, t } from "./page.js";
import { examTitle, printButton } from "./result.js";
import { passOrFail } from "./review.js";

/** As many as one sheet has room for. */
const EXAMS_LISTED = 10;

/**
 * @param {number} part
 * @param {number} whole
 */
const share = (part, whole) => (whole ? t("{part} of {whole}", { part, whole }) : "–");

/** @param {any} place */
function standing({ graduated, week, weeks, passages }) {
  const waived = passages.flatMap((/** @type {any} */ it, /** @type {number} */ at) => (it.exam ? [] : [at + 1]));
  return [
    graduated
      ? h("p.good", t("Passed the course on {date}. Weeks: {weeks}.", { date: day(graduated), weeks }))
      : h("p", t("Still in training: week {week} of {weeks}.", { week, weeks })),
    waived.length > 0 &&
      h("p.dim", t("Weeks passed on the instructor's word, with no exam: {weeks}", { weeks: waived.join(", ") })),
  ];
}

/** @param {any} record */
function watch({ table, screen }) {
  /** @type {[string, (it: any) => unknown][]} */
  const rows = [
    [t("Coups"), (it) => it.coups],
    [t("Misdeals caught"), (it) => share(it.caught, it.misdeals)],
    [t("Caught, of the latest"), (it) => share(it.lately.points, it.lately.out_of)],
    [t("Caught, named and remedied"), (it) => share(it.handled, it.misdeals)],
    [t("False alarms"), (it) => share(it.false_alarms, it.clean)],
    [t("Reaction"), (it) => seconds(it.reaction_ms)],
    [t("Coups an hour"), (it) => it.coups_an_hour ?? "–"],
  ];
  const cells = rows.map(([label, figure]) => [label, figure(table), figure(screen)]);
  return grid([t("Keeping watch"), t("At a real table"), t("On the screen")], cells);
}

/** @param {any[]} exams */
function examsSat(exams) {
  if (!exams.length) return h("p.dim", t("No exam so far."));
  // A gate that he passed is never crowded out by later tests.
  const first = [...exams].sort((a, b) => Number(!(a.passed && a.exam.gate)) - Number(!(b.passed && b.exam.gate)));
  const listed = first.slice(0, EXAMS_LISTED).sort((a, b) => a.time - b.time);
  const rows = listed.map((it) => [examTitle(it.exam), day(it.time), [percent(it.percent), " · ", passOrFail(it)]]);
  const rest = first.slice(EXAMS_LISTED);
  const failed = rest.filter((it) => !it.passed).length;
  return [
    grid([t("Exam"), t("Date"), t("Result")], rows),
    rest.length > 0 &&
      h("p.dim", t("Earlier exams: {count}, of which failed: {failed}", { count: rest.length, failed })),
  ];
}

/** @param {any} record */
export function graduatesPage(record) {
  const { minutes, table, screen, exams } = record;
  const hours = `${Math.floor(minutes / 60)}\u00a0h\u00a0${String(minutes % 60).padStart(2, "0")}`;
  const passed = exams.filter((/** @type {any} */ it) => it.passed).length;
  return [
    h(
      "article.certificate.graduate",
      h("p.seal", "♠ ♥ ♦ ♣"),
      h("h2", record.school || t("Dealer school")),
      h("h1", record.name),
      h("p", TITLES[record.game], record.began && [h("br"), `${day(record.began)} – ${day(record.ended)}`]),
      standing(record.place),
      tiles([
        [t("Hours at work"), hours],
        [t("Coups at a real table"), table.coups],
        [t("Misdeals caught"), `${table.caught + screen.caught}/${table.misdeals + screen.misdeals}`],
        [t("Exams passed"), `${passed}/${exams.length}`],
      ]),
      watch(record),
      examsSat(exams),
      h(
        "p.dim",
        t("The figures cover all of the training, from its first day. Hours leave out any break of over five minutes."),
      ),
      h("p.signature", t("Instructor's signature"), h("br"), day(record.time)),
    ),
    printButton(),
  ];
}
