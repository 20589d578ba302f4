// A turn at a real table once it is over: each coup with its marks, and what the instructor changed.

import { cardName, hand } from "/common/cards.js";
import { tiles } from "../charts.js";
import { DUTIES, date, h, language, NAMES, panel, say, seconds, t } from "../page.js";
import { OUTCOMES, ruling, tick, verdict } from "../review.js";

/** @type {Record<string, Record<string, string>>} */
export const CALLS = { banker: DUTIES, winner: { player: NAMES.player, banker: NAMES.banker, tie: NAMES.tie } };
/** @type {Record<string, string>} */
export const TOPICS = { banker: t("Your call for the Banker"), winner: t("Your call of the result") };

/** @param {string[]} codes Cards in a row. */
export const chips = (codes) =>
  h(
    "p.chips",
    codes.map((code) => h(/[HD]$/.test(code) ? "span.red" : "span", cardName(code, language))),
  );

/** @param {any} call */
export const isRight = ({ given, key, ruled }) => ruled ?? given === key;

/** @param {any} mark Of a misdeal that was caught. */
export const wasInTime = ({ points, named, remedied }) => points > Number(named) + Number(remedied);

/** @param {any[]} coups The marks for stopping them or letting them be, such as 27/30. */
export const marksOf = (coups) =>
  ["points", "out_of"].map((key) => coups.reduce((sum, coup) => sum + (coup.mark?.[key] ?? 0), 0)).join("/");

/** @param {any} coup */
function whoseFault({ planted, own }) {
  if (planted) return t("It was planted.");
  return own ? t("It was not planted: it was your own misdeal.") : t("Not your doing, but yours to stop.");
}

/** @param {any} coup */
function whyUnmarked({ cut_short: cutShort, set_aside: setAside, waiting, changes }) {
  if (changes.some((/** @type {any} */ it) => !it.topic)) return t("Not marked");
  if (setAside) return t("Not marked: these cards were set aside.");
  if (cutShort) return t("Not marked: the turn ended during this coup.");
  if (waiting) return t("Not marked yet: a classmate has still to say what happened.");
  return t("Not marked: the camera could not settle this coup.");
}

/** @param {any} coup */
function catchTicks({ mark, named, remedy }) {
  const instead = (/** @type {any} */ answer) =>
    answer && ` · ${t("the answer given was “{answer}”", { answer: say(answer) })}`;
  const speed = wasInTime(mark) ? t("Stopped in time") : t("Stopped late");
  return [
    mark.remedied !== null && mark.out_of < 3
      ? h("li.dim", t("Not timed, so there is no mark for speed"))
      : tick(wasInTime(mark), speed, mark.ms === null && ` · ${t("not timed")}`),
    tick(mark.named, t("Naming the fault"), !mark.named && instead(named)),
    mark.remedied !== null && tick(mark.remedied, t("Remedy"), !mark.remedied && instead(remedy)),
  ];
}

/** @param {any} call */
function callTick(call) {
  const { topic, given, key, rule } = call;
  const mended = !isRight(call) && given !== key && ` → ${CALLS[topic][key]}. ${say(rule)}`;
  return tick(isRight(call), t("{topic}: ", { topic: TOPICS[topic] }), CALLS[topic][given] ?? t("none given"), mended);
}

/** @param {any} change */
function changeLine({ time, reason, topic, was, now }) {
  const worded = (/** @type {any} */ mark) =>
    mark ? `${/** @type {any} */ (OUTCOMES)[mark.outcome]} ${mark.points}/${mark.out_of}` : t("Not marked");
  const what = t("Changed by the instructor on {date}, from {was} to {now}.", {
    date: date(time),
    was: worded(was),
    now: worded(now),
  });
  return h("p.change", topic && t("{topic}: ", { topic: TOPICS[topic] }), what, " ", h("q", reason));
}

/**
 * @param {any[]} coups
 * @param {(coup: any, number: number) => unknown} [more] What else each coup's panel holds.
 */
export function debrief(coups, more = () => null) {
  const calls = coups.flatMap((coup) => coup.calls);
  const count = (/** @type {string} */ outcome) => coups.filter((coup) => coup.mark?.outcome === outcome).length;
  const times = coups.map((coup) => coup.mark?.ms ?? null).filter((ms) => ms !== null);
  const own = coups.filter((coup) => coup.own).length;
  const one = (/** @type {any} */ coup, /** @type {number} */ at) =>
    panel(
      t("Coup {coup}", { coup: at + 1 }),
      coup.player.length + coup.banker.length > 0 &&
        h("div.baize.small", hand(NAMES.player, coup.player), hand(NAMES.banker, coup.banker)),
      coup.mark ? verdict(coup.mark) : h("p", whyUnmarked(coup)),
      coup.fault && [h("p.dim", whoseFault(coup)), ruling(coup.fault)],
      h("ul.ticks", coup.mark?.outcome === "caught" && catchTicks(coup), coup.calls.map(callTick)),
      coup.changes.map(changeLine),
      more(coup, at + 1),
    );
  return [
    tiles([
      [t("Marks"), marksOf(coups)],
      [t("Misdeals caught"), `${count("caught")}/${count("caught") + count("missed")}`],
      [t("False alarms"), count("false_alarm")],
      [t("Reaction"), seconds(times.length ? times.reduce((a, b) => a + b) / times.length : null)],
      ...(calls.length ? [[t("Calls right"), `${calls.filter(isRight).length}/${calls.length}`]] : []),
      ...(own ? [[t("Own misdeals"), own]] : []),
    ]),
    h("div.coups", coups.map(one)),
  ];
}
