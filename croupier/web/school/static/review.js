// An exercise after its marking: the key, the rule, and for a coup its replay.

import { hand } from "/common/cards.js";
import { Cloth, ring } from "./cloth.js";
import { NAMES, button, h, pause, say, seconds, t } from "./page.js";
import { takeAndPay } from "./paying.js";

export const OUTCOMES = {
  right: t("Right"), wrong: t("Wrong"), late: t("Out of time"),
  caught: t("one misdeal|Caught"), missed: t("one misdeal|Missed"),
  false_alarm: t("False alarm"), passed: t("Rightly let pass"),
};

export const tick = (right, ...text) => h(right ? "li.good" : "li.bad", h("b", { role: "img", ariaLabel: OUTCOMES[right ? "right" : "wrong"] }, right ? "✓" : "✗"), h("span", ...text));

export const passOrFail = (result) => (result.passed ? h("b.good", t("Pass")) : h("b.bad", t("Fail")));

export const fallsShort = ({ failed_on: reasons }) => reasons.length > 0 && h("div.short", h("p", t("Falls short in:")), h("ul", reasons.map((why) => h("li.bad", say(why)))));

export const ruling = ({ what, remedy, basis }, rule = "") => h("dl",
  h("dt", t("Fault")), h("dd", say(what)),
  rule && [h("dt", t("Rule")), h("dd", rule)],
  h("dt", t("Remedy")), h("dd", say(remedy)),
  h("dt", t("Basis")), h("dd.dim", say(basis)));

export function picture(prompt, indices) {
  const hands = Object.entries(prompt.hands).map(([name, codes]) => hand(NAMES[name], codes, indices));
  return [prompt.seats ? ring(prompt) : prompt.wagers?.length ? takeAndPay(prompt, indices) : h("div.baize", hands), prompt.facts.length > 0 && h("p.facts", prompt.facts.map(say).join(" "))];
}

export const verdict = ({ outcome, points, out_of: outOf, ms }) =>
  h(points === outOf ? "h2.verdict.good" : points ? "h2.verdict" : "h2.verdict.bad", OUTCOMES[outcome], h("small", ms !== null && `${seconds(ms)} · `, `${points}/${outOf}`));

export const answerReview = (review) => [
  h("ul.ticks", review.given_label && review.given !== review.key && tick(false, say(review.given_label)), tick(true, say(review.key_label))),
  h("p", say(review.rule)),
];

export function sceneReview({ mark, fault, rule, given_label: named, remedy_label: remedy }) {
  const early = mark.outcome === "false_alarm" && fault;
  return [
    mark.outcome === "caught" && h("ul.ticks", tick(true, t("You stopped play.")), tick(mark.named, say(named)), tick(mark.remedied, say(remedy))),
    early && h("p", t("Nothing was wrong yet when you stopped play. This came later:")),
    fault ? ruling(fault, say(rule)) : h("p", t("The coup was clean. "), say(rule)),
  ];
}

/** It opens on the moment that matters. */
export function replay({ replay: beats, fault, stopped_at: stopped, note }, indices, pace, alsoShow = (_beats) => {}, alsoSay = (_at) => [""]) {
  const cloth = new Cloth(indices, pace);
  const caption = h("p.dim");
  const slider = h("input", { type: "range", min: 0, max: beats.length - 1, ariaLabel: t("Replay") });
  let playing = 0;
  function go(at) {
    slider.value = at;
    cloth.show(beats.slice(0, at + 1));
    alsoShow(beats.slice(0, at + 1));
    cloth.node.classList.toggle("faulty", at === fault?.visible_at);
    const remarks = [at === fault?.visible_at && t("The fault shows here."), at === stopped && t("You stopped here."), ...alsoSay(at)];
    caption.textContent = remarks.filter(Boolean).join(" ") || "\u00a0";
  }
  async function play(run) {
    for (let at = 0; at < beats.length && run === playing && cloth.node.isConnected; at++) {
      go(at);
      await pause(at === fault?.visible_at ? 2 * pace : pace);
    }
  }
  slider.oninput = () => {
    playing++;
    go(Number(slider.value));
  };
  go(fault?.visible_at ?? stopped ?? beats.findLastIndex((beat) => beat.moves.some((move) => move.face)));
  return h("div.replay", cloth.node, note && h("p.facts", say(note)), h("div.row", button(t("button|Replay"), () => void play(++playing)), slider), caption);
}
