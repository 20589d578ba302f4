// An audition's result: pass or fail, marks by skill, the instructor's checklist, and each coup's replay.

import { besideTheCards } from "./audition.js";
import { tiles } from "./charts.js";
import { isPunto } from "./game.js";
import { button, choice, date, field, form, grid, h, NAMES, panel, percent, say, t } from "./page.js";
import { fallsShort, passOrFail, replay, ruling, tick, verdict } from "./review.js";

/** @type {Record<string, string>} */
const PARTS = {
  calls: t("The calls"),
  bank: isPunto ? t("Taking and paying") : t("The bank"),
  misdeals: t("Misdeals"),
};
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

/**
 * A moment of the replay, to go to.
 * @param {string} label
 * @param {number} at
 * @param {(at: number) => void} go
 */
const moment = (label, at, go) => button(label, () => go(at), "quiet.moment");

/**
 * @param {any} call
 * @param {(at: number) => void} go
 */
function markedCall({ given, key, why, mark, due_at: due, made_at: made }, go) {
  const correction = !mark.points && ` → ${say(key)} ${say(why)}`;
  return tick(
    mark.points,
    given ? say(given) : t("none given"),
    correction,
    due !== null && moment(t("Due at moment {moment}", { moment: due + 1 }), due, go),
    made !== null && due === null && moment(t("Called out of turn at moment {moment}", { moment: made + 1 }), made, go),
  );
}

/**
 * What he did about a misdeal, or did where there was none.
 * @param {any} coup
 * @param {(at: number) => void} go
 */
function stops({ mark, fault, named, remedy, false_stop_at: falseStop }, go) {
  const shown = fault && moment(t("Due at moment {moment}", { moment: fault.visible_at + 1 }), fault.visible_at, go);
  const early = moment(t("Moment {moment}", { moment: falseStop + 1 }), falseStop, go);
  return [
    falseStop !== null && tick(false, t("You stopped play when nothing was wrong."), early),
    fault && tick(named, named ? t("You stopped play.") : t("You did not stop play."), shown),
    named && tick(mark.named, t("You named: {words}", { words: say(named) })),
    remedy && tick(mark.remedied, t("You picked: {words}", { words: say(remedy) })),
  ];
}

/**
 * Drawn only once it is opened, since a replay is a whole table.
 * @param {any} coup
 * @param {number} number
 * @param {any} result
 */
function reviewed(coup, number, { indices, pace_ms: pace }) {
  const all = [coup.mark, coup.false_alarm, ...coup.calls.map((/** @type {any} */ it) => it.mark)].filter(Boolean);
  const [points, outOf] = ["points", "out_of"].map((key) => all.reduce((sum, mark) => sum + mark[key], 0));
  const made = h("details", h("summary", t("Coup {coup}", { coup: number }), " · ", marks({ points, out_of: outOf })));
  /** @param {number} at */
  const dueAt = (at) => [
    `${t("Moment {moment}", { moment: at + 1 })}.`,
    ...coup.calls
      .filter((/** @type {any} */ it) => it.due_at === at)
      .map((/** @type {any} */ it) => t("Due now: {words}", { words: say(it.key) })),
  ];
  made.ontoggle = () => {
    if (made.children.length > 1) return;
    const beside = besideTheCards(indices);
    const table = replay(coup, indices, pace, beside.show, dueAt);
    /** @param {number} at */
    function go(at) {
      const slider = /** @type {HTMLInputElement} */ (table.querySelector("input"));
      slider.value = String(at);
      slider.dispatchEvent(new Event("input"));
      table.scrollIntoView();
    }
    const calls = coup.calls.map((/** @type {any} */ it) => markedCall(it, go));
    const ticks = h("ul.ticks", stops(coup, go), calls);
    const ruled = coup.fault && ruling(coup.fault);
    made.append(h("div.controls", table, beside.words, beside.money, verdict(coup.mark), ruled, ticks));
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
      fallsShort(result),
      ticks.length > 0 && h("ul.ticks", ticks),
      checklist.note && h("p", checklist.note),
      h("p.dim", rule, h("br"), date(result.time)),
    ),
    save && h("div.screen", panel(t("What no screen sees"), checklistForm(checklist, save))),
    panel(t("Marks by skill"), grid([t("Skill"), t("Points")], skills)),
    coups.length > 0 && h("div.screen", panel(t("Replay"), coups)),
  ];
}
