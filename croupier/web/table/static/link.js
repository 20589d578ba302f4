// The page's link to the table: entries out, in order and counted once; views in.

import { ask, pause, randomId } from "/common/client.js";
import { busyUntil } from "/common/taps.js";
import { language, t } from "./kit.js";
import { passHeaders } from "./tab.js";

const ROLES = ["display", "croupier", "supervisor"];
const PATIENCE_MS = 4000;
const RETRY_FOR_S = 120;
const LATE_S = 2;
export const NO_ANSWER = t("No connection to the table. Trying again…");

export const may = (session, role) => ROLES.indexOf(session.role) >= ROLES.indexOf(role);
export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams({ language, ...query })}`;
export const api = (path, { query, ...options } = {}) => ask(address(path, query), { headers: passHeaders(), patience: PATIENCE_MS, silence: t("The table does not answer."), ...options });

let queue = Promise.resolve();
/** The table's revision: in the last view, in the last reply, and once this page's entries are all in. */
const revision = { seen: 0, answered: 0, awaited: 0 };
const tables = { seen: null, answered: null };

/** Whether an entry from this page is not yet in the view. */
const isBehind = () => revision.seen < revision.awaited;

/**
 * Resolves to null once the entry is stored, or to the reason why it was not. The entry, and the rest of the request,
 * may each be a function of the table as the croupier knew it: as he saw it, or as his own earlier entries leave it.
 * That function may give several entries. A request that says `ask_first` may resolve to `{ caution, request }`.
 */
export function send(entry, signature = {}) {
  const [pressed, seen, wasBehind] = [performance.now(), tables.seen, isBehind()];
  revision.awaited = Math.max(revision.awaited, revision.seen) + 1;
  const sent = queue.then(async () => {
    const table = wasBehind && tables.answered?.revision > seen?.revision ? tables.answered : seen;
    for (const text of [(typeof entry === "function" ? entry(table) : entry) ?? []].flat()) {
      const rest = typeof signature === "function" ? signature(text, table) : signature;
      const refused = await post({ ...rest, entry: text, id: randomId() }, () => (performance.now() - pressed) / 1000);
      if (refused) return refused;
    }
    return null;
  });
  sent.then(() => queue === sent && (revision.awaited = revision.answered));
  busyUntil(sent);
  return (queue = sent);
}

async function post(body, age) {
  while (age() < RETRY_FOR_S) {
    try {
      tables.answered = (await api("entries", { method: "POST", body: { ...body, age: age() > LATE_S ? age() : null } })).table;
      revision.answered = tables.answered.revision;
      return null;
    } catch (error) {
      if (error.status === 409 && body.ask_first) return { caution: error.data, request: body };
      if (error.status) return error.message;
      await pause(500);
    }
  }
  return t("The table did not answer. Check whether that entry was taken.");
}

/** Calls `job` again and again, never twice at once. */
export async function repeat(job, ms) {
  for (;;) {
    await job();
    await pause(ms);
  }
}

/** Shows the PIN pad again when the pass has run out. */
export function keepWatch(role, onAnswer = () => {}, onSilence = () => {}) {
  repeat(() => api("session").then((session) => (may(session, role) ? onAnswer() : location.reload()), onSilence), 1000);
}

/** A socket can stay open for minutes after the network has gone, so the table is also asked every second. */
export function follow(role, onMessage, onLost) {
  let socket = null;
  function drop() {
    if (socket) Object.assign(socket, { onmessage: null, onclose: null }).close();
    socket = null;
    revision.answered = revision.awaited = 0;
    tables.answered = null;
    onLost();
  }
  function connect() {
    socket ??= Object.assign(new WebSocket(location.origin.replace("http", "ws") + address("live")), {
      onmessage(event) {
        const message = JSON.parse(event.data);
        [tables.seen, revision.seen] = [message.table, message.table.revision];
        onMessage(message);
      },
      onclose: drop,
    });
  }
  keepWatch(role, connect, drop);
}
