// The instructor's screens.

import { follow, get, keepToken, post, postOnce, request } from "./api.js";
import { auditionResult } from "./audition-result.js";
import { faultsPanel, figures, heatPanel, progress, vigilance } from "./charts.js";
import { theCourse } from "./course.js";
import { USUAL_PARTS, partFields, wholeNumber as whole } from "./exam-parts.js";
import { game, games, inItsGame } from "./game.js";
import { graduatesPage } from "./graduate.js";
import { spaced } from "./joining.js";
import { thePlan } from "./plan.js";
import { hisKey, keySlips, rosterPanel } from "./roster.js";
import { INDICES, NAMES, button, choice, date, field, fill, form, grid, h, language, link, panel, percent, route, say, seconds, t } from "./page.js";
import { tableScreens } from "./tables/screens.js";
import { turnsPanel } from "./tables/turn.js";
import { openNames } from "./rejoining.js";
import { certificate, examTitle, printButton } from "./result.js";
import { passOrFail } from "./review.js";
import { followSkills } from "./skills.js";

const LIVE_MS = 2500;
const TABS = { "": t("Class"), course: t("Course"), skills: t("Skills"), invite: t("Invite"), exams: t("Exams"), table: t("Tables") };
const TRAINEE = t("Trainee");

const tabs = (current) => h("nav.tabs.screen",
  Object.entries(TABS).map(([hash, label]) => Object.assign(link(label, hash, "quiet"), { ariaCurrent: hash === current ? "page" : null })),
  button(t("Lock"), () => post("class/sign-out").finally(enter), "quiet"));
const seedField = (value = "") => field(t("Seed (optional)"), "seed", { type: "number", min: 0, max: 999999999999, value });
const filled = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));

function signingIn(screen, again) {
  async function signIn({ pin }) {
    keepToken((await postOnce("class/sign-in", { pin })).token);
    again();
  }
  screen.show(h("div.narrow", panel(null, h("h1", t("Instructor")), form(signIn,
    field(t("PIN"), "pin", { type: "password", inputMode: "numeric", autocomplete: "off", required: true }), h("button.primary", t("Unlock"))))));
}

async function download(sheet) {
  const href = URL.createObjectURL(await get(`class/export.csv?sheet=${sheet}`));
  h("a", { href, download: games.length > 1 && ["trainees", "skills"].includes(sheet) ? `${sheet}-${game}.csv` : `${sheet}.csv` }).click();
}

function roll(trainees) {
  if (!trainees.length) return h("p", t("Nobody has joined yet. "), h("a", { href: "#invite" }, t("Show the QR code, or import a roster.")));
  const heads = [TRAINEE, t("Now"), t("Answers"), t("kind of question|Draws"), t("Caught"), t("False alarms"), t("Reaction"), NAMES.bank];
  return grid(heads, trainees.map((it) => [
    h("a", { href: `#trainee/${it.id}` }, it.name),
    it.active ? h("span.good", "● ", NAMES[it.doing] ?? t("Just joined")) : h("span.dim", it.joined ? t("Idle") : t("Not joined yet")),
    it.answers, percent(it.draw), percent(it.catch_rate), percent(it.false_alarm_rate), seconds(it.reaction_ms), percent(it.bank),
  ]));
}

async function theClass(screen) {
  const live = h("div.stack");
  const sheets = { trainees: t("Trainees"), skills: TABS.skills, exams: TABS.exams, answers: t("Every answer") };
  const exports = panel(t("Export for a spreadsheet"), h("div.row", Object.entries(sheets).map(([sheet, label]) => button(`${label} (CSV)`, () => download(sheet)))));
  await follow(screen, "class", LIVE_MS, ({ trainees, report, rules }) => {
    const scrolled = live.querySelector(".scroll")?.scrollLeft ?? 0;
    fill(live, openNames(trainees, enter), figures(report.figures), panel(`${TABS[""]} · ${trainees.length}`, roll(trainees)),
      h("div.columns.even", heatPanel(rules, report), vigilance(trainees)), h("div.columns", progress(report), faultsPanel(rules, report)));
    live.querySelector(".scroll")?.scrollTo(scrolled, 0);
    if (!live.isConnected) screen.show(tabs(""), live, exports);
  });
}

async function skills(screen) {
  const live = h("div.stack");
  screen.show(tabs("skills"), live);
  await followSkills(screen, live);
}

async function invite(screen, number = 0) {
  const { code, invitations, trainees } = await get("class");
  const picture = invitations.length > 0 && h("img.qr", { src: URL.createObjectURL(await get(`class/qr.svg?number=${number}`)), alt: t("QR code") });
  const open = h("div");
  screen.show(tabs("invite"), open, h("div.columns", h("section.panel.centred", picture
    ? [h("h1", t("Scan to join")), picture, h("p", invitations[number].split("?")[0]), h("p.score", spaced(code)),
      invitations.length > 1 && link(t("Try this machine's other address"), `invite/${(Number(number) + 1) % invitations.length}`, "screen")]
    : h("p", t("Only this machine can join. For phones, start the school with --host 0.0.0.0."))), h("div.screen", rosterPanel(enter))),
  trainees.length > 0 && button(t("The address has changed: let everyone rejoin"), () => post("class/release").then(enter), "screen"));
  await follow(screen, "class", LIVE_MS, (now) => fill(open, openNames(now.trainees, enter)));
}

async function trainee(screen, id) {
  const [who, { rules }] = await Promise.all([get(`class/trainees/${id}`), get("class")]);
  const [{ name, report }, live] = [who, h("div.stack")];
  async function erase() {
    if (!confirm(t("Delete {name} and every answer, for good?", { name }))) return;
    await request("DELETE", `class/trainees/${id}`);
    location.hash = "";
  }
  screen.show(tabs(), h("h1", name), openNames([who], enter), figures(report.figures),
    h("div.columns", live, h("div.stack", history(who), heatPanel(rules, report), progress(report), faultsPanel(rules, report))),
    turnsPanel(who.turns),
    hisKey(who, enter),
    h("div.row.screen", printButton(), link(t("Graduate's page"), `record/${id}`), button(t("Let rejoin from another phone"), () => post(`class/trainees/${id}/release`).then(enter)),
      button(t("Delete this trainee's data"), erase, "bad")));
  await followSkills(screen, live, id);
}

function history({ id, exams: sat, auditions }) {
  const row = (label, hash, it, time) => [h("a", { href: `#${hash}` }, label), date(time), it.finished ? [percent(it.percent), " · ", passOrFail(it)] : t("Unfinished")];
  const rows = [
    ...sat.map((it) => row(examTitle(it.exam), `result/${it.exam.id}/${id}`, it, it.time ?? it.exam.time)),
    ...auditions.map((it) => row(NAMES.audition, `audition/${it.id}`, it, it.time)),
  ];
  return rows.length > 0 && panel(t("Exams and auditions"), grid(["", t("Date"), t("Result")], rows));
}

async function exams(screen) {
  const { exams: all } = await get("class");
  const set = async (terms) => (location.hash = `exam/${(await postOnce("exams", filled(terms))).id}`);
  screen.show(tabs("exams"), h("div.columns",
    panel(t("Set an exam"), form(set, field(t("Title"), "title", { maxLength: 80 }),
      partFields(USUAL_PARTS),
      h("div.row", choice(t("Cards"), "indices", INDICES, language), seedField()),
      h("button.primary", t("Open it to the class")))),
    all.length > 0 && panel(TABS.exams, grid([NAMES.exam, t("Date"), t("State")], all.map((it) =>
      [h("a", { href: `#exam/${it.id}` }, examTitle(it)), date(it.time), it.closed ? t("Closed") : h("b.good", t("Open"))])))));
}

async function exam(screen, id) {
  const question = t("Close the exam? Unanswered questions earn nothing, and everybody sees the keys.");
  const close = () => confirm(question) && post(`exams/${id}/close`).then(enter);
  await follow(screen, `exams/${id}/results`, LIVE_MS, ({ exam: paper, terms, results }) => screen.show(tabs("exams"), h("h1", examTitle(paper)),
    h("p.dim", t("{date} · pass mark {pass_mark}% · seed {seed}", { date: date(paper.time), pass_mark: paper.pass_mark, seed: terms.seed })),
    panel(null, grid([TRAINEE, t("Answered"), t("Mark"), t("Result")], results.map((it) =>
      [h("a", { href: `#result/${id}/${it.trainee}` }, it.name), `${it.answered}/${paper.length}`, percent(it.percent),
        it.finished ? [passOrFail(it), it.failed_on.map((why) => h("p.dim", say(why)))] : paper.closed ? t("No answer") : it.awaits_table ? t("Waits for a real table") : "…"]))),
    h("div.row", printButton(), !paper.closed && button(t("Close the exam"), close, "screen"))));
}

const savingChecklist = (id) => (checklist) => post(`class/auditions/${id}/checklist`, checklist).then(enter);

async function result(screen, id, who) {
  const marked = await get(`exams/${id}/results/${who}`);
  await inItsGame(marked.exam);
  screen.show(tabs("exams"), h("div.narrow.stack", certificate(marked, savingChecklist(marked.audition?.id))));
}

const audition = async (screen, id) => screen.show(tabs(), h("div.narrow.stack", auditionResult(await inItsGame(await get(`class/auditions/${id}`)), savingChecklist(id)), printButton()));
const course = (screen) => theCourse(screen, tabs("course"));
const plan = (screen) => thePlan(screen, tabs("course"));
const keys = async (screen) => screen.show(tabs("invite"), await keySlips());
const record = async (screen, id) => screen.show(tabs(), h("div.narrow.stack", graduatesPage(await get(`class/trainees/${id}/record`))));
const enter = route({ "": theClass, course, plan, keys, record, skills, invite, trainee, audition, exams, exam, result, ...tableScreens(() => tabs("table")) }, signingIn);
