// A coup's overrides, on the review's screen and on the incident sheet. The table words them.

import { h } from "/common/elements.js";
import { locale, t, typeset } from "/common/words.js";

/**
 * @typedef {object} Override
 * @property {string} time
 * @property {string} state
 * @property {string} text
 * @property {{guests: string}} moved
 * @property {{entry: string, label: string}[]} answers
 */

/** As many as the one page has room for. */
const ON_THE_SHEET = 4;

/** @param {Override} override */
const words = ({ time, text }) => [h("time", new Date(time).toLocaleTimeString(locale)), " ", typeset(text)];

/**
 * Its class and its words, for the tags of a coup.
 * @param {Override[]} overrides
 */
export function overrideTag(overrides) {
  if (overrides.some(({ state }) => state === "pending")) return ["camera", t("Override pending")];
  return overrides.length > 0 && ["camera", t("Override")];
}

/**
 * @param {Override[]} overrides
 * @param {(override: Override) => void} decide Asks the supervisor for his word on one that is pending.
 */
export function overrideList(overrides, decide) {
  const answer = (/** @type {Override} */ each) =>
    h("button.lit", { type: "button", onclick: () => decide(each) }, t("Approve or dismiss"));
  return overrides.map((each) => h("div.override", h("p", words(each)), each.answers.length > 0 && answer(each)));
}

/** @param {Override[]} overrides */
export function overridesOnPaper(overrides) {
  const left = overrides.length - ON_THE_SHEET;
  const size = (/** @type {Override} */ each) => Math.abs(Number(each.moved.guests));
  const largestFirst = [...overrides].sort((one, other) => size(other) - size(one));
  return [
    (left > 0 ? largestFirst : overrides).slice(0, ON_THE_SHEET).map((each) => h("p.override", words(each))),
    left > 0 && h("p.override", t("Further overrides, in the review: {count}", { count: left })),
  ];
}
