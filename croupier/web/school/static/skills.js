// Trainees against skills. A cell gives the share of his latest tries that were right; touching it sets practice.

import { fill } from "/common/elements.js";
import { follow, get, post, request } from "./api.js";
import { levels } from "./charts.js";
import { button, h, notice, panel, percent, say, t } from "./page.js";

const LIVE_MS = 5000;
const MISDEAL = / (noticing|naming|remedy)$/;

/** @typedef {(trainee: any, skill: any) => Promise<void>} Touch */

/**
 * @param {any} trainee
 * @param {any} skill
 * @param {string} text
 * @param {Touch} [touch]
 */
function cell(trainee, skill, text, touch) {
  const [met, toGo] = [trainee.skills[skill.id], trainee.assigned[skill.id]];
  const parts = [text, met ? percent(met.percent) : "·", h("small", met && `×${met.tries}`, toGo && ` ✎${toGo}`)];
  const made = touch ? button(parts, () => touch(trainee, skill), "quiet") : h("span", parts);
  made.className = `grasp ${met?.level ?? "unmet"}`;
  made.dataset.skill = skill.id;
  made.title = `${trainee.name} · ${say(skill.label)}`;
  if (touch) made.ariaPressed = String(Boolean(toGo));
  return made;
}

/**
 * @param {any} table
 * @param {Touch} [touch]
 */
function everySkill({ skills, trainees }, touch) {
  /** @param {any} it */
  const name = (it) => trainees.length > 1 && h("a", { href: `#trainee/${it.id}`, title: it.name }, it.name);
  const rows = skills.map((/** @type {any} */ skill, /** @type {number} */ at) => {
    const group = say(skill.group);
    // The table is long, so the names come again over each group.
    const names = trainees.map((/** @type {any} */ it) => h("th", { scope: "col" }, name(it)));
    const cells = trainees.map((/** @type {any} */ it) => h("td", cell(it, skill, "", touch)));
    return [
      group !== say(skills[at - 1]?.group) && h("tr.group", h("th", group), names),
      h("tr", h("th", { scope: "row" }, say(skill.short)), cells),
    ];
  });
  return h("div.scroll", h("table.skills", h("tbody", rows)));
}

/**
 * @param {any} table
 * @param {Touch} [touch]
 */
function weaknesses({ skills, trainees }, touch) {
  const rows = trainees.map((/** @type {any} */ it) => {
    const weak = skills.filter((/** @type {any} */ skill) => it.weak.includes(skill.id));
    const cells = weak.map((/** @type {any} */ skill) => cell(it, skill, `${say(skill.label)} `, touch));
    return weak.length > 0 && h("li", trainees.length > 1 && h("b", it.name), cells);
  });
  return rows.some(Boolean) ? h("ul.weaknesses", rows) : h("p.dim", t("No weakness so far."));
}

/**
 * For one trainee, the misdeals that he has not met are left out.
 * @param {any} table
 * @param {Touch} [touch]
 */
export function skillPanels(table, touch) {
  const alone = table.trainees.length === 1 && table.trainees[0];
  const shown = table.skills.filter((/** @type {any} */ it) => !alone || !MISDEAL.test(it.id) || alone.skills[it.id]);
  const help = touch && t("Touch a skill to set ten exercises on it (✎), and again to withdraw them.");
  return [
    panel(t("Weak in"), weaknesses(table, touch), help && h("p.dim", help)),
    panel(
      t("Skills"),
      everySkill({ ...table, skills: shown }, touch),
      levels(),
      h("p.dim", t("Of the latest 20 tries in each.")),
    ),
  ];
}

/**
 * Keeps the instructor's table up to date in `node`, until the screen is left.
 * @param {any} screen
 * @param {HTMLElement} node
 * @param {string} [trainee] Only this one.
 */
export function followSkills(screen, node, trainee) {
  const path = trainee ? `class/skills?trainee=${trainee}` : "class/skills";
  /** @param {any} table */
  function draw(table) {
    const scrolled = node.querySelector(".scroll")?.scrollLeft ?? 0;
    fill(node, skillPanels(table, touch));
    node.querySelector(".scroll")?.scrollTo(scrolled, 0);
  }
  /** @type {Touch} */
  async function touch({ id, name, assigned }, skill) {
    const practice = `class/trainees/${id}/practice`;
    if (assigned[skill.id]) await request("DELETE", `${practice}?skill=${encodeURIComponent(skill.id)}`);
    else await post(practice, { skill: skill.id });
    draw(await get(path));
    if (!assigned[skill.id]) notice(t("Practice is set for {name}.", { name }));
  }
  return follow(screen, path, LIVE_MS, draw);
}
