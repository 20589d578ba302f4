// What breaks the console's quiet: a misdeal, a question or money owed. And the row of the tableau that applies.

import { typeset } from "/common/words.js";
import { askAmount } from "./keypad.js";
import { NAMES, RESULTS, button, h, miniature, money, t } from "./kit.js";

const DUTIES = { draw: t("initial of Draws|D"), stand: t("initial of Stands|S"), choose: t("initial of Chooses|C") };

const choices = (list, enter, proposes) => h("div.choices", list.map(({ entry, label }, at) =>
  button(label, () => enter(entry), { className: proposes && at === 0 ? "lit" : "", value: entry })));

function outcome(title, hands) {
  const sums = [hands.cognette && `${NAMES.cognette} ${money(hands.cognette)}`, hands.paid && t("Banker pays {amount}", { amount: money(hands.paid) })];
  return h("div.outcome", h("h3", title), miniature(hands), h("p", [RESULTS[hands.winner] ?? t("No result yet"), ...sums].filter(Boolean).join(" · ")));
}

export function misdealPanel({ misdeal, call_kind: kind }, enter) {
  return h("section.misdeal",
    h("div.words", { tabIndex: 0 },
      h("div.finding",
        h("h2", t("Misdeal in coup {coup}", { coup: misdeal.coup })),
        h("p.remedy", kind === "misdeal" ? "" : `${misdeal.what} `, misdeal.remedy),
        h("small", t("Basis: "), misdeal.basis)),
      h("div.outcomes", outcome(NAMES.played, misdeal.played), misdeal.restored && outcome(NAMES.restored, misdeal.restored))),
    choices(misdeal.rulings, enter, true));
}

/** What a late ruling or correction moved, and what is still owed. */
export const accountPanel = ({ text, owing, answers }, enter) =>
  h(`section.plaque.account${owing ? ".owing" : ""}`, h("p", typeset(text)), owing && choices(answers, enter, false));

/** `nameCard` turns the pad to a card, or is null if the pad is asking for it already. */
export function questionPanel({ question, call_kind: kind }, enter, nameCard) {
  const answers = choices(question.answers, enter, false);
  async function otherSum() {
    const amount = await askAmount(question.text);
    if (amount) enter(question.answers[0].entry.replace(/:[^@]*/, `:${amount}`));
  }
  if (question.kind === "covered") answers.append(button(t("Another amount"), otherSum));
  if (question.kind === "unread" && nameCard) answers.append(button(t("Name the card"), () => nameCard(question.id)));
  return answers.children.length > 0 && h("section.question", { ariaLabel: t("Question") }, kind !== "question" && h("p", question.text), answers);
}

export function tableauRow({ hand, duties, cell }) {
  const head = (at) => (hand === "banker" && at === duties.length - 1 ? "non" : at);
  // The sentence beside it says the same to a screen reader.
  return h("div.tableau", { ariaHidden: true }, duties.map((duty, at) => h(`span.${duty}${at === cell ? ".here" : ""}`, h("small", head(at)), DUTIES[duty])));
}
