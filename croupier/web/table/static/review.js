// The supervisor's review: find a coup, step through it, rule on it, print it.

import { bar, dialog } from "./frame.js";
import { $, button, cardName, fill, form, h, t } from "./kit.js";
import { bead } from "./layout.js";
import { address, api, keepWatch, send } from "./link.js";
import { CAMERA_FAILED, VERDICTS, guidance, moment, particulars, reckoning, sheet } from "./record.js";
import { replay } from "./replay.js";

const [found, detail, paper] = [h("ol.found"), h("article.detail"), h("section.sheet")];
const [refusal, keeping] = [h("p.refusal", { role: "alert" }), h("small.dim")];
const older = button(t("Older"), null, { hidden: true });
let [query, stepper, asked] = [{}, null, 0];

const complain = (error) => void (refusal.textContent = error.message);
const number = () => Number(location.hash.slice(1)) || null;

const tags = (coup) => [
  coup.in_play ? h("span.tag", t("In play")) : coup.verdict === "unresolved" && h("span.tag.unresolved", VERDICTS.unresolved),
  coup.verdict === "misdeal" && h("span.tag.alarm", VERDICTS.misdeal, !coup.ruling && t(", unruled")),
  coup.camera_failed && h("span.tag.camera", CAMERA_FAILED),
];

function item(coup) {
  const hand = (codes) => codes.map((code) => (code === "XX" ? "▮" : cardName(code))).join(" ");
  return h("li", h("a", { href: `#${coup.coup}` }, bead(coup), h("b", coup.coup), h("time", moment(coup.time, "short")),
    h("small", `${hand(coup.player)} – ${hand(coup.banker)}`), h("span.tags", tags(coup))));
}

function markChosen() {
  for (const link of found.querySelectorAll("a")) link.ariaCurrent = link.hash === location.hash ? "true" : null;
}

async function list(from = null) {
  const page = await api("review/coups", { query: from ? { incidents: query.incidents, last: from } : query }).catch(complain);
  if (!page) return;
  if (!from) fill(found, !page.coups.length && h("li.dim", t("No such coup.")));
  found.append(...page.coups.map(item));
  Object.assign(older, { hidden: !page.older, onclick: () => list(page.older) });
  markChosen();
  return page.coups[0];
}

async function search({ coup, time, incidents }) {
  query = { incidents: Boolean(incidents), ...(coup ? { last: coup } : time && { time: new Date(time).toISOString() }) };
  refusal.textContent = "";
  const first = await list();
  if (coup || first) location.hash = coup || first.coup;
}

/** A ruling or an unsealing, with who makes it and why. */
function signed(title, note, choices) {
  const { body, box, refusal: complaint } = dialog(title);
  async function record({ entry, ...signature }) {
    complaint.textContent = await send(entry, signature);
    if (complaint.textContent) return;
    box.close();
    await Promise.all([list(), show()]);
  }
  // Enter in a field submits with the form's first button, and must not choose a ruling.
  fill(body, h("p", note), form(record, h("button", { disabled: true, hidden: true }),
    h("label", t("Your name"), h("input", { name: "by", required: true, maxLength: 100 })),
    h("label", t("Reason"), h("input", { name: "reason", required: true, maxLength: 500 })),
    h("div.row", choices.map(({ entry, label }) => h("button", { name: "entry", value: entry }, label)))));
  body.querySelector("input").focus();
}

function actions(coup) {
  const [rule, unseal] = [t("Record a ruling"), t("Open sealed cards")];
  const effect = coup.moves_money ? t("The table applies it, and its money too unless the bank has changed since.")
    : t("Play has moved on. It is recorded, and moves no money at the table.");
  const opening = t("This opens the sealed cards and pictures of every finished coup, and is recorded.");
  const hasSeals = coup.sealed > 0 || coup.steps.some((step) => step.picture === "sealed");
  return h("div.row",
    coup.rulings.length > 0 && button(rule, () => signed(rule, effect, coup.rulings), { className: coup.fault && !coup.ruling ? "lit" : "" }),
    hasSeals && !coup.in_play && button(unseal, () => signed(unseal, opening, [{ entry: "unseal", label: t("Open them") }])),
    button(t("Print the incident sheet"), () => print()),
    h("a.button", { href: address("review/ledger", { last: coup.coup }) }, t("Ledger up to here")));
}

async function show() {
  const turn = ++asked;
  const coup = number() && (await api(`review/coups/${number()}`).catch(complain));
  if (turn !== asked) return;
  markChosen();
  stepper = coup && replay(coup);
  fill(paper, coup && sheet(coup));
  fill(detail, coup && [
    h("div.title", h("h2", t("Coup {coup}", coup)), tags(coup)), particulars(coup), coup.misdeal && guidance(coup.misdeal),
    stepper.element, h("div.wide", { tabIndex: 0 }, reckoning(coup)), coup.decisions.map((decision) => h("p.decision", decision)), actions(coup)]);
}

export async function open(session) {
  const finder = form(search,
    h("label", t("Coup"), h("input", { name: "coup", type: "number", min: 1, max: 1e12 })),
    h("label", t("Or the time"), h("input", { name: "time", type: "datetime-local" })),
    h("label.check", h("input", { name: "incidents", type: "checkbox", onchange: () => finder.requestSubmit() }), t("Incidents only")),
    h("button", t("Find")));
  fill(document.body, bar(session, h("p.context", t("Review")), h("a.button", { href: address("review/ledger") }, t("Cognette ledger"))),
    h("main", h("section.finder", { ariaLabel: t("Find a coup") }, finder, refusal, found, older, keeping), detail, paper));
  onhashchange = () => show().then(() => innerWidth < 800 && detail.scrollIntoView());
  onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.target.matches("input") && !$("dialog[open]")) stepper?.move(by);
  };
  keepWatch("supervisor");
  api("about").then(({ picture_days: days, picture_megabytes: size }) => (keeping.textContent =
    t("Pictures are kept for {days} days, within {size} MB.", { days, size })), complain);
  query = { incidents: false };
  const newest = await list();
  if (!number() && newest) history.replaceState(null, "", `#${newest.coup}`);
  show();
}
