// The page's link to the table: entries out, in order and counted once; views in.

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const TRIES = 6;
let queue = Promise.resolve();

/** Resolves to null once the entry is stored, or to the reason why it was not. */
export function send(entry) {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  return (queue = queue.then(() => post(JSON.stringify({ entry, id }))));
}

async function post(body) {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    try {
      const reply = await fetch("/api/entries", { method: "POST", body, signal: AbortSignal.timeout(5000) });
      return reply.ok ? null : (await reply.json()).detail;
    } catch {
      await pause(500);
    }
  }
  return "The table does not answer. Check whether that entry was taken when it is back.";
}

export function follow(onMessage, onLost) {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/live`);
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = () => {
    onLost();
    setTimeout(follow, 1000, onMessage, onLost);
  };
}

/** Calls `job` again and again, never twice at once. */
export async function repeat(job, ms) {
  for (;;) {
    await job();
    await pause(ms);
  }
}
