// Requests to the school. One that fails on the way is sent again until it is answered, so no answer is dropped.

import { notice, pause, t } from "./page.js";

const instructor = document.body.classList.contains("instructor");
// The instructor's token goes when the tab does; a trainee's must outlive it.
const keeper = instructor ? sessionStorage : localStorage;
const KEY = instructor ? "instructor" : "trainee";

export const keepToken = (token) => keeper.setItem(KEY, token);

export async function request(method, path, body, { repeatable = true } = {}) {
  const headers = { authorization: `Bearer ${keeper.getItem(KEY)}` };
  for (let failed = false; ; failed = true) {
    const giveUp = new AbortController();
    const timer = setTimeout(() => giveUp.abort(), 15000);
    let reply, data;
    try {
      reply = await fetch(`/api/${path}`, { method, headers, body: body && JSON.stringify(body), signal: giveUp.signal });
      data = await (reply.headers.get("content-type")?.includes("json") ? reply.json() : reply.blob());
    } catch {
      if (!repeatable) throw new Error(t("The school does not answer. Try again.", "L'école ne répond pas. Réessayez."));
      notice(t("No connection. Keep this page open: it is trying again.", "Connexion perdue. Gardez cette page ouverte : elle réessaie."));
      await pause(1000);
      continue;
    } finally {
      clearTimeout(timer);
    }
    if (failed) notice();
    if (reply.ok) return data;
    const detail = data.detail ?? reply.statusText;
    throw Object.assign(new Error(t(detail, data.fr ?? detail)), { status: reply.status });
  }
}

export const get = (path) => request("GET", path);
export const post = (path, body) => request("POST", path, body);
/** For what must not happen twice. */
export const postOnce = (path, body) => request("POST", path, body, { repeatable: false });

/** Draws again whenever the reply changes, until the screen is left. Resolves never. */
export async function follow(screen, path, ms, draw) {
  for (let last; ; await screen.wait(ms)) {
    const now = await get(path);
    screen.signal.throwIfAborted();
    if (JSON.stringify(now) !== last) draw(now);
    last = JSON.stringify(now);
  }
}
