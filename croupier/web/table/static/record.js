// The parts of a coup's record that the review shows on the screen and the incident sheet on paper.

import { NAMES, RESULTS, cardName, facts, h, language, miniature, money, t } from "./kit.js";
import { address } from "./link.js";

const SHEET_STEPS = 40;
const SHEET_PICTURES = 8;
export const VERDICTS = { clean: t("Clean", "Régulier"), misdeal: t("Misdeal", "Maldonne"), unresolved: t("Unresolved", "Indécis") };
export const CAMERA_FAILED = t("Camera failure", "Panne de caméra");
const HOW = { read: t("read", "lu"), entered: t("entered", "saisi"), inferred: t("inferred", "déduit") };
const SOURCES = { sabot: NAMES.sabot, overhead: NAMES.overhead, button: t("Button", "Bouton"), keyboard: "Terminal", api: "Console", croupier: "Croupier", supervisor: t("Supervisor", "Chef de partie"), lights: t("Lights", "Lampes") };

const locale = t("en-GB", language);
export const clock = (time) => new Date(time).toLocaleTimeString(locale, { hour: "2-digit", minute: "2-digit", second: "2-digit", fractionalSecondDigits: 1 });
export const moment = (time, dateStyle = "medium") => (time ? new Date(time).toLocaleString(locale, { dateStyle, timeStyle: "short" }) : "");
export const pictureOf = (coup, at) => h("img", { src: address(`review/coups/${coup.coup}/pictures/${at}`), alt: t(`The camera's picture of ${cardName(coup.steps[at].card)}`, `L'image de ${cardName(coup.steps[at].card)}`) });
export const stepText = (step) => (step.card ? `${step.text} · ${cardName(step.card)}` : step.text);

/** How the step is known: read, entered or inferred, and by what. */
export function provenance({ source, how, confidence, hand, placed }) {
  const sure = confidence === null ? "" : ` ${confidence.toLocaleString(language, { style: "percent", maximumFractionDigits: 1 })}`;
  return [SOURCES[source] ?? source, how && HOW[how] + sure, hand && `${NAMES[hand]} (${HOW[placed]})`].filter(Boolean).join(" · ");
}

export function reckoning({ played, restored, difference }) {
  const columns = [played, restored].filter(Boolean);
  const sums = { to_banker: t("To the Banker", "Au banquier"), to_bettors: t("To the bettors", "Aux pontes"), cognette: t("To the cognette", "À la cagnotte") };
  const line = (name, cells, last) => h("tr", h("th", { scope: "row" }, name), cells.map((cell) => h("td", cell)), difference && h("td.difference", last));
  return h("table.reckoning",
    h("thead", h("tr", h("td"), [NAMES.played, restored && NAMES.restored, difference && t("Difference", "Écart")].filter(Boolean).map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", line(t("Hands", "Mains"), columns.map(miniature)), line(t("By the cards", "Selon les cartes"), columns.map(({ winner }) => RESULTS[winner] ?? "–")),
      Object.entries(sums).map(([sum, name]) => line(name, columns.map((column) => money(column[sum], "exceptZero")), difference && money(difference[sum], "exceptZero")))));
}

export const particulars = (coup) => facts([
  [t("Dealt", "Donné le"), moment(coup.time)], ["Croupier", coup.croupier], [t("Staked", "Enjeu"), money(coup.staked)],
  [t("Result", "Résultat"), RESULTS[coup.winner] ?? (coup.in_play ? t("In play", "En cours") : t("None", "Aucun"))],
  [t("Sealed cards", "Cartes scellées"), coup.sealed || null],
]);

export const guidance = ({ what, remedy, basis }) => h("div.guidance", h("p", h("b", what), " ", remedy), h("small", t("Basis: ", "Fondement : "), basis));

/** It fits one page: a coup with more steps or pictures than that holds says how many are left out. */
export function sheet(coup) {
  const pictured = [...coup.steps.keys()].filter((at) => coup.steps[at].picture === "kept");
  const left = coup.steps.length - SHEET_STEPS;
  return [
    h("h2", t("Incident sheet", "Fiche d'incident"), h("span", `Chemin de Fer · Coup ${coup.coup} · ${VERDICTS[coup.verdict]}`)),
    particulars(coup), coup.camera_failed && h("p", h("b", t("A camera failed during this coup.", "Une caméra était en panne pendant ce coup."))),
    coup.misdeal && guidance(coup.misdeal), reckoning(coup),
    h("div.contacts", pictured.slice(0, SHEET_PICTURES).map((at) => h("figure", pictureOf(coup, at), h("figcaption", `${at + 1}. ${cardName(coup.steps[at].card)}`)))),
    h("ol", { start: Math.max(0, left) + 1 }, coup.steps.slice(-SHEET_STEPS).map((step) => h("li", h("div", `${clock(step.time)} ${stepText(step)} `, h("small", provenance(step)))))),
    left > 0 && h("p", t(`The first ${left} steps are in the review.`, `Les ${left} premières étapes sont dans le contrôle.`)),
    coup.decisions.slice(-2).map((decision) => h("p.decision", decision)),
    h("div.signatures", ["Croupier", t("Supervisor", "Chef de partie"), t("Guest", "Joueur")].map((who) => h("p", who))),
  ];
}
