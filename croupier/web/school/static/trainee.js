// The trainee's screens.

import { follow, get, keepToken, post, postOnce } from "./api.js";
import { auditionResult } from "./audition-result.js";
import { runTheTable } from "./audition.js";
import { card } from "/common/cards.js";
import { faultsPanel, figures, heatPanel, progress } from "./charts.js";
import { playItem } from "./exercise.js";
import { lesson } from "./lesson.js";
import { INDICES, NAMES, PACES, button, choice, field, form, h, language, link, panel, percent, route, say, t } from "./page.js";
import { atTheTable } from "./practical.js";
import { certificate, examTitle, printButton } from "./result.js";
import { passOrFail } from "./review.js";
import { skillPanels } from "./skills.js";

const DEFAULTS = { pace: 1400, indices: language };
const setting = (name) => localStorage.getItem(name) ?? DEFAULTS[name];
const keep = (event) => localStorage.setItem(event.target.name, event.target.value);
const back = () => link(t("Back"), "", "screen");

function joining(screen, enter) {
  const given = new URLSearchParams(location.search).get("class");
  const needsCode = !given && !["127.0.0.1", "localhost"].includes(location.hostname);
  async function join({ name, code }) {
    keepToken((await postOnce("class/join", { name, code: code ?? given ?? "" })).token);
    enter();
  }
  screen.show(
    h("div.fan", ["QD", "9S"].map((code) => card(code, language))),
    panel(null, h("h1", t("Take your place")), form(join,
      field(t("Your name"), "name", { required: true, maxLength: 60, autocomplete: "name" }),
      needsCode && field(t("Class code"), "code", { required: true, maxLength: 40, autocapitalize: "characters" }),
      h("button.primary", t("Join the class")))),
    h("p.dim", t("Your name and marks stay on the instructor's computer.")));
}

const door = (hash, sign, title, about) => h("a.door", { href: `#${hash}` }, h("i", { ariaHidden: "true" }, `${sign}\ufe0e`), h("span", h("b", title), h("small", about)));

function examDoor(result) {
  const { exam } = result;
  if (result.finished) return door(`result/${exam.id}`, "§", examTitle(exam), [percent(result.percent), " · ", passOrFail(result)]);
  const made = door(`exam/${exam.id}`, "★", examTitle(exam), exam.length
    ? t("Open now · {answered} of {count} answered", { answered: result.answered, count: exam.length })
    : t("Open now · coups to run: {count}", { count: exam.audition }));
  return lit(made);
}

function lit(made) {
  made.classList.add("lit");
  return made;
}

const practiceDoor = ({ skill, to_go: count }) => lit(door(skill.drill === "audition" ? "audition" : `drill/${skill.drill}`, "✎", say(skill.label),
  t("Set by your instructor · {count} to go", { count })));

function ownName(name) {
  const question = t("Sign out? Your record is kept. You can rejoin under this name for ten minutes; later, ask the instructor.");
  return h("details.panel", h("summary", t("My name, and signing out")), h("div.stack",
    form((typed) => post("class/me/name", typed).then(enter),
      h("div.row", field(t("Your name"), "name", { value: name, required: true, maxLength: 60 }), h("button", t("Change my name")))),
    button(t("Sign out"), () => confirm(question) && post("class/me/sign-out").finally(enter))));
}

async function home(screen) {
  const me = await get("class/me");
  const [open, set, past] = [h("nav.doors"), h("nav.doors"), h("nav.doors")];
  screen.show(
    h("h1", me.name), figures(me.report.figures), open, set,
    h("nav.doors",
      door("audition", "♛", NAMES.audition, t("Run a whole table, with nobody to prompt you.")),
      door("drill/spot", "♠", NAMES.spot, t("Watch a coup, and stop play if it goes wrong.")),
      door("drill/draw", "♥", NAMES.draw, t("Totals and third cards, against the clock.")),
      door("drill/bank", "♦", NAMES.bank, t("The cognette, the bets and the sabot.")),
      door("table", "♣", NAMES.table, t("Deal real cards, then get your debrief.")),
      door("lesson", "¶", t("The lesson"), t("The game, the calls and the tableau.")),
      door("progress", "↗", t("My progress"), t("Where you are sure, and where not yet."))),
    past,
    panel(null, h("div.row", choice(t("Pace"), "pace", PACES, setting("pace"), keep), choice(t("Cards"), "indices", INDICES, setting("indices"), keep))),
    ownName(me.name));
  await Promise.all([
    follow(screen, "class/me", 10000, ({ assignments }) => set.replaceChildren(...assignments.map(practiceDoor))),
    follow(screen, "exams", 4000, (results) => {
      open.replaceChildren(...results.filter((result) => !result.finished).map(examDoor));
      past.replaceChildren(...results.filter((result) => result.finished).map(examDoor));
    }),
  ]);
}

const briefing = () => [
  h("p", t("You are the croupier. Announce the bank, say who has the hand, cut a bet that exceeds the bank, and close the bets. The Banker then deals. Call each third card or a natural, then the points; take the cognette, and pass the sabot when it must move.")),
  h("p", t("Nobody prompts you: the table just waits. Guests sometimes err, so stop play when you see it. The Banker's right is the next seat number.")),
];

async function audition(screen, id, part) {
  if (part) return screen.show(auditionResult(await get(`drills/audition/${id}/result`)), printButton(), back());
  if (id) {
    await runTheTable(screen, await get(`drills/audition/${id}`));
    return location.replace(`#audition/${id}/result`);
  }
  const last = await get("drills/audition");
  const begin = async (terms) => (location.hash = `audition/${(await post("drills/audition", { ...terms, indices: setting("indices") })).id}`);
  const lengths = [3, 8, 15, 30].map((count) => [count, count]);
  screen.show(panel(null, h("h1", NAMES.audition), briefing(),
    form(begin, h("div.row", choice(t("Coups"), "coups", lengths, 8), choice(t("Pace"), "pace_ms", PACES, setting("pace"))), h("button.primary", t("Begin")))),
  last && link(last.stage === "done" ? t("See my last result") : t("Go on with the last one"), `audition/${last.id}`), back());
}

async function drill(screen, name) {
  for (;;) {
    const item = await post(`drills/${name}/next`);
    await playItem(screen, { ...item, place: `№ ${item.number}` }, { title: NAMES[name], pace: Number(setting("pace")), indices: setting("indices") });
  }
}

async function exam(screen, id, begun) {
  const { exam: paper, finished } = await get(`exams/${id}/result`);
  if (!begun && !finished) {
    return screen.show(panel(null, h("h1", examTitle(paper)),
      paper.length > 0 && [h("p", t("{count} questions. Pass mark {pass_mark}%.", { count: paper.length, pass_mark: paper.pass_mark })),
      h("p", t("Totals and draws are timed. Your first answer stands. Stopping a clean coup costs as much as missing a misdeal."))],
      paper.audition > 0 && [h("h2", t("Audition · coups to run: {count}", { count: paper.audition })), briefing()],
      button(t("Begin"), () => location.replace(`#exam/${id}/sitting`), "primary")), back());
  }
  for (let item; (item = await post(`exams/${id}/next`)); ) {
    await playItem(screen, { ...item, place: `${item.number}/${paper.length}` }, { title: NAMES[item.drill], pace: paper.pace_ms, indices: paper.indices });
    // A breath between questions, so that a late tap cannot answer the next one.
    screen.show(h("p.between", t("Recorded.")));
    await screen.wait(500);
  }
  if (paper.audition && !finished) await runTheTable(screen, await post("drills/audition", { exam: paper.id }));
  screen.signal.throwIfAborted();
  location.replace(`#result/${id}`);
}

async function myProgress(screen) {
  const [{ report }, { rules }, skills] = await Promise.all([get("class/me"), get("drills/lesson"), get("class/me/skills")]);
  screen.show(h("h1", t("My progress")), figures(report.figures), skillPanels(skills), heatPanel(rules, report), progress(report), faultsPanel(rules, report), back());
}

const enter = route({
  "": home, audition, drill, exam, table: atTheTable, progress: myProgress,
  lesson: async (screen) => screen.show(h("h1", t("The lesson")), lesson(await get("drills/lesson"), setting("indices")), back()),
  result: async (screen, id) => screen.show(certificate(await get(`exams/${id}/result`)), back()),
}, joining);
