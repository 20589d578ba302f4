// An exam's result, fit to print, and the paper with its keys where those may be seen.

import { tiles } from "./charts.js";
import { NAMES, button, date, grid, h, panel, percent, say, seconds, t } from "./page.js";
import { answerReview, picture, replay, sceneReview, verdict } from "./review.js";

export const examTitle = (exam) => exam.title || `${NAMES.exam} ${exam.id}`;
export const passOrFail = (result) => (result.passed ? h("b.good", t("Pass", "Reçu")) : h("b.bad", t("Fail", "Ajourné")));
export const printButton = () => button(t("Print", "Imprimer"), () => print(), "screen");

function reviewed(review, number, { indices, pace_ms: pace }) {
  const { mark, prompt } = review;
  const summary = h("summary", `${number}. ${NAMES[review.drill]} · `, h(mark.points === mark.out_of ? "b.good" : "b.bad", `${mark.points}/${mark.out_of}`));
  const made = h("details", summary);
  made.ontoggle = () => made.children.length > 1 || made.append(h("div.controls", verdict(mark),
    prompt ? [picture(prompt, indices), h("p", say(prompt.ask)), answerReview(review)] : [replay(review, indices, pace), sceneReview(review)]));
  return made;
}

export function certificate(result) {
  const { exam, outcomes } = result;
  if (!result.finished) return panel(examTitle(exam), h("p", t("This paper was not finished.", "Cette copie n'a pas été terminée.")));
  const parts = Object.entries(result.parts).map(([drill, part]) => [NAMES[drill], `${part.points}/${part.out_of}`]);
  const vigilance = [
    [t("Misdeals caught", "Maldonnes vues"), outcomes.caught], [t("Missed", "Manquées"), outcomes.missed],
    [t("False alarms", "Fausses alertes"), outcomes.false_alarm], [t("Reaction", "Réaction"), seconds(result.reaction_ms)],
  ];
  return [
    h("article.certificate",
      h("p.seal", "♠ ♥ ♦ ♣"), h("h2", examTitle(exam)), h("h1", result.name),
      h("p.score", percent(result.percent), " · ", passOrFail(result)),
      h("p", t(`Pass mark ${exam.pass_mark}%. House rules: ${exam.house}.`, `Seuil : ${exam.pass_mark} %. Règles : ${exam.house}.`), h("br"), date(result.time)),
      grid([t("Part", "Épreuve"), "Points"], [...parts, [h("b", "Total"), h("b", `${result.points}/${exam.out_of}`)]]),
      result.parts.spot && tiles(vigilance),
      h("p.signature", t("Instructor's signature", "Signature du formateur"))),
    printButton(),
    h("div.screen", result.review.length
      ? panel(t("The paper", "La copie"), result.review.map((review, n) => reviewed(review, n + 1, exam)))
      : h("p.dim", t("The answers appear here once the instructor closes the exam.", "Le corrigé paraîtra ici quand le formateur aura clos l'examen."))),
  ];
}
