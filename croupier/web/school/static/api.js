// Requests to the school. One that fails on the way is sent again until it is answered, so no answer is dropped.

import { ask } from "/common/client.js";
import { game } from "./game.js";
import { language, notice, pause, t } from "./page.js";

const instructor = document.body.classList.contains("instructor");
// The instructor's token goes when the tab does; a trainee's must outlive it.
const keeper = instructor ? sessionStorage : localStorage;
const KEY = instructor ? "instructor" : "trainee";

export const keepToken = (token) => keeper.setItem(KEY, token);

const SILENCE_MS = 2000;

function outage(now) {
  document.body.classList.toggle("offline", now);
  notice(now ? t("No connection. Keep this page open: it is trying again.") : "");
}

export async function request(method, path, body, { repeatable = true } = {}) {
  const headers = { authorization: `Bearer ${keeper.getItem(KEY)}` };
  for (let failed = false; ; failed = true) {
    try {
      const address = new URL(`/api/${path}`, location.href);
      address.searchParams.set("language", language);
      address.searchParams.set("game", game);
      if (failed) address.searchParams.set("resent", "true");
      const data = await ask(address.href, { method, body, headers, patience: 15000, silence: t("The school does not answer. Try again.") });
      if (failed) outage(false);
      return data;
    } catch (error) {
      if (failed) outage(false);
      if (error.status || !repeatable) throw error;
      outage(true);
      await pause(1000);
    }
  }
}

export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
/** For a beat of play. Wi-Fi that drops refuses nothing: it falls silent, and he could go on studying the table. */
export async function postBeat(path, body) {
  let silent = false;
  const timer = setTimeout(() => outage((silent = true)), SILENCE_MS);
  try {
    return await post(path, body);
  } finally {
    clearTimeout(timer);
    if (silent) outage(false);
  }
}
/** For what must not happen twice. */
export const postOnce = (path, body) => request("POST", path, body, { repeatable: false });

/** Draws again whenever the reply changes, until the screen is left. Resolves never. `drawn` is a reply already shown. */
export async function follow(screen, path, ms, draw, drawn) {
  if (drawn) await screen.wait(ms);
  for (let last = JSON.stringify(drawn); ; await screen.wait(ms)) {
    const now = await get(path);
    screen.signal.throwIfAborted();
    if (JSON.stringify(now) !== last) draw(now);
    last = JSON.stringify(now);
  }
}
