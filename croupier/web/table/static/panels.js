// What breaks the console's quiet: a misdeal or a question. And the row of the tableau that applies.

import { NAMES, RESULTS, button, h, miniature, money, t } from "./kit.js";

const DUTIES = { draw: t("initial of Draws|D"), stand: t("initial of Stands|S"), choose: t("initial of Chooses|C") };

const choices = (list, enter, proposes) => h("div.choices", list.map(({ entry, label }, at) =>
  button(label, () => enter(entry), { className: proposes && at === 0 ? "lit" : "" })));

function outcome(title, hands) {
  const sums = [hands.cognette && `${NAMES.cognette} ${money(hands.cognette)}`, hands.paid && t("Banker pays {amount}", { amount: money(hands.paid) })];
  return h("div.outcome", h("h3", title), miniature(hands), h("p", [RESULTS[hands.winner], ...sums].filter(Boolean).join(" · ")));
}

export function misdealPanel({ misdeal, call_kind: kind }, enter) {
  return h("section.misdeal",
    h("div.words",
      h("h2", t("Misdeal in coup {coup}", { coup: misdeal.coup })),
      h("p.remedy", kind === "misdeal" ? "" : `${misdeal.what} `, misdeal.remedy),
      h("small", t("Basis: "), misdeal.basis)),
    outcome(NAMES.played, misdeal.played), misdeal.restored && outcome(NAMES.restored, misdeal.restored),
    choices(misdeal.rulings, enter, true));
}

export const questionPanel = ({ question, call_kind: kind }, enter) =>
  h("section.question", h("h2", { ariaLabel: t("Question") }, "?"), kind !== "question" && h("p", question.text), choices(question.answers, enter, false));

export function tableauRow({ hand, duties, cell }) {
  const head = (at) => (hand === "banker" && at === duties.length - 1 ? "non" : at);
  // The sentence beside it says the same to a screen reader.
  return h("div.tableau", { ariaHidden: true }, duties.map((duty, at) => h(`span.${duty}${at === cell ? ".here" : ""}`, h("small", head(at)), DUTIES[duty])));
}
