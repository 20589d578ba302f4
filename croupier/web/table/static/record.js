// The parts of a coup's record that the review shows on the screen and the incident sheet on paper.

import { locale } from "/common/words.js";
import { NAMES, RESULTS, cardName, facts, h, language, miniature, money, t } from "./kit.js";
import { picture } from "./files.js";
import { overrideTag, overridesOnPaper } from "./overrides.js";

const SHEET_STEPS = 40;
const SHEET_PICTURES = 8;
const VERDICTS = { clean: t("Clean"), misdeal: t("Misdeal"), unresolved: t("Unresolved") };
const CAMERA_FAILED = t("Camera failure");
const HOW = { read: t("read"), entered: t("entered"), inferred: t("inferred") };
const SOURCES = { sabot: NAMES.sabot, overhead: NAMES.overhead, button: t("Button"), keyboard: t("Terminal"), api: t("Console"), pit: t("Pit"), croupier: t("Croupier"), supervisor: t("Supervisor"), lights: t("Lights"), table: t("The table") };

export const clock = (time) => new Date(time).toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 1 });
export const moment = (time, dateStyle = "medium") => (time ? new Date(time).toLocaleString(locale, { dateStyle, timeStyle: "short" }) : "");
export const pictureOf = (coup, at) => picture(`review/coups/${coup.coup}/pictures/${at}`, t("The camera's picture of {card}", { card: cardName(coup.steps[at].card) }));
export const stepText = (step) => (step.card ? `${step.text} · ${cardName(step.card)}` : step.text);

/** How a coup stands: for each thing that can be said of it, its class and its words. */
export const standing = (coup) => [
  coup.in_play && ["plain", t("In play")],
  coup.verdict === "misdeal" && ["alarm", VERDICTS.misdeal + (coup.ruling ? "" : t(", unruled"))],
  coup.void && ["plain", t("Voided")],
  coup.by_hand && ["plain", t("Result given by hand")],
  coup.verdict === "unresolved" && !(coup.in_play || coup.void || coup.by_hand) && ["unresolved", VERDICTS.unresolved],
  overrideTag(coup.overrides),
  coup.owing && ["camera", t("Money owed")],
  coup.camera_failed && ["camera", CAMERA_FAILED],
].filter(Boolean);
export const tags = (coup) => standing(coup).map(([kind, words]) => h(`span.tag.${kind}`, words));

/** How the step is known: read, entered or inferred, and by what. */
export function provenance({ source, how, confidence, hand, placed }) {
  const sure = confidence === null ? "" : ` ${confidence.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 })}`;
  return [SOURCES[source] ?? source, how && HOW[how] + sure, hand && `${NAMES[hand]} (${HOW[placed]})`].filter(Boolean).join(" · ");
}

export function reckoning({ played, restored, difference, has_bank: hasBank }) {
  if (!hasBank) difference = null;
  const columns = [played, restored].filter(Boolean);
  const sums = { to_banker: t("To the Banker"), to_bettors: t("To the bettors"), cognette: t("To the cognette") };
  const line = (name, cells, last) => h("tr", h("th", { scope: "row" }, name), cells.map((cell) => h("td", cell)), difference && h("td.difference", last));
  return h("table.reckoning",
    h("thead", h("tr", h("td"), [NAMES.played, restored && NAMES.restored, difference && t("Difference")].filter(Boolean).map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", line(t("Hands"), columns.map(miniature)), line(t("By the cards"), columns.map(({ winner }) => RESULTS[winner] ?? "–")),
      hasBank && Object.entries(sums).map(([sum, name]) => line(name, columns.map((column) => money(column[sum], "exceptZero")), difference && money(difference[sum], "exceptZero")))));
}

export const particulars = (coup) => facts([
  [t("Dealt"), moment(coup.time)], [t("Croupier"), coup.croupier], coup.has_bank && [t("Staked"), money(coup.staked)],
  [t("Result"), coup.void ? t("Voided") : RESULTS[coup.winner] ?? (coup.in_play ? t("In play") : t("None"))],
  [t("Sealed cards"), coup.sealed || null],
  [t("Video"), coup.clip && [coup.clip.start, coup.clip.end].map(({ time }) => new Date(time).toLocaleTimeString(locale)).join(" – ")],
]);

export const guidance = ({ what, remedy, basis }) => h("div.guidance", h("p", h("b", what), " ", remedy), h("small", t("Basis: "), basis));

/** It fits one page: a coup with more steps or pictures than that holds says how many are left out. */
export function sheet(coup) {
  const pictured = [...coup.steps.keys()].filter((at) => coup.steps[at].picture === "kept");
  const left = coup.steps.length - SHEET_STEPS;
  return [
    h("h2", t("Incident sheet"), h("span", `${coup.title} · ${t("Coup {coup}", coup)} · ${standing(coup).map(([, words]) => words).join(" · ") || VERDICTS.clean}`)),
    particulars(coup), coup.camera_failed && h("p", h("b", t("A camera failed during this coup."))),
    coup.misdeal && guidance(coup.misdeal), overridesOnPaper(coup.overrides), reckoning(coup),
    h("div.contacts", pictured.slice(0, SHEET_PICTURES).map((at) => h("figure", pictureOf(coup, at), h("figcaption", `${at + 1}. ${cardName(coup.steps[at].card)}`)))),
    h("ol", { start: Math.max(0, left) + 1 }, coup.steps.slice(-SHEET_STEPS).map((step) => h("li", h("div", `${clock(step.time)} ${stepText(step)} `, h("small", provenance(step)))))),
    left > 0 && h("p", t("The first {left} steps are in the review.", { left })),
    coup.decisions.slice(-2).map((decision) => h("p.decision", decision)), coup.money && h("p.decision", coup.money),
    h("div.signatures", [t("Croupier"), t("Supervisor"), t("Guest")].map((who) => h("p", who))),
  ];
}
