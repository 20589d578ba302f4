// The guided set-up: its steps, the paused record, the lamps and the trial.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, form, NAMES, redraw } from "./kit.js";
import { address, api, repeat } from "./link.js";
import { notePause, passHeaders } from "./tab.js";

const POLL_MS = 700;
const CHANGE_MS = 20_000;
const LAMPS = { player: NAMES.player, third: t("Third palette"), banker: NAMES.banker, cognette: NAMES.cognette };
const HOW = {
  sabot: t("Load the pack so that the ace of spades leaves first, and draw each card."),
  overhead: t("Lay each card face up where the hands will lie, and take your hand away. Sweep when the cloth is full."),
};
export const STEPS = {
  cameras: t("1. Cameras"),
  zones: t("2. Zones"),
  lamps: t("3. Lamps"),
  trial: t("4. Trial"),
  play: t("5. Play"),
};

/**
 * @param {(text: string, isBad?: unknown) => void} tell
 * @param {(reply: {unsaved: string | null, trouble: string | null}) => void} tellSaved
 */
export function guide(tell, tellSaved) {
  const [steps, record, boards, trials] = [
    h("nav.guide", { ariaLabel: t("Steps") }),
    h("div.row.record"),
    h("div.row"),
    h("div.trials"),
  ];
  /** @type {string[]} */
  let ports = [];

  /**
   * @param {string} path
   * @param {string} method
   * @param {object} [body]
   */
  const send = (path, method, body) =>
    api(`setup/${path}`, /** @type {any} */ ({ method, body, patience: CHANGE_MS })).catch((error) =>
      tell(error.message, true),
    );
  /** @param {boolean} on */
  const pause = (on) => send("pause", "PUT", { on });

  /** @param {string[]} chosen */
  async function chooseLights(chosen) {
    tell(t("Checking…"));
    const reply = await send("lights", "PUT", { ports: chosen });
    if (!reply) return;
    typed.value = "";
    tellSaved(reply);
  }

  /** @param {any} now */
  const recordLine = ({ paused }) =>
    paused
      ? h(
          "p",
          t(
            "The record is paused: cards that you deal now are not kept. It resumes when you leave this page, or at the first entry.",
          ),
        )
      : [
          h("p", t("The record is running: cards that the cameras see are dealt.")),
          button(t("Pause the record"), () => pause(true)),
        ];

  /** @param {any} now */
  function trialLines({ trial, passed, proves }) {
    if (trial && !trial.result) {
      const count = h("p.count", { role: "status" }, t("Cards counted: {count}", { count: trial.counted }));
      return [
        h("p", HOW[/** @type {"sabot" | "overhead"} */ (trial.view)]),
        count,
        button(t("I have dealt them all"), () => send("trials", "DELETE")),
      ];
    }
    const starts = Object.keys(passed).map((view) =>
      button(t("Try: {camera}", { camera: NAMES[/** @type {"sabot" | "overhead"} */ (view)] }), () =>
        send(`trials/${view}`, "PUT"),
      ),
    );
    return [
      trial && verdict(trial),
      h("div.row", starts.length ? starts : h("p.dim", t("No camera is chosen."))),
      h("small.dim", proves),
    ];
  }

  /** @param {any} trial */
  function verdict({ view, result }) {
    const word =
      result.verdict === "pass" ? h("span.pill.good", t("trial|Passed")) : h("span.pill.bad", t("trial|Failed"));
    const counts = t("Counted {counted}, right {right}, unread {unread}, wrong {wrong}.", result);
    const learn = button(t("Learn this deck from the same deal"), () => send("learning/trial", "POST"));
    const advice = result.advice.map((/** @type {string} */ line) => h("li.bad", line));
    return [
      h("p.count", { role: "status" }, NAMES[/** @type {"sabot" | "overhead"} */ (view)], " ", word, " ", counts),
      result.slips_in_words.map((/** @type {string} */ line) => h("p.dim", line)),
      advice.length > 0 && h("ul.advice", advice),
      result.can_learn && learn,
    ];
  }

  /**
   * @param {any} now
   * @param {any} health
   */
  function draw(now, { cameras, lights }) {
    ports = now.ports;
    /** @type {Record<string, boolean>} */
    const done = {
      cameras: cameras.length > 0 && cameras.every((/** @type {any} */ camera) => camera.state === "live"),
      zones: now.has_zones,
      lamps: lights.boards.length > 0 && lights.ok,
      trial: cameras.length > 0 && Object.values(now.passed).every(Boolean),
    };
    const link = (/** @type {string[]} */ [id, name]) =>
      h(`a.button.${done[id] ? "done" : "due"}`, { href: `#${id}` }, name, done[id] && " ✓");
    redraw(steps, done, () => Object.entries(STEPS).map(link));
    redraw(record, now.paused, () => recordLine(now));
    redraw(trials, [now.trial, now.passed], () => trialLines(now));
    redraw(boards, [ports, lights.boards], () => [
      lights.boards.map((/** @type {any} */ { id, status }) =>
        h(`span.pill.${status === "connected" ? "good" : "bad"}`, id),
      ),
      ports.map((port) =>
        button(t("Remove {port}", { port }), () => chooseLights(ports.filter((other) => other !== port))),
      ),
    ]);
    if (now.trial?.is_over && !now.trial.result) send("trials", "DELETE");
  }

  /** A glance at this page in mid-shoe must not stop the record. */
  async function arrive() {
    if (!document.hidden && (await send("guide", "GET"))?.between_shoes) await pause(true);
  }

  async function start() {
    await arrive();
    document.addEventListener("visibilitychange", arrive);
    notePause();
    const body = JSON.stringify({ on: false, leaving: true });
    addEventListener("pagehide", () =>
      fetch(address("setup/pause"), { method: "PUT", body, headers: passHeaders(), keepalive: true }),
    );
    const refresh = () =>
      Promise.all([api("setup/guide"), api("health")]).then(
        ([now, health]) => draw(now, health),
        () => {},
      );
    repeat(() => document.hidden || refresh(), POLL_MS);
  }

  const typed = /** @type {HTMLInputElement} */ (
    h("input", { name: "port", required: true, autocomplete: "off", placeholder: "192.168.1.50/player   COM3" })
  );
  const lamps = h(
    "section.plaque.step",
    { id: "lamps" },
    h("h2", STEPS.lamps),
    h("p.dim", t("They are optional: the console draws the same lamps.")),
    h("p.dim", t("After a controller's address, name what it shows: /player, /third, /banker or /cognette.")),
    form(
      (/** @type {{port: string}} */ { port }) => chooseLights([...ports, port]),
      button(t("Find a board on USB"), () => chooseLights([...ports, "auto"])),
      h("label", t("WLED address, or port"), typed),
      h("button", t("Add")),
    ),
    boards,
    h(
      "div.row",
      Object.entries(LAMPS).map(([lamp, name]) =>
        button(t("Light: {lamp}", { lamp: name }), () => send(`lamps/${lamp}`, "PUT")),
      ),
    ),
  );
  const order = t(
    "Put one pack in order, without jokers: ace to king of spades, then hearts, diamonds and clubs. Deal it at your own pace.",
  );
  const trial = h("section.plaque.step", { id: "trial" }, h("h2", STEPS.trial), h("p.dim", order), trials);
  return { steps, record, lamps, trial, start, finish: () => pause(false) };
}
