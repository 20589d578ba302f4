// A trainee's home: his call to a table, his exams, what to do today, and free practice.

import { follow, get } from "./api.js";
import { figures } from "./charts.js";
import { door, lit } from "./doors.js";
import { game, games, isPunto, switchTo, TITLES } from "./game.js";
import { ownName } from "./joining.js";
import { choice, day, fill, h, INDICES, language, NAMES, PACES, panel, percent, say, t } from "./page.js";
import { examTitle, waitsForATable } from "./result.js";
import { passOrFail } from "./review.js";
import { followSummons } from "./summons.js";

const [EXAMS_MS, WORK_MS] = [4000, 10000];
/** @type {Record<string, string | number>} */
const DEFAULTS = { pace: 1400, indices: language };
/** @type {Record<string, string>} */
const SIGNS = { audition: "♛", spot: "♠", draw: "♥", bank: "♦" };

/** @param {string} name */
export const setting = (name) => localStorage.getItem(name) ?? DEFAULTS[name];
/** @type {any} */
const keep = (/** @type {any} */ event) => localStorage.setItem(event.target.name, event.target.value);

/** @param {any} result */
function examDoor(result) {
  const { exam } = result;
  const title = exam.game === game ? examTitle(exam) : `${examTitle(exam)} · ${TITLES[exam.game]}`;
  if (result.finished)
    return door(`result/${exam.id}`, "§", title, [percent(result.percent), " · ", passOrFail(result)]);
  if (result.awaits_table) return door(`result/${exam.id}`, "★", title, waitsForATable(result));
  const about = exam.length
    ? t("Open now · {answered} of {count} answered", { answered: result.answered, count: exam.length })
    : t("Open now · coups to run: {count}", { count: exam.audition });
  return lit(door(`exam/${exam.id}`, "★", title, about));
}

/**
 * @param {{id: string, drill: string}} topic
 * @param {number} left
 */
const practising = ({ id, drill }, left) =>
  drill === "audition" ? `audition/of/${left}` : `drill/${drill}/${encodeURIComponent(id)}`;

/**
 * @param {{drill: string}} topic
 * @param {number} done
 * @param {number} count
 */
const howFar = ({ drill }, done, count) =>
  drill === "audition" || drill === "spot"
    ? t("Coups: {done} of {count}", { done, count })
    : t("Questions: {done} of {count}", { done, count });

/** @param {any} assignment */
function assignedDoor({ skill, to_go: left, length }) {
  const about = `${t("Set by your instructor")} · ${howFar(skill, length - left, length)}`;
  return lit(door(practising(skill, left), "✎", say(skill.label), about));
}

/** @param {any} task */
function taskDoor({ topic, done, length }) {
  const about = howFar(topic, done, length);
  if (done < length) return lit(door(practising(topic, length - done), SIGNS[topic.drill], say(topic.label), about));
  return h("p.door.done", h("i", { role: "img", ariaLabel: t("Done") }, "✓"), h("span", h("b", say(topic.label))));
}

/** @param {any} place */
function whatIsLeft({ day: number, days, ahead, ready }) {
  if (ahead) return t("Today's work is done. Next comes day {day} of {days}.", { day: number, days });
  if (number) return t("Today: day {day} of {days}", { day: number, days });
  return ready
    ? t("The week's work is done. Pass its exam to go on: your instructor opens it.")
    : t("All that is left this week is the real table. Your instructor will call you.");
}

/** @param {any} place */
function today(place) {
  const { week, weeks, tasks, dealt, to_deal: count } = place;
  const isToRead = tasks.some((/** @type {any} */ it) => it.topic.drill === "lesson" && !it.done);
  const lesson = door("lesson", "¶", t("The lesson"), t("The game, the calls and the tableau."));
  const passed = t("You passed the course on {date}.", { date: day(place.graduated) });
  const doors = tasks.filter((/** @type {any} */ it) => it.topic.drill !== "lesson").map(taskDoor);
  const onlyTheLesson = isToRead && !doors.some((/** @type {HTMLElement} */ it) => it.matches(".lit"));
  return [
    isToRead ? lit(lesson) : lesson,
    week
      ? panel(
          `${t("Week {week} of {weeks}", { week, weeks })} · ${say(place.title)}`,
          h("p", whatIsLeft(place)),
          onlyTheLesson && h("p", t("Read the lesson to finish the day.")),
          h("div.doors", doors),
          count > 0 &&
            h(
              "p.dim",
              t("Coups at a real table: {dealt} of {count} by the week's end", {
                dealt: Math.min(dealt, count),
                count,
              }),
            ),
        )
      : lit(door("record", "§", t("Your graduate's page"), passed)),
  ];
}

const freePractice = () =>
  h(
    "nav.doors",
    { ariaLabel: t("Free practice") },
    h("h2", t("Free practice")),
    door("drill/draw", SIGNS.draw, NAMES.draw, t("Totals and third cards, against the clock.")),
    door("drill/spot", SIGNS.spot, NAMES.spot, t("Watch a coup, and stop play if it goes wrong.")),
    door(
      "drill/bank",
      SIGNS.bank,
      NAMES.bank,
      isPunto ? t("Chips, commission, ties and pairs.") : t("The cognette, the bets and the sabot."),
    ),
    door("audition", SIGNS.audition, NAMES.audition, t("Run a whole table, with nobody to prompt you.")),
    door("table", "♣", NAMES.table, t("Deal real cards, then get your debrief.")),
  );

/**
 * @param {any} screen
 * @param {() => void} enter
 */
export async function home(screen, enter) {
  const [me, place] = await Promise.all([get("class/me"), get("class/me/course")]);
  const [called, open, set, course, past] = Array.from({ length: 5 }, () => h("div.doors"));
  fill(set, me.assignments.map(assignedDoor));
  fill(course, today(place));
  screen.show(
    h("h1", me.name),
    [called, open, course, set, freePractice()],
    h("h2", t("Your record")),
    figures(me.report.figures),
    h(
      "div.doors",
      door("progress", "↗", t("My progress"), t("Where you are sure, and where not yet.")),
      place.week && door("record", "§", t("My page for an employer"), t("Hours, coups, misdeals caught and exams.")),
    ),
    past,
    panel(
      null,
      h(
        "div.row",
        choice(t("Pace"), "pace", PACES, setting("pace"), keep),
        choice(t("Cards"), "indices", INDICES, setting("indices"), keep),
      ),
    ),
    ownName(me, enter),
  );
  /** @param {any[]} results */
  function showExams(results) {
    fill(open, results.filter((it) => !it.finished).map(examDoor));
    fill(past, results.filter((it) => it.finished && it.exam.game === game).map(examDoor));
  }
  /** @param {{games: string[]}} now */
  function followTheGames(now) {
    if (!now.games.includes(game)) switchTo(now.games[0]);
    else if (String(now.games) !== String(games)) switchTo(game);
  }
  await Promise.all([
    followSummons(screen, called),
    follow(screen, "exams", EXAMS_MS, showExams),
    follow(screen, "class/me", WORK_MS, (/** @type {any} */ now) => fill(set, now.assignments.map(assignedDoor)), me),
    follow(screen, "class/me/course", WORK_MS, (/** @type {any} */ now) => fill(course, today(now)), place),
    follow(screen, "class/school", WORK_MS, followTheGames),
  ]);
}
