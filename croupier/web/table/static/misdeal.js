// A misdeal, in as few words as a live table has time for: the remedy, and the rulings. The rest is one touch away.

/** @import { Enter, Misdeal, Outcome, View } from "./view.js" */

import { typeset } from "/common/words.js";
import { dialog } from "./frame.js";
import { button, fill, h, miniature, money, NAMES, RESULTS, t } from "./kit.js";

/**
 * @param {string} title
 * @param {Outcome} hands
 */
function outcome(title, hands) {
  const words = [
    hands.winner ? RESULTS[hands.winner] : t("No result yet"),
    hands.cognette && `${NAMES.cognette} ${money(hands.cognette)}`,
    hands.paid && t("Banker pays {amount}", { amount: money(hands.paid) }),
  ];
  return h("div.outcome", h("h3", title), miniature(hands), h("p", words.filter(Boolean).join(" · ")));
}

/** @param {Misdeal} misdeal */
function showDetails({ coup, what, remedy, basis, played, restored }) {
  fill(
    dialog(t("Misdeal in coup {coup}", { coup })).body,
    h("p", typeset(what)),
    h("p.remedy", typeset(remedy)),
    h("p.dim", t("Basis: "), typeset(basis)),
    h("div.outcomes", outcome(NAMES.played, played), restored && outcome(NAMES.restored, restored)),
  );
}

/**
 * @param {View & { misdeal: Misdeal }} view
 * @param {Enter} enter
 */
export function misdealPanel({ misdeal, call_kind: kind }, enter) {
  const rulings = misdeal.rulings.map(({ entry, label, does }, at) =>
    button([label, h("small", does.replace(/\.$/, ""))], () => enter(entry), {
      className: at === 0 ? "lit" : "",
      value: entry,
      ariaLabel: label,
      title: does,
    }),
  );
  // The call says what happened, unless play has gone on since. The citations are in brackets, and under Details.
  const words = [kind !== "misdeal" && misdeal.what, misdeal.remedy].filter(Boolean).join(" ");
  const basis = misdeal.basis.replace(/\s*\([^)]*\)/g, "");
  return h(
    "section.misdeal",
    h(
      "div.words",
      { tabIndex: 0 },
      h("h2", t("Misdeal in coup {coup}", { coup: misdeal.coup })),
      h("p.remedy", typeset(words), " ", h("small", t("Basis: "), typeset(basis))),
    ),
    h("div.choices", rulings),
    button("…", () => showDetails(misdeal), { className: "details", ariaLabel: t("Details"), title: t("Details") }),
  );
}
