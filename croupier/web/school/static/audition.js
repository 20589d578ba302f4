// The audition: the trainee runs the drawn table. The page lets a beat go by at his pace, and sends what he calls.

import { fill } from "/common/elements.js";
import { postBeat } from "./api.js";
import { callPad } from "./calls.js";
import { Cloth } from "./cloth.js";
import { h, link, NAMES, notice, options, pause, say, t } from "./page.js";
import { stakesOnTheCloth } from "./stakes.js";

/** A second tap this soon after an act is a finger that bounced, or one meant for what was there before. */
const BOUNCE_MS = 300;

/**
 * What goes with the cards at one frame: the money, and what the croupier and the inspector said.
 * @param {string} indices
 */
export function besideTheCards(indices) {
  const [money, words] = [h("ul.stakes"), h("div.spoken", { ariaLive: "polite" })];
  /** @param {any[]} frames */
  function show(frames) {
    const { stakes, who, says, bets_open: open } = frames.at(-1);
    // A phone has room for the money or the cards, and the croupier never needs both at once.
    const dealing = !open && stakes.bets.length + stakes.wagers.length > 0 && !stakes.hands.player;
    money.classList.toggle("aside", dealing);
    fill(money, stakesOnTheCloth(stakes, indices), !dealing && who && h("li", h("q", say(says))));
    const at = frames.findLastIndex((frame) => frame.called || frame.inspector);
    const { called, inspector } = frames[at] ?? {};
    // The page is silent, so a word that lasted one beat would be lost on a croupier who had glanced at his buttons.
    const heard = frames.slice(Math.max(at, 0), -1).findLast((frame) => frame.who === "player");
    const corrected = inspector && h("p.bad", t("Inspector: {words}", { words: say(inspector) }));
    const said = heard ? t("{subject}: {remark}", { subject: NAMES.player, remark: say(heard.says) }) : say(called);
    fill(words, said && h("p", said), corrected);
  }
  return { money, words, show };
}

/** What he has tapped, until it is sent. */
class Taps {
  /** @type {{kind: string, value?: string, ms: number} | null} */
  waiting = null;
  since = performance.now();
  deafUntil = 0;
  wake = () => {};

  /** @type {(kind: string, value?: string) => void} */
  act = (kind, value) => {
    if (performance.now() < this.deafUntil) return;
    this.deafUntil = Infinity;
    this.waiting = { kind, value, ms: this.elapsed() };
    this.wake();
  };

  elapsed() {
    return Math.round(performance.now() - this.since);
  }

  /**
   * His next act, or a beat let go by if none has come in that time.
   * @param {number | null} ms
   */
  async next(ms) {
    const tapped = new Promise((resolve) => {
      this.wake = () => resolve(null);
    });
    while (!this.waiting) {
      await (ms === null ? tapped : Promise.race([tapped, pause(ms)]));
      if (!this.waiting && !document.hidden) return { kind: "wait", ms: ms ?? 0 };
    }
    const taken = this.waiting;
    this.waiting = null;
    return taken;
  }
}

/**
 * Lights the button that the guided coup asks for.
 * @param {HTMLElement} controls
 * @param {{kind: string, value: string} | null} guidance
 */
function pointOut(controls, guidance) {
  const { kind, value } = guidance ?? {};
  const wanted = kind === "fault" || kind === "remedy" ? [value] : [kind, `${kind} ${value}`];
  for (const it of controls.querySelectorAll("button")) it.classList.toggle("pointed", wanted.includes(it.value));
}

/**
 * Resolves when the last coup is over.
 * @param {any} screen
 * @param {any} view
 */
export async function runTheTable(screen, view) {
  const taps = new Taps();
  const [cloth, beside, pad] = [
    new Cloth(view.indices, view.pace_ms),
    besideTheCards(view.indices),
    callPad(view, taps.act),
  ];
  const [place, controls] = [h("span.dim"), h("div.controls")];
  const stop = h("button.alarm", { value: "stop", onclick: () => taps.act("stop") }, t("Stop play"));
  const guide = h("p.guide", { role: "status" });
  const back = Object.assign(link("←", "", "quiet"), { ariaLabel: t("Back") });
  const table = h("div", h("div.drawn", cloth.node, beside.money), beside.words, guide);
  const whole = h("div.exercise.audition", table, controls);
  screen.show(h("div.heading", back, h("h1", NAMES.audition), place), whole);
  scrollTo(0, 0);

  let stage = "";
  function draw() {
    place.textContent = view.guidance ? t("Guided coup") : `${view.coup}/${view.coups}`;
    guide.textContent = say(view.guidance?.words ?? null);
    whole.dataset.turn = view.turn;
    cloth.show(view.frames);
    beside.show(view.frames);
    if (stage === view.stage) return;
    stage = view.stage;
    const question = stage === "fault" ? t("What went wrong?") : t("What is the remedy?");
    const answers = options(view.options, (/** @type {string} */ value) => taps.act(stage, value), "long");
    fill(controls, stage === "play" ? [pad.node, stop] : [h("h2.ask", question), answers]);
    scrollTo(0, 0);
  }
  while (view.stage !== "done") {
    draw();
    pointOut(controls, view.guidance);
    const waitsForHim = stage !== "play" || (view.guidance && view.guidance.kind !== "wait");
    const act = await taps.next(waitsForHim ? null : view.pace_ms);
    screen.signal.throwIfAborted();
    try {
      const before = view;
      view = await postBeat(`drills/audition/${view.id}/act`, { ...act, turn: view.turn });
      const isNew = view.coup !== before.coup || view.frames.length > before.frames.length;
      // Whatever he was filling in is answered once the inspector has spoken.
      if (act.kind !== "wait" || (isNew && view.frames.at(-1).inspector)) pad.reset();
    } catch (/** @type {any} */ error) {
      if (![422, 507].includes(error.status)) throw error;
      notice(error.message);
    }
    taps.since = performance.now();
    if (act.kind !== "wait") taps.deafUntil = taps.since + BOUNCE_MS;
  }
}
