// The choice of demo, table, school or pit. Each is started here, and then opens in place of this page.

import { card } from "/common/cards.js";
import { ask, pause } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { guardTaps } from "/common/taps.js";
import { detailed, language, languageSwitch, loadWords, t } from "/common/words.js";

/** @typedef {{state: string, url: string | null, pin: string | null, problem: string | null}} Standing */

const POLL_MS = 500;
/** A table may finish a backup before it stops. */
const PATIENCE_MS = 40_000;

await loadWords(navigator.language);
const trouble = h("p.bad", { role: "alert" });

/** @type {(path: string, method?: string, body?: object) => Promise<any>} */
const api = (path, method, body) =>
  ask(`/api/${path}?language=${language}`, {
    method,
    body,
    patience: PATIENCE_MS,
    silence: t("croupier has stopped. Start it again, from its shortcut or a terminal."),
  });

/** @type {(label: string, onclick: () => unknown, className?: string) => HTMLElement} */
const button = (label, onclick, className = "") => h("button", { type: "button", onclick, className }, label);

/**
 * @param {string} name
 * @param {{title: string, about: string, cards: (string | null)[], start: string, network?: string}} words
 */
function door(name, { title, about, cards, start, network }) {
  const [state, tick] = [h("div.state"), /** @type {HTMLInputElement} */ (h("input", { type: "checkbox" }))];
  let [drawn, isAwaited] = ["", false];

  async function begin() {
    await api(`programs/${name}`, "PUT", { network: tick.checked }).catch(() => {});
    isAwaited = true;
  }

  function stop() {
    if (name !== "demo" && !confirm(t("Stop it for everyone who is using it? Nothing that was entered is lost.")))
      return;
    api(`programs/${name}`, "DELETE").catch(() => {});
  }

  /** @param {Standing} now */
  function parts({ state, url, pin, problem }) {
    if (state === "starting") return h("p", { role: "status" }, t("Starting…"));
    if (state !== "running") {
      const why = detailed(problem || t("It has stopped."), t("It has stopped. The terminal's window says why."));
      return [
        state === "failed" && h("p.bad", { role: "alert" }, why),
        network && h("label", tick, network),
        button(start, begin, "lit"),
      ];
    }
    const open = h("a.button.lit", { href: url }, t("page|Open"));
    const instructor = pin && h("a.button", { href: `${url}/instructor` }, t("Instructor's view"));
    return [
      pin && h("p", t("The instructor's PIN is {pin}.", { pin })),
      h("div.buttons", open, instructor, button(t("program|Stop"), stop)),
    ];
  }

  /** @param {Standing} now */
  function draw(now) {
    if (drawn !== JSON.stringify(now)) fill(state, parts(now));
    drawn = JSON.stringify(now);
    if (!isAwaited || now.state === "starting") return;
    isAwaited = false;
    // A school's door stays on show, since it has the instructor's PIN.
    if (now.url && name !== "school") location.assign(now.url);
  }

  const emblem = h(
    "div.emblem",
    { ariaHidden: true },
    cards.map((code) => card(code, language)),
  );
  return { name, draw, element: h("section", emblem, h("h2", title), h("p.about", about), state) };
}

const doors = [
  door("demo", {
    title: t("Demo"),
    about: t("A table that plays by itself. It needs nothing, and keeps nothing."),
    cards: ["9H"],
    start: t("Watch the demo"),
  }),
  door("table", {
    title: t("Your table"),
    about: t("Calls, misdeals and money at a real table. A guide sets it up the first time."),
    cards: [null, null],
    start: t("Start the table"),
  }),
  door("school", {
    title: t("School"),
    about: t("Lessons, drills and exams for new croupiers."),
    cards: ["AS", "2S", "3S"],
    start: t("Start the school"),
    network: t("Let phones on this Wi-Fi join"),
  }),
  door("pit", {
    title: t("Pit"),
    about: t("Several tables on one page, with alerts for the supervisors."),
    cards: ["KS", "KH", "KD", "KC"],
    start: t("Start the pit"),
    network: t("Let phones on this Wi-Fi join"),
  }),
];

const added = h("p", { role: "status" });
async function addShortcut() {
  const done = () => t("The shortcut is on your desktop.");
  added.textContent = await api("shortcut", "PUT").then(done, (error) => error.message);
}

guardTaps();
fill(
  document.body,
  h(
    "main",
    h("header", h("h1", "croupier"), h("button", { type: "button", ...languageSwitch() })),
    trouble,
    h(
      "div.doors",
      doors.map(({ element }) => element),
    ),
    h("footer", button(t("Add a shortcut to the desktop"), addShortcut), added),
  ),
);
for (;;) {
  try {
    const standings = await api("programs");
    for (const { name, draw } of doors) draw(standings[name]);
    trouble.textContent = "";
  } catch (error) {
    trouble.textContent = /** @type {Error} */ (error).message;
  }
  await pause(POLL_MS);
}
