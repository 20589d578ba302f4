// Teaches the table the house's own deck, through one of its cameras.

import { h } from "/common/elements.js";
import { sentence, t } from "/common/words.js";
import { button, NAMES, redraw } from "../kit.js";
import { repeat } from "../link.js";
import { attempt } from "./notice.js";
import { now, send } from "./table.js";
import { WAYS } from "./ways.js";

const PACK = 52;
const POLL_MS = 500;

export function deck() {
  const bar = /** @type {HTMLProgressElement} */ (h("progress", { ariaLabel: t("Progress"), hidden: true }));
  const [news, choices] = [h("p", { role: "status" }), h("div.row")];
  const how = h(
    "div.how",
    h(
      "p",
      t(
        "Put one pack in order: ace to king of spades, then hearts, diamonds and clubs. Add a back, then the stop card.",
      ),
    ),
    h(
      "p",
      t("Deal it from the sabot; or lay it face up under the overhead camera, a card at a time or in rows of 13."),
    ),
  );
  const element = /** @type {HTMLDetailsElement} */ (
    h("details.learning", h("summary", t("Teach the table your own deck")), how, news, bar, choices)
  );
  /** @type {{stage: string, cards: number, done: number, outcome: string | null, rows: string | null}} */
  let state = { stage: "idle", cards: 0, done: 0, outcome: null, rows: null };

  const isBusy = () => ["watching", "learning", "checking"].includes(state.stage);
  const giveUp = () => ask("", "DELETE");

  /**
   * @param {string} path
   * @param {string} method
   * @param {object} [body]
   */
  function ask(path, method, body) {
    async function job() {
      state = await send(`learning${path}`, body, method);
    }
    attempt(job, [WAYS.makeWay, () => isBusy() && button(t("Stop it"), giveUp)]);
  }

  function buttons() {
    const finish = (/** @type {string} */ label) => button(label, () => ask("/finish", "POST"), { className: "lit" });
    if (state.stage === "watching") return [finish(t("The whole pack is shown")), button(t("Stop it"), giveUp)];
    if (state.stage === "checking") return [finish(t("They are in order")), button(t("They are not"), giveUp)];
    const start = (/** @type {{view: "sabot" | "overhead"}} */ { view }) =>
      button(t("Learn with: {camera}", { camera: NAMES[view] }), () => ask("", "POST", { view }));
    return !isBusy() && now.health.cameras.map(start);
  }

  function draw() {
    const { stage, cards, done, outcome } = state;
    element.hidden = !now.health.cameras.length;
    element.open ||= isBusy();
    how.hidden = stage === "learning" || stage === "checking";
    redraw(choices, [stage, now.health.cameras.length], buttons);
    Object.assign(bar, {
      hidden: !isBusy() || stage === "checking",
      value: stage === "watching" ? cards / PACK : done,
    });
    /** @type {Record<string, string>} */
    const lines = {
      watching: t("Cards seen: {count}", { count: cards }),
      learning: t("Learning…"),
      checking: t(
        "These cards are new to the table, so it cannot check their order. Does each row run from ace to king: spades, hearts, diamonds, clubs?",
      ),
    };
    const text = lines[stage] ?? (outcome ? sentence(outcome) : "");
    if (news.textContent !== text) news.textContent = text;
  }

  async function poll() {
    const before = state;
    const found = await send("learning", undefined, "GET").catch(() => state);
    if (state === before) state = found;
  }

  repeat(() => document.hidden || poll(), POLL_MS);
  return { element, draw, isBusy, giveUp, rows: () => state.rows, fromTheTrial: () => ask("/trial", "POST") };
}
