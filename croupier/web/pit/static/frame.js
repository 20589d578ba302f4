// The page around every screen. The alerts are on all of them, and sound on all of them.

import { keepAwake } from "/common/awake.js";
import { pause } from "/common/client.js";
import { fill, h, redraw } from "/common/elements.js";
import { languageSwitch, t } from "/common/words.js";
import { alertList } from "./alerts.js";
import { chime } from "./chime.js";
import { api, button } from "./kit.js";
import { reportScreen } from "./reports.js";
import { staffScreen } from "./staff.js";
import { tablesScreen } from "./tables.js";
import { tileScreen } from "./tiles.js";

const PATIENCE_MS = 4000;
const RETRY_MS = 500;

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {() => void} [enter]
 * @property {(now: Overview) => void} [show]
 *
 * @typedef {object} Overview
 * @property {import("./tiles.js").Tile[]} tables
 * @property {import("./alerts.js").Alert[]} alerts
 * @property {string[]} problems
 * @property {number} revision
 */

/** @param {import("./kit.js").Session} session */
function screensFor(session) {
  /** @type {[string, string, Screen][]} */
  const screens = [
    ["#floor", t("Floor"), tileScreen(session)],
    ["#reports", t("Reports"), reportScreen()],
  ];
  if (session.is_new || session.supervisor?.is_manager) {
    screens.push(["#tables", t("Tables"), tablesScreen()], ["#staff", t("Supervisors"), staffScreen(session)]);
  }
  return screens;
}

/** @param {import("./kit.js").Session} session */
function account({ supervisor }) {
  const signOut = () => api("session", { method: "DELETE" }).finally(() => location.reload());
  const other = h("button", { type: "button", ...languageSwitch() });
  return h("div.account", supervisor && [h("span.dim", supervisor.name), button(t("Sign out"), signOut)], other);
}

/**
 * Each request follows the last at once and waits at the pit, since a hidden tab's timers are slowed to one a minute.
 * @param {(now: Overview | null) => void} show Gets null when the pit does not answer.
 */
async function follow(show) {
  for (let seen = -1; ; ) {
    const now = await api("pit", { query: { seen: String(seen) }, patience: PATIENCE_MS }).catch((error) => {
      if (error.status === 401) location.reload();
      return null;
    });
    seen = now?.revision ?? -1;
    show(now);
    if (!now) await pause(RETRY_MS);
  }
}

/** @param {import("./kit.js").Session} session */
export function open(session) {
  const [screens, alerts, sound] = [screensFor(session), alertList(session), chime()];
  const [problems, stage] = [h("div.problems", { role: "alert" }), h("div.screen")];
  // On a phone the alerts may have been scrolled out of sight.
  const pointer = button("", () => scrollTo(0, 0), "costly pointer");
  pointer.hidden = true;
  const links = screens.map(([href, label]) => h("a.button", { href }, label));
  /** @type {Overview | null} */
  let latest = null;
  const chosen = () => screens.find(([hash]) => hash === location.hash) ?? screens[0];

  function enter() {
    const [hash, , screen] = chosen();
    for (const link of links) link.ariaCurrent = link.getAttribute("href") === hash ? "page" : null;
    document.body.dataset.screen = hash;
    fill(stage, screen.element);
    screen.enter?.();
    if (latest) screen.show?.(latest);
  }

  /** @param {Overview | null} now */
  function show(now) {
    const troubles = now ? now.problems : [t("The pit does not answer. What you see may be out of date.")];
    latest = now ?? latest;
    document.body.classList.toggle("offline", !now);
    redraw(problems, troubles, () => troubles.map((line) => h("p", line)));
    const waiting = latest?.alerts.filter((alert) => !alert.taken_by) ?? [];
    document.title = waiting.length ? `(${waiting.length}) ${t("Pit")}` : t("Pit");
    [pointer.hidden, pointer.textContent] = [!waiting.length, t("Alerts waiting: {count}", { count: waiting.length })];
    sound.ring([...waiting.map(({ id }) => String(id)), ...troubles], waiting.length > 0 || !now);
    if (!now) return;
    alerts.show(now);
    chosen()[2].show?.(now);
  }

  const bar = h("header.bar", h("h1.crest", t("Pit")), h("nav", links), account(session));
  fill(document.body, bar, h("main", h("div.banners", problems, pointer, sound.element), alerts.element, stage));
  addEventListener("hashchange", enter);
  enter();
  keepAwake();
  follow(show);
}
