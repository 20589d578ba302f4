// The supervisor's review: find a coup, step through it, rule on it, print it.

import { guardTaps } from "/common/taps.js";
import { keepButton } from "./clip.js";
import { saver } from "./files.js";
import { finder } from "./finder.js";
import { bar } from "./frame.js";
import { $, button, fill, h, t } from "./kit.js";
import { api, may, repeat } from "./link.js";
import { overrideList } from "./overrides.js";
import { guidance, particulars, reckoning, sheet, tags } from "./record.js";
import { replay } from "./replay.js";
import { sheetSaver } from "./saved-sheet.js";
import { keepDraft, resumeDraft, signed } from "./signing.js";
import { ZONE } from "./zone.js";

const [detail, paper, keeping] = [h("article.detail"), h("section.sheet"), h("small.dim")];
const coups = finder((chosen) => (location.hash === `#${chosen}` ? show() : (location.hash = chosen)));
const ledger = saver(t("Cognette ledger"), `${t("cognette")}.csv`, "review/ledger", { zone: ZONE });
let [stepper, asked] = [null, 0];

const number = () => Number(location.hash.slice(1)) || null;
const recorded = () => Promise.all([coups.refresh(), show()]);

function actions(coup) {
  const [rule, unseal, square] = [t("Record a ruling"), t("Open sealed cards"), t("Settle what is owed")];
  const effect = !coup.has_bank ? t("The roads follow it. The table keeps no bets, so settle those by hand.")
    : coup.moves_money ? t("The table applies it, and its money too unless the bank has changed since.")
    : t("The bank has moved on. Any difference in money will stand as owed.");
  const opening = t("This opens the sealed cards, pictures and video of every finished coup, and is recorded.");
  const hasSeals = coup.sealed > 0 || coup.clip?.sealed || coup.steps.some((step) => step.picture === "sealed");
  const sign = (title, note, choices) => () => signed({ title: `${title} · ${t("Coup {coup}", coup)}`, note, choices }, recorded);
  return h("div.row",
    coup.rulings.length > 0 && button(rule, sign(rule, effect, coup.rulings), { className: coup.fault && !coup.ruling ? "lit" : "" }),
    coup.squarings.length > 0 && button(square, sign(square, coup.money, coup.squarings)),
    hasSeals && !coup.in_play && button(unseal, sign(unseal, opening, [{ entry: "unseal", label: t("Open them") }])),
    button(t("Print the incident sheet"), () => print()), sheetSaver(coup, paper), coup.may_keep_clip && keepButton(coup.coup, show),
    (coup.fault || coup.verdict === "clean") && saver(t("Save for a school"), "incident.json", `review/coups/${coup.coup}/incident`, {}),
    coup.has_bank && saver(t("Ledger up to here"), `${t("cognette")}-${coup.coup}.csv`, "review/ledger", { last: coup.coup, zone: ZONE }));
}

async function show() {
  const turn = ++asked;
  let refusal = "";
  const coup = number() && (await api(`review/coups/${number()}`).catch((error) => void (refusal = error.message)));
  if (turn !== asked) return;
  coups.markChosen();
  if (coup) ledger.hidden = !coup.has_bank;
  stepper?.close();
  stepper = coup && replay(coup);
  fill(paper, coup && sheet(coup));
  fill(detail, refusal && h("p.refusal", { role: "alert" }, refusal), coup && [
    h("div.title", h("h2", t("Coup {coup}", coup)), tags(coup)), actions(coup), particulars(coup), coup.misdeal && guidance(coup.misdeal),
    coup.decisions.map((decision) => h("p.decision", decision)), coup.money && h("p.postings", coup.money),
    overrideList(coup.overrides, ({ text, answers }) => signed({ title: `${t("Override")} · ${t("Coup {coup}", coup)}`, note: text, choices: answers }, recorded)),
    stepper.element, h("div.wide", { tabIndex: 0 }, reckoning(coup))]);
}

async function watchPass() {
  const session = await api("session").catch(() => null);
  if (!session || may(session, "supervisor")) return;
  keepDraft();
  location.reload();
}

export async function open(session) {
  guardTaps();
  fill(document.body, bar(session, h("p.context", t("Review")), ledger),
    h("main", h("section.finder", { ariaLabel: t("Find a coup") }, coups.elements, keeping), detail, paper));
  onhashchange = () => show().then(() => innerWidth < 800 && detail.scrollIntoView());
  onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.target.matches("input, video") && !$("dialog[open]")) stepper?.move(by);
  };
  resumeDraft(recorded);
  repeat(watchPass, 1000);
  api("about").then(({ picture_days: days, picture_megabytes: size }) => (keeping.textContent =
    t("Pictures and video are kept for {days} days, within {size} MB.", { days, size })), () => {});
  const newest = await coups.refresh();
  if (!number() && newest) history.replaceState(null, "", `#${newest}`);
  show();
}
