// The editor of a course's plan. Every field writes into a draft, and Save sends the draft whole.

import { get, request } from "./api.js";
import { partFields, USUAL_PARTS, wholeNumber } from "./exam-parts.js";
import { button, field, fill, form, h, say, t } from "./page.js";

const [MOST_WEEKS, MOST_DAYS, MOST_TASKS, MOST_COUNT] = [26, 7, 8, 200];

/** @type {any[] | null} The weeks with changes that are not saved. They outlast a look at another tab. */
let draft = null;
addEventListener("beforeunload", (event) => draft && event.preventDefault());

/**
 * Makes the named fields inside `node` write into `target`.
 * @param {any} target
 * @param {HTMLElement} node
 */
function editing(target, node) {
  node.addEventListener("input", (/** @type {any} */ { target: { name, value } }) => {
    target[name] = name === "title" || name === "topic" ? value : Number(value);
  });
  return node;
}

/**
 * Each drill, and under it its skills.
 * @param {any[]} topics
 * @param {string} chosen
 */
function topicList(topics, chosen) {
  const option = (/** @type {any} */ it) => h("option", { value: it.id, selected: it.id === chosen }, say(it.label));
  const groups = topics
    .filter((it) => it.id === it.drill)
    .map((whole) => {
      const parts = topics.filter((it) => it.drill === whole.drill);
      return parts.length > 1 ? h("optgroup", { label: say(whole.label) }, parts.map(option)) : option(whole);
    });
  return h("select", { name: "topic" }, groups);
}

class Editor {
  node = h("div.stack");
  /** @type {Set<object>} The weeks that are unfolded. */
  unfolded = new Set();

  /**
   * @param {any[]} weeks
   * @param {any[]} topics
   */
  constructor(weeks, topics) {
    this.weeks = weeks;
    this.topics = topics;
    this.node.addEventListener("input", () => this.touch());
    // The browser cannot point at a field that is folded away.
    this.node.addEventListener(
      "invalid",
      (/** @type {any} */ event) => event.target.closest("details").setAttribute("open", ""),
      true,
    );
    this.draw();
  }

  touch() {
    draft = this.weeks;
  }

  /**
   * A button that changes the plan's shape.
   * @param {string} label
   * @param {() => unknown} change
   * @param {string} [sign] Shown in place of the label.
   */
  changer(label, change, sign) {
    const job = () => {
      change();
      this.touch();
      this.draw();
    };
    return Object.assign(button(sign ?? label, job, "quiet"), sign && { ariaLabel: label, title: label });
  }

  /**
   * @param {any[]} list
   * @param {number} at
   */
  mover(list, at) {
    return at > 0 && this.changer(t("Move up"), () => list.splice(at - 1, 2, list[at], list[at - 1]), "↑");
  }

  draw() {
    const added = { title: t("A new week"), days: [{ tasks: [] }], table: 0, gate: { ...USUAL_PARTS } };
    const add = () => this.weeks.push(added) && this.unfolded.add(added);
    fill(
      this.node,
      this.weeks.map((week, at) => this.week(week, at)),
      this.weeks.length < MOST_WEEKS && this.changer(t("Add a week"), add),
    );
  }

  /**
   * @param {any} week
   * @param {number} at
   */
  week(week, at) {
    const title = typeof week.title === "string" ? week.title : say(week.title);
    const heading = h(
      "div.row",
      field(t("Title"), "title", { value: title, required: true, maxLength: 60 }),
      wholeNumber(t("Coups at a real table"), "table", week.table, 0, 1000),
    );
    const made = h(
      "details.panel",
      { open: this.unfolded.has(week) },
      h("summary", t("Week {week}: {title}", { week: at + 1, title })),
      h(
        "div.stack",
        editing(week, heading),
        h(
          "div.days",
          week.days.map((/** @type {any} */ _, /** @type {number} */ place) => this.day(week.days, place)),
        ),
        week.days.length < MOST_DAYS && this.changer(t("Add a day"), () => week.days.push({ tasks: [] })),
        h("h2", t("The exam at its gate")),
        editing(week.gate, h("div.stack", partFields(week.gate))),
        h(
          "div.row",
          this.mover(this.weeks, at),
          this.weeks.length > 1 && this.changer(t("Remove this week"), () => this.weeks.splice(at, 1)),
        ),
      ),
    );
    made.ontoggle = () => (made.hasAttribute("open") ? this.unfolded.add(week) : this.unfolded.delete(week));
    return made;
  }

  /**
   * @param {any[]} days
   * @param {number} at
   */
  day(days, at) {
    /** @type {{topic: string, count: number}[]} */
    const tasks = days[at].tasks;
    const isFree = (/** @type {any} */ { id }) => id !== "lesson" && !tasks.some((it) => it.topic === id);
    const add = () => tasks.push({ topic: this.topics.find(isFree).id, count: 10 });
    const rows = tasks.map((task, place) =>
      editing(
        task,
        h(
          "div.task",
          h("label", h("span", t("Topic")), topicList(this.topics, task.topic)),
          wholeNumber(/** @type {any} */ (h("span", t("How many"))), "count", task.count, 1, MOST_COUNT),
          this.changer(t("Remove this task"), () => tasks.splice(place, 1), "✕"),
        ),
      ),
    );
    const remove = this.changer(t("Remove this day"), () => days.splice(at, 1), "✕");
    return h(
      "section.day",
      h("div.task", h("h2", t("Day {day}", { day: at + 1 })), this.mover(days, at) || h("span"), remove),
      rows,
      tasks.length < MOST_TASKS && this.changer(t("Add a task"), add),
    );
  }
}

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 */
export async function thePlan(screen, tabs) {
  const { weeks, topics, edited } = await get("class/course");
  const editor = new Editor(draft ?? weeks, topics);
  function leave() {
    draft = null;
    location.hash = "course";
  }
  const save = () => request("PUT", "class/course", { weeks: editor.weeks }).then(leave);
  const question = t("Go back to the plan that came with the school? Your changes to it are lost.");
  const reset = () => confirm(question) && request("DELETE", "class/course").then(leave);
  screen.show(
    tabs,
    h("h1", t("The plan")),
    h("p.dim", draft ? t("These changes are not saved yet.") : t("Work that trainees have done stays done.")),
    form(save, editor.node, h("div.row.saving", button(t("Cancel"), leave), h("button.primary", t("Save")))),
    edited && button(t("Go back to the usual plan"), reset, "quiet"),
  );
}
