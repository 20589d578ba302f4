// An audition's result: pass or fail, marks by skill, the instructor's checklist, and each coup's replay.

import { besideTheCards } from "./audition.js";
import { tiles } from "./charts.js";
import { choice, date, field, form, grid, h, NAMES, panel, percent, say, t } from "./page.js";
import { passOrFail, replay, ruling, tick, verdict } from "./review.js";

/** @type {Record<string, string>} */
const PARTS = { calls: t("The calls"), bank: t("The bank"), misdeals: t("Misdeals") };
const CHECKS = Object.entries({
  handling: t("Handling"),
  palette: t("Palette"),
  voice: t("a croupier's|Voice"),
});
const JUDGEMENTS = [
  ["null", t("Not judged")],
  ["true", t("Pass")],
  ["false", t("Fail")],
];

/** @param {{points: number, out_of: number}} part */
const marks = ({ points, out_of: outOf }) => h(points === outOf ? "b.good" : "b.bad", `${points}/${outOf}`);

/** @param {any} call */
function markedCall({ given, key, why, mark }) {
  const correction = !mark.points && ` → ${say(key)} ${say(why)}`;
  return tick(mark.points, given ? say(given) : t("none given"), correction);
}

/**
 * Drawn only once it is opened, since a replay is a whole table.
 * @param {any} coup
 * @param {number} number
 * @param {any} result
 */
function reviewed(coup, number, { indices, pace_ms: pace }) {
  const all = [coup, ...coup.calls].map((it) => it.mark);
  const [points, outOf] = ["points", "out_of"].map((key) => all.reduce((sum, mark) => sum + mark[key], 0));
  const made = h("details", h("summary", t("Coup {coup}", { coup: number }), " · ", marks({ points, out_of: outOf })));
  made.ontoggle = () => {
    if (made.children.length > 1) return;
    const beside = besideTheCards();
    const { mark, fault } = coup;
    const answers = mark.outcome === "caught" && [
      tick(mark.named, t("Naming the fault")),
      tick(mark.remedied, t("Remedy")),
    ];
    const table = [replay(coup, indices, pace, beside.show), beside.words, beside.money];
    const ticks = h("ul.ticks", answers, coup.calls.map(markedCall));
    made.append(h("div.controls", table, verdict(mark), fault && ruling(fault), ticks));
  };
  return made;
}

/**
 * @param {any} checklist
 * @param {(checklist: object) => Promise<void>} save
 */
function checklistForm(checklist, save) {
  const rows = CHECKS.map(([name, label]) => choice(label, name, JUDGEMENTS, checklist[name]));
  /** @param {Record<string, string>} given */
  const send = (given) =>
    save({ ...Object.fromEntries(CHECKS.map(([name]) => [name, JSON.parse(given[name])])), note: given.note });
  const remarks = field(t("Remarks"), "note", { maxLength: 500, value: checklist.note });
  return form(send, h("div.row", rows), remarks, h("button.primary", t("Save the checklist")));
}

/**
 * @param {any} result
 * @param {(checklist: object) => Promise<void>} [save] Lets the instructor fill in the checklist.
 */
export function auditionResult(result, save) {
  const { checklist } = result;
  const parts = Object.entries(result.parts).map(([name, part]) => [PARTS[name], `${part.points}/${part.out_of}`]);
  const judged = CHECKS.filter(([name]) => checklist[name] !== null);
  const ticks = judged.map(([name, label]) => tick(checklist[name], label));
  const rule = t(
    "A pass needs {pass_mark}% in each part, no skill under 60% with two mistakes in it, and no fault on the instructor's checklist.",
    {
      pass_mark: result.pass_mark,
    },
  );
  const skills = result.skills.map((/** @type {any} */ it) => [say(it.label), marks(it)]);
  const coups = result.review.map((/** @type {any} */ coup, /** @type {number} */ at) =>
    reviewed(coup, at + 1, result),
  );
  return [
    h(
      "article.certificate",
      h("h2", NAMES.audition),
      h("h1", result.name),
      h("p.score", percent(result.percent), " · ", result.finished ? passOrFail(result) : t("Unfinished")),
      tiles([...parts, [t("Coups an hour"), result.coups_an_hour ?? "–"]]),
      result.failed_on.length > 0 &&
        h("p.bad", t("Falls short in: {what}", { what: result.failed_on.map(say).join(" · ") })),
      ticks.length > 0 && h("ul.ticks", ticks),
      checklist.note && h("p", checklist.note),
      h("p.dim", rule, h("br"), date(result.time)),
    ),
    save && h("div.screen", panel(t("What no screen sees"), checklistForm(checklist, save))),
    panel(t("Marks by skill"), grid([t("Skill"), t("Points")], skills)),
    coups.length > 0 && h("div.screen", panel(t("Replay"), coups)),
  ];
}
