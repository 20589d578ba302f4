// An exam's result, fit to print, and the paper with its keys where those may be seen.

import { auditionResult } from "./audition-result.js";
import { tiles } from "./charts.js";
import { TITLES, school } from "./game.js";
import { NAMES, button, date, grid, h, panel, percent, say, seconds, t } from "./page.js";
import { answerReview, fallsShort, passOrFail, picture, replay, sceneReview, verdict } from "./review.js";

export const examTitle = (exam) => exam.title || `${NAMES.exam} ${exam.id}`;
export const waitsForATable = ({ dealt, exam }) => t("Your instructor will call you to a real table · coups: {dealt} of {count}", { dealt, count: exam.table });
export const printButton = () => button(t("Print"), () => print(), "screen");

function reviewed(review, number, { indices, pace_ms: pace }) {
  const { mark, prompt } = review;
  const summary = h("summary", `${number}. ${NAMES[review.drill]} · `, h(mark.points === mark.out_of ? "b.good" : "b.bad", `${mark.points}/${mark.out_of}`));
  const made = h("details", summary);
  made.ontoggle = () => made.children.length > 1 || made.append(h("div.controls", verdict(mark),
    prompt ? [picture(prompt, indices), h("p", say(prompt.ask)), answerReview(review)] : [replay(review, indices, pace), sceneReview(review)]));
  return made;
}

export function certificate(result, saveChecklist) {
  const { exam, outcomes } = result;
  if (!result.finished) return panel(examTitle(exam), h("p", result.awaits_table ? waitsForATable(result) : t("This paper was not finished.")));
  const parts = Object.entries(result.parts).map(([drill, part]) => [NAMES[drill], `${part.points}/${part.out_of}`]);
  const vigilance = [
    [t("Misdeals caught"), outcomes.caught], [t("Missed"), outcomes.missed],
    [t("False alarms"), outcomes.false_alarm], [t("Reaction"), seconds(result.reaction_ms)],
  ];
  return [
    h("article.certificate",
      h("p.seal", "♠ ♥ ♦ ♣"), school && h("p", school), h("h2", examTitle(exam), " · ", TITLES[exam.game]), h("h1", result.name),
      h("p.score", percent(result.percent), " · ", passOrFail(result)),
      fallsShort(result),
      h("p", t("Pass mark {pass_mark}%. House rules: {house}.", { pass_mark: exam.pass_mark, house: exam.house }), h("br"), date(result.time)),
      grid([t("Part"), t("Points")], [...parts, [h("b", t("Total")), h("b", `${result.points}/${exam.out_of}`)]]),
      Object.values(outcomes).some(Boolean) && tiles(vigilance),
      exam.each_part ? h("p.dim", t("Each part needs {pass_mark}%.", { pass_mark: exam.pass_mark })) : exam.audition > 0 && h("p.dim", t("The audition must be passed too.")),
      result.interrupted > 0 && h("p.dim", t("Questions that met an outage: {count}", { count: result.interrupted })),
      h("p.signature", t("Instructor's signature"))),
    printButton(),
    result.audition && auditionResult(result.audition, saveChecklist),
    h("div.screen", result.review.length
      ? panel(t("The paper"), result.review.map((review, n) => reviewed(review, n + 1, exam)))
      : !exam.closed && !saveChecklist && h("p.dim", t("The answers appear here once the instructor closes the exam."))),
  ];
}
