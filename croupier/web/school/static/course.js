// The instructor's course: what the class learns, who is in which week, and the gates.

import { follow, get, postOnce, request } from "./api.js";
import { partsInWords } from "./exam-parts.js";
import { game, switchTo, TITLES } from "./game.js";
import { button, day, field, fill, form, h, INDICES, language, link, panel, say, t } from "./page.js";

const LIVE_MS = 5000;

/** @param {{school: string, games: string[]}} now */
function schoolForm({ school, games }) {
  /** @param {Record<string, string>} typed */
  async function save(typed) {
    const chosen = Object.keys(TITLES).filter((it) => typed[it]);
    if (!chosen.length) throw new Error(t("Pick at least one game."));
    await request("PUT", "class/school", { school: typed.school, games: chosen });
    await switchTo(chosen.includes(game) ? game : chosen[0]);
  }
  const ticks = Object.entries(TITLES).map(([name, title]) =>
    h("label.tick", h("input", { type: "checkbox", name, checked: games.includes(name) }), title),
  );
  return panel(
    t("The school"),
    form(
      save,
      field(t("Its name, for the graduate's page"), "school", { value: school, maxLength: 80 }),
      h("fieldset.row", h("legend", t("This class learns")), ticks),
      h("button", t("Save")),
    ),
  );
}

/** @param {any} place */
function howFar({ day: number, days, ready, dealt, to_deal: count }) {
  if (ready) return h("b.good", t("Ready for the exam"));
  const coups = t("real table {dealt}/{count}", { dealt, count });
  return h(
    "span.dim",
    [number && t("day {day}/{days}", { day: number, days }), count && coups].filter(Boolean).join(" · "),
  );
}

/**
 * One trainee, with the way through his gate and the way back through one that was opened for him.
 * @param {any} place
 * @param {any} week Null for a graduate.
 * @param {() => Promise<void>} refresh
 */
function trainee(place, week, refresh) {
  const { trainee: id, name, passages } = place;
  /** @type {(method: string, gate: string) => Promise<void>} */
  const waiver = (method, gate) => request(method, `class/trainees/${id}/gates/${gate}`).then(refresh);
  const question = t("Let {name} through without the exam? The graduate's page will say so.", { name });
  const last = passages.at(-1);
  return h(
    "li",
    h("a", { href: week ? `#trainee/${id}` : `#record/${id}` }, name),
    week ? howFar(place) : h("span.dim", day(place.graduated)),
    h(
      "span",
      last && !last.exam && button(t("Send back"), () => waiver("DELETE", last.week), "quiet"),
      week && button(t("Let through"), () => confirm(question) && waiver("PUT", week.id), "quiet"),
    ),
  );
}

/**
 * @param {any} course
 * @param {number} at
 * @param {() => Promise<void>} refresh
 */
function weekPanel({ weeks, trainees, exams }, at, refresh) {
  const week = weeks[at];
  const inIt = trainees.filter((/** @type {any} */ it) => it.week === at + 1);
  const open = exams.find((/** @type {any} */ it) => it.gate === week.id);
  const indices = INDICES.find(([name]) => name === language)?.[0];
  const setExam = () => postOnce(`class/course/gates/${week.id}`, { indices }).then(refresh);
  const again = t("Set a new paper? Those who have begun the open one can still finish it.");
  const isDue = !open && inIt.some((/** @type {any} */ it) => it.ready);
  return panel(
    t("Week {week}: {title}", { week: at + 1, title: say(week.title) }),
    h("p.dim", partsInWords(week.gate), " · ", t("Each part needs {pass_mark}%.", { pass_mark: week.gate.pass_mark })),
    h(
      "ul.places",
      inIt.map((/** @type {any} */ it) => trainee(it, week, refresh)),
    ),
    h(
      "div.row",
      open && link(t("The exam is open: see the results"), `exam/${open.id}`),
      open
        ? button(t("Open a resit"), () => confirm(again) && setExam())
        : button(t("Open this week's exam"), setExam, isDue ? "primary" : ""),
    ),
  );
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 */
export async function theCourse(screen, tabs) {
  const [school, first] = await Promise.all([get("class/school"), get("class/course")]);
  const live = h("div.stack");
  const refresh = async () => draw(await get("class/course"));
  /** @param {any} course */
  function draw(course) {
    const graduates = course.trainees.filter((/** @type {any} */ it) => it.graduated);
    const listed = graduates.map((/** @type {any} */ it) => trainee(it, null, refresh));
    fill(
      live,
      course.weeks.map((/** @type {any} */ _, /** @type {number} */ at) => weekPanel(course, at, refresh)),
      listed.length > 0 && panel(t("Graduates"), h("ul.places", listed)),
    );
  }
  draw(first);
  const how = t("Each trainee's home gives the day's work. Passing a week's exam opens the next week.");
  const plan = panel(t("The plan"), h("p", how), link(t("See and edit the plan"), "plan"));
  screen.show(tabs, h("div.columns", live, h("div.stack", plan, schoolForm(school))));
  await follow(screen, "class/course", LIVE_MS, draw, first);
}
