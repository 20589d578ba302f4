// The trainee's screens.

import { follow, get, keepToken, post, postOnce } from "./api.js";
import { card } from "/common/cards.js";
import { faultsPanel, figures, heatPanel, progress } from "./charts.js";
import { playItem } from "./exercise.js";
import { lesson } from "./lesson.js";
import { INDICES, NAMES, PACES, button, choice, field, form, h, language, link, panel, percent, route, t } from "./page.js";
import { atTheTable } from "./practical.js";
import { certificate, examTitle, passOrFail } from "./result.js";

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
  const made = door(`exam/${exam.id}`, "★", examTitle(exam), t("Open now · {answered} of {count} answered", { answered: result.answered, count: exam.length }));
  made.classList.add("lit");
  return made;
}

async function home(screen) {
  const me = await get("class/me");
  const [open, past] = [h("nav.doors"), h("nav.doors")];
  screen.show(
    h("h1", me.name), figures(me.report.figures), open,
    h("nav.doors",
      door("drill/spot", "♠", NAMES.spot, t("Watch a coup, and stop play if it goes wrong.")),
      door("drill/draw", "♥", NAMES.draw, t("Totals and third cards, against the clock.")),
      door("drill/bank", "♦", NAMES.bank, t("The cognette, the bets and the sabot.")),
      door("table", "♣", NAMES.table, t("Deal real cards, then get your debrief.")),
      door("lesson", "¶", t("The lesson"), t("The game, the calls and the tableau.")),
      door("progress", "↗", t("My progress"), t("Where you are sure, and where not yet."))),
    past,
    panel(null, h("div.row", choice(t("Pace"), "pace", PACES, setting("pace"), keep), choice(t("Cards"), "indices", INDICES, setting("indices"), keep))));
  await follow(screen, "exams", 4000, (results) => {
    open.replaceChildren(...results.filter((result) => !result.finished).map(examDoor));
    past.replaceChildren(...results.filter((result) => result.finished).map(examDoor));
  });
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
      h("p", t("{count} questions. Pass mark {pass_mark}%.", { count: paper.length, pass_mark: paper.pass_mark })),
      h("p", t("Totals and draws are timed. Your first answer stands. Stopping a clean coup costs as much as missing a misdeal.")),
      button(t("Begin"), () => location.replace(`#exam/${id}/sitting`), "primary")), back());
  }
  for (let item; (item = await post(`exams/${id}/next`)); ) {
    await playItem(screen, { ...item, place: `${item.number}/${paper.length}` }, { title: NAMES[item.drill], pace: paper.pace_ms, indices: paper.indices });
    // A breath between questions, so that a late tap cannot answer the next one.
    screen.show(h("p.between", t("Recorded.")));
    await screen.wait(500);
  }
  screen.signal.throwIfAborted();
  location.replace(`#result/${id}`);
}

async function myProgress(screen) {
  const [{ report }, { rules }] = await Promise.all([get("class/me"), get("drills/lesson")]);
  screen.show(h("h1", t("My progress")), figures(report.figures), heatPanel(rules, report), progress(report), faultsPanel(rules, report), back());
}

route({
  "": home, drill, exam, table: atTheTable, progress: myProgress,
  lesson: async (screen) => screen.show(h("h1", t("The lesson")), lesson(await get("drills/lesson"), setting("indices")), back()),
  result: async (screen, id) => screen.show(certificate(await get(`exams/${id}/result`)), back()),
}, joining);
