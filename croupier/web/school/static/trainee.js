// The trainee's screens.

import { get, post } from "./api.js";
import { auditionResult } from "./audition-result.js";
import { briefing, startingForm } from "./audition-start.js";
import { runTheTable } from "./audition.js";
import { faultsPanel, figures, heatPanel, progress } from "./charts.js";
import { playItem } from "./exercise.js";
import { inItsGame, isPunto } from "./game.js";
import { graduatesPage } from "./graduate.js";
import { home, setting } from "./home.js";
import { joining } from "./joining.js";
import { lesson } from "./lesson.js";
import { NAMES, button, h, link, panel, route, say, t } from "./page.js";
import { atTheTable } from "./tables/dealing.js";
import { helpAtTheTable } from "./tables/helping.js";
import { puntoLesson } from "./punto-lesson.js";
import { certificate, examTitle, printButton } from "./result.js";
import { skillPanels } from "./skills.js";
import { callable } from "./summons.js";

const back = () => link(t("Back"), "", "screen");

async function audition(screen, id, part) {
  if (!id || id === "of") return screen.show(await startingForm(Number(part)), back());
  if (part) return screen.show(auditionResult(await inItsGame(await get(`drills/audition/${id}/result`))), printButton(), back());
  await runTheTable(screen, await inItsGame(await get(`drills/audition/${id}`)));
  location.replace(`#audition/${id}/result`);
}

async function drill(screen, name, topic) {
  for (;;) {
    const item = await post(`drills/${name}/next${topic ? `?topic=${topic}` : ""}`);
    const work = item.set_work;
    const [title, place] = work ? [say(work.label), `${work.number}/${work.length}`] : [NAMES[name], `№ ${item.number}`];
    await playItem(screen, { ...item, place }, { title, pace: Number(setting("pace")), indices: setting("indices") });
    if (work && work.number === work.length) {
      return screen.show(panel(null, h("h1", title), h("p.good", `✓ ${t("Done")} · ${place}`), link(t("Back"), "", "primary")));
    }
  }
}

async function theLesson(screen) {
  const facts = await get("drills/lesson");
  screen.show(h("h1", t("The lesson")), (isPunto ? puntoLesson : lesson)(facts, setting("indices")), back());
  await post("class/me/course/lesson");
}

async function result(screen, id) {
  const marked = await get(`exams/${id}/result`);
  await inItsGame(marked.exam);
  screen.show(certificate(marked), back());
}

async function exam(screen, id, begun) {
  const { exam: paper, finished } = await get(`exams/${id}/result`);
  await inItsGame(paper);
  if (!begun && !finished) {
    return screen.show(panel(null, h("h1", examTitle(paper)),
      paper.length > 0 && [h("p", t("{count} questions. Pass mark {pass_mark}%.", { count: paper.length, pass_mark: paper.pass_mark })),
      h("p", t("Totals and draws are timed. Your first answer stands. Stopping a clean coup costs as much as missing a misdeal."))],
      paper.audition > 0 && [h("h2", t("Audition · coups to run: {count}", { count: paper.audition })), briefing()],
      paper.table > 0 && h("p", t("Coups at a real table, when your instructor calls you: {count}", { count: paper.table })),
      paper.each_part && h("p", t("Each part needs {pass_mark}%.", { pass_mark: paper.pass_mark })),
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
  "": (screen) => home(screen, () => enter()), exam, table: atTheTable, helping: helpAtTheTable,
  audition: callable(audition), drill: callable(drill), progress: callable(myProgress), lesson: callable(theLesson), result: callable(result),
  record: callable(async (screen) => screen.show(graduatesPage(await get("class/me/record")), back())),
}, joining);
