// Set-up: teach the table the house's own deck, through one of its cameras.

import { fill, h } from "/common/elements.js";
import { sentence, t } from "/common/words.js";
import { button, NAMES } from "./kit.js";
import { api, repeat } from "./link.js";

const PACK = 52;
const POLL_MS = 500;

/** @typedef {{stage: string, cards: number, done: number, outcome: string | null}} Learning */

export function learning() {
  const bar = /** @type {HTMLProgressElement} */ (h("progress", { ariaLabel: t("Progress"), hidden: true }));
  const [news, choices] = [h("p", { role: "status" }), h("div.row")];
  const start = (/** @type {"sabot" | "overhead"} */ view) =>
    button(t("Learn with: {camera}", { camera: NAMES[view] }), () => ask("", "POST", { view }));
  const idle = [start("sabot"), start("overhead")];
  const watching = [
    button(t("The whole pack is shown"), () => ask("/finish", "POST")),
    button(t("Cancel"), () => ask("", "DELETE")),
  ];
  let stage = "";
  let refusal = "";

  /** @param {Learning} now */
  function draw(now) {
    const [isWatching, isLearning] = [now.stage === "watching", now.stage === "learning"];
    if (now.stage !== stage) fill(choices, isWatching ? watching : isLearning ? [] : idle);
    stage = now.stage;
    bar.hidden = !isWatching && !isLearning;
    bar.value = isWatching ? now.cards / PACK : now.done;
    const step = isWatching ? t("Cards seen: {count}", { count: now.cards }) : isLearning && t("Learning…");
    const text = refusal || step || (now.outcome ? sentence(now.outcome) : "");
    if (news.textContent !== text) news.textContent = text;
  }

  /**
   * @param {string} path
   * @param {string} method
   * @param {object} [body]
   */
  async function ask(path, method, body) {
    refusal = "";
    try {
      draw(await api(`setup/learning${path}`, { method, body }));
    } catch (error) {
      refusal = /** @type {Error} */ (error).message;
    }
  }

  // The rest of the page says when the table does not answer.
  repeat(() => document.hidden || api("setup/learning").then(draw, () => {}), POLL_MS);
  return h(
    "section.plaque.viewer.learning",
    h("div.title", h("h2", t("Your own deck"))),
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
    choices,
    bar,
    news,
  );
}
