// What the trainee's, the accomplice's and the inspector's phones share at a real table.

import { keepAwake } from "/common/awake.js";
import { get, post } from "../api.js";
import { afterTheTap, button, fill, h, options, t } from "../page.js";

const LIVE_MS = 500;
const CLOCK_READINGS = 20;
/** What a USB pedal is set to send, and what a Bluetooth page turner sends as it comes. */
const PEDAL_KEYS = ["PageDown", " ", "ArrowDown", "ArrowRight"];

let isAwake = false;

/**
 * Follows a route, and posts to it. An answer that was asked for before a later one is never drawn after it.
 * @param {any} screen
 * @param {string} path
 * @param {(now: any) => unknown} draw
 * @param {(now: any) => number | undefined} timeIn Finds the school's clock in a reply.
 */
export function liveLink(screen, path, draw, timeIn) {
  let [asked, drawn] = [0, 0];
  /** @type {number[]} How far the school's clock was ahead at the latest replies. The largest met the least delay. */
  let aheads = [];
  /** @param {() => Promise<any>} request */
  async function take(request) {
    const turn = ++asked;
    const now = await request();
    if (turn < drawn || screen.signal.aborted) return;
    drawn = turn;
    aheads = [(timeIn(now) ?? 0) - performance.now(), ...aheads].slice(0, CLOCK_READINGS);
    await draw(now);
  }
  return {
    /** The school's clock. A tap is timed by it, so that a slow network costs nothing. */
    time: () => Math.round(performance.now() + Math.max(...aheads)),
    send: (/** @type {object} */ body, to = path) => take(() => post(to, body)),
    async follow() {
      if (!isAwake) keepAwake();
      isAwake = true;
      for (; ; await screen.wait(LIVE_MS)) await take(() => get(path));
    },
  };
}

/**
 * Draws a part only when what it shows has changed, so that no button is replaced under a finger.
 * @param {HTMLElement} node
 * @param {unknown} facts
 * @param {() => unknown} draw
 */
export function redraw(node, facts, draw) {
  const key = JSON.stringify(facts ?? null);
  if (node.dataset.key !== key) fill(node, draw());
  node.dataset.key = key;
}

/**
 * The one large button. Its time is when the finger lands, not when it lifts.
 * @param {string} label
 * @param {() => unknown} job
 * @param {string} kind
 */
export function large(label, job, kind) {
  const made = /** @type {HTMLButtonElement} */ (button(label, job, `large.${kind}`));
  const press = made.onclick;
  made.onpointerdown = /** @type {any} */ (press);
  // A click with no count comes from a key or a screen reader. Any other has been taken already.
  made.onclick = (event) => event.detail === 0 && press?.call(made, event);
  return made;
}

/**
 * @param {any} screen
 * @param {() => unknown} job
 */
export function onPedal(screen, job) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (!PEDAL_KEYS.includes(event.key) || !document.querySelector(".at-table")) return;
    // Or Space would also press whichever button was touched last.
    event.preventDefault();
    if (event.type === "keydown" && !event.repeat) job();
  }
  addEventListener("keydown", onKey, { signal: screen.signal });
  addEventListener("keyup", onKey, { signal: screen.signal });
}

/**
 * Controls that have come to lie where a finger has just been.
 * @param {any[]} children
 */
export function fresh(...children) {
  const node = h("div.stack.answers", children);
  afterTheTap(node);
  return node;
}

/**
 * The short list of faults, with a way to the rest.
 * @param {any[]} short
 * @param {any[]} every
 * @param {(code: string) => unknown} pick
 */
export function faultList(short, every, pick) {
  const list = options(short, pick, "faults");
  const rest = every.filter(({ value }) => !short.some((it) => it.value === value));
  const longer = () =>
    fresh(
      options(
        rest.map(({ value, label }) => ({ value, label })),
        pick,
        "long",
      ),
    );
  const more = button(t("Something else…"), () => {
    more.remove();
    list.after(longer());
    list.nextElementSibling?.scrollIntoView();
  });
  list.append(more);
  return list;
}
