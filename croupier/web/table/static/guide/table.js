// What the guide knows of the table, and the pause in its record that lasts while the guide is open.

import { pause as wait } from "/common/client.js";
import { address, api, repeat } from "../link.js";
import { notePause, passHeaders } from "../tab.js";

const POLL_MS = 700;
const CAMERAS_POLL_MS = 3000;
/** A camera or a board that is chosen is given some seconds to show whether it works. */
const CHANGE_MS = 20_000;

/** @type {{guide: any, health: any, house: any, choices: any, pluggedIn: {id: string, name: string}[]}} */
export const now = { guide: null, health: null, house: null, choices: null, pluggedIn: [] };
const PATHS = {
  guide: "setup/guide",
  health: "health",
  house: "setup/house",
  choices: "setup",
  pluggedIn: "setup/cameras",
};
/** For each, the number of the request whose answer it holds, so that a slow answer cannot replace a later one. */
const answered = { guide: 0, health: 0, house: 0, choices: 0, pluggedIn: 0 };
let asked = 0;
let changingPins = false;
let listener = () => {};

/** @param {() => void} draw */
export function onNews(draw) {
  listener = draw;
}

/** @param {(keyof typeof PATHS)[]} parts */
export async function refresh(parts = ["guide", "health", "house", "choices"]) {
  const turn = ++asked;
  const replies = await Promise.all(parts.map((part) => api(PATHS[part], { patience: CHANGE_MS })));
  for (const [at, part] of parts.entries()) {
    if (turn > answered[part]) [now[part], answered[part]] = [replies[at], turn];
  }
  listener();
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export const send = (path, body, method = "PUT") => api(`setup/${path}`, { method, body, patience: CHANGE_MS });

/** @param {boolean} on */
export const pause = (on) => send("pause", { on });

/** @param {string} view */
export const camera = (view) => now.health.cameras.find((/** @type {any} */ each) => each.view === view);

export const isChangingPins = () => changingPins;

/**
 * Meanwhile this page has no pass, which must not send it to the PIN pad.
 * @template T
 * @param {() => Promise<T>} job
 */
export async function whileChangingPins(job) {
  changingPins = true;
  try {
    return await job();
  } finally {
    changingPins = false;
  }
}

/** A glance at this page in mid-shoe must not stop the record. */
async function arrive() {
  await refresh(["guide"]);
  if (!document.hidden && now.guide.between_shoes) now.guide = await pause(true);
}

/** Resolves once the table has answered. */
export async function follow() {
  const hasAnswered = () =>
    Promise.all([arrive(), refresh(["health", "house", "choices", "pluggedIn"])]).catch(() => null);
  while (!(await hasAnswered())) await wait(POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || arrive().catch(() => {}));
  notePause();
  const body = JSON.stringify({ on: false, leaving: true });
  addEventListener("pagehide", () =>
    fetch(address("setup/pause"), { method: "PUT", body, headers: passHeaders(), keepalive: true }),
  );
  repeat(() => document.hidden || refresh(["guide", "health"]).catch(() => {}), POLL_MS);
  repeat(() => document.hidden || refresh(["choices", "pluggedIn"]).catch(() => {}), CAMERAS_POLL_MS);
}
