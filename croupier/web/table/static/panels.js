// What breaks the console's quiet: a question or money owed. And the row of the tableau that applies.

import { typeset } from "/common/words.js";
import { button, h, t } from "./kit.js";
import { answers } from "./reminder.js";

const DUTIES = { draw: t("initial of Draws|D"), stand: t("initial of Stands|S"), choose: t("initial of Chooses|C") };

/** What a late ruling or correction moved, and what is still owed. */
export const accountPanel = (account, enter) =>
  h(`section.plaque.account${account.owing ? ".owing" : ""}`, h("p", typeset(account.text)), account.owing && answers(account, enter));

/** `nameCard` turns the pad to a card, or is null if the pad is asking for it already. */
export function questionPanel({ question, call_kind: kind }, enter, nameCard) {
  const given = answers(question, enter);
  // While the pad deals, the question is not put: a card keyed in answer to it would be dealt.
  const isPutOff = question.kind === "unread" && nameCard;
  if (isPutOff) given.append(button(t("Name the unknown card"), () => nameCard(question.id)));
  return given.children.length > 0 && h("section.question", { ariaLabel: t("Question") }, kind !== "question" && !isPutOff && h("p", question.text), given);
}

export function tableauRow({ hand, duties, cell }) {
  const head = (at) => (hand === "banker" && at === duties.length - 1 ? "non" : at);
  // The sentence beside it says the same to a screen reader.
  return h("div.tableau", { ariaHidden: true }, duties.map((duty, at) => h(`span.${duty}${at === cell ? ".here" : ""}`, h("small", head(at)), DUTIES[duty])));
}
