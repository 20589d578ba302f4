// The step that proves each camera on one ordered pack. What went wrong is shown as cards.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, card, NAMES, redraw } from "../kit.js";
import { deck } from "./deck.js";
import { attempt, goTo } from "./notice.js";
import { camera, now, send } from "./table.js";
import { WAYS } from "./ways.js";

const PACK = 52;
const MOST_SHOWN = 6;
const FIRST = ["AS", "2S", "3S", "4S", "5S", "6S"];
const HOW = {
  sabot: t("Load the pack so that the ace of spades leaves first, and draw each card."),
  overhead: t("Lay each card face up where the hands will lie, and take your hand away. Sweep when the cloth is full."),
};

/** @typedef {"sabot" | "overhead"} View */

/** @type {(caption: string, parts: any[], count?: number) => HTMLElement | false} */
const cards = (caption, parts, count = parts.length) =>
  count > 0 &&
  h(
    "figure.spread",
    h("figcaption", caption),
    h("div", parts.slice(0, MOST_SHOWN), count > MOST_SHOWN && `+${count - MOST_SHOWN}`),
  );

const thePack = () =>
  h(
    "div.pack",
    [..."SHDC"].map((suit) =>
      h(
        "div",
        ["A", "2", "3"].map((rank) => card(rank + suit)),
        "…",
        ["Q", "K"].map((rank) => card(rank + suit)),
      ),
    ),
  );

/** @param {{shuffled: boolean, first: string[], slips: [string | null, string | null][]}} result */
function slips({ shuffled, first, slips: all }) {
  if (shuffled) return [cards(t("These were due first"), FIRST.map(card)), cards(t("These came"), first.map(card))];
  const pairs = all.filter(([due, read]) => due && read && read !== "??");
  const pair = (/** @type {(string | null)[]} */ [due, read]) => h("span", card(due), "→", card(read));
  return [
    cards(
      t("cards|Missed"),
      all.filter(([, read]) => !read).map(([due]) => card(due)),
    ),
    cards(
      t("One too many"),
      all.filter(([due]) => !due).map(([, read]) => card(read)),
    ),
    cards(
      t("Not read"),
      all.filter(([due, read]) => due && read === "??").map(([due]) => card(due)),
    ),
    cards(t("Due, and what was read in its place"), pairs.map(pair)),
  ];
}

/** @returns {import("../setup.js").Step} */
export function trialStep() {
  const [picture, trials, ownDeck] = [h("div"), h("div.how"), deck()];
  const isRunning = () => Boolean(now.guide.trial && !now.guide.trial.result);
  const finish = () => attempt(() => send("trials", undefined, "DELETE"));
  let isFinishing = false;

  /** @param {View} view */
  function start(view) {
    const mend = () =>
      camera(view)?.state !== "live" && goTo(view === "sabot" ? view : "camera", t("Go to that camera"));
    attempt(() => send(`trials/${view}`), [mend, WAYS.makeWay]);
  }

  /** @param {{view: View, result: any}} trial */
  function verdict({ view, result }) {
    const hasPassed = result.verdict === "pass";
    const word = hasPassed ? h("span.pill.good", t("trial|Passed")) : h("span.pill.bad", t("trial|Failed"));
    const counts = t("Counted {counted}, right {right}, unread {unread}, wrong {wrong}.", result);
    return [
      h("p.count", { role: "status" }, NAMES[view], " ", word),
      !result.shuffled && h("p", counts),
      h(
        "div.advice",
        result.advice.map((/** @type {string} */ line) => h("p.bad", line)),
      ),
      hasPassed && h("small.dim", now.guide.proves),
      result.can_learn && button(t("Learn this deck from the same deal"), ownDeck.fromTheTrial, { className: "lit" }),
    ];
  }

  function lines() {
    const { trial, passed } = now.guide;
    if (isRunning()) {
      return [
        h("p", HOW[/** @type {View} */ (trial.view)]),
        h("p.count", { role: "status" }, t("Cards counted: {count}", { count: trial.counted })),
        h("progress", { value: trial.counted, max: PACK, ariaLabel: t("Progress") }),
        button(t("I have dealt them all"), finish),
      ];
    }
    const views = /** @type {View[]} */ (Object.keys(passed));
    const starts = views.map((view) =>
      button([t("Try: {camera}", { camera: NAMES[view] }), passed[view] && " ✓"], () => start(view)),
    );
    const order = t(
      "Sort one pack of 52, without jokers: ace to king of spades, then hearts, diamonds and clubs. Deal it at your own pace.",
    );
    if (!views.length) return [h("p", t("No camera is chosen.")), goTo("camera", t("Choose a camera"))];
    return [trial ? verdict(trial) : h("p", order), h("div.row", starts)];
  }

  async function draw() {
    const { trial, passed } = now.guide;
    const failed = trial?.result?.counted > 0 && trial.result.slips.length > 0 && trial.result;
    redraw(trials, [trial, passed], lines);
    redraw(picture, [failed, ownDeck.rows()], () => {
      if (ownDeck.rows()) return h("img", { src: ownDeck.rows(), alt: t("Your pack, in four rows") });
      return failed ? h("div.how", slips(failed)) : thePack();
    });
    ownDeck.draw();
    if (!isRunning() || !trial.is_over || isFinishing) return;
    isFinishing = true;
    await finish();
    isFinishing = false;
  }

  const isNeeded = () => now.health.cameras.length > 0;
  return {
    id: "trial",
    name: t("Trial"),
    title: t("Does the camera read your cards?"),
    picture,
    body: [trials, ownDeck.element],
    draw,
    isNeeded,
    isDone: () => isNeeded() && Object.values(now.guide.passed).every(Boolean),
    isUnsaved: () => isRunning() || ownDeck.isBusy(),
    discard: () => (isRunning() ? finish() : ownDeck.giveUp()),
  };
}
