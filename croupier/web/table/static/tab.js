// What belongs to this tab alone, and goes when it is closed: the supervisor's pass, and whether it paused the record.

const [PASS, LEFT, PAUSED] = ["supervisor-pass", "left-at", "paused-here"];
/** A reload or a step to another screen takes less than this. A closed tab that is brought back has taken longer. */
const AWAY_MS = 10_000;

/**
 * Gives null where the browser blocks storage.
 * @template T
 * @param {(storage: Storage) => T} work
 */
function stored(work) {
  try {
    return work(sessionStorage);
  } catch {
    return null;
  }
}

/** If not, the supervisor's pass has to be a cookie, which the browser's other tabs have too. */
export const canKeepAPass = () => stored((tab) => tab.getItem(PASS) ?? "") !== null;

/** @param {string} pass */
export const keepPass = (pass) => stored((tab) => tab.setItem(PASS, pass));
export const dropPass = () => stored((tab) => tab.removeItem(PASS));

/** @returns {Record<string, string>} */
export function passHeaders() {
  const pass = stored((tab) => tab.getItem(PASS));
  return pass ? { authorization: `Bearer ${pass}` } : {};
}

export const notePause = () => stored((tab) => tab.setItem(PAUSED, "yes"));

/**
 * Ends what the screen before this one left behind. Call it before anything else is asked of the table.
 * @param {string} role What this screen needs.
 */
export async function arrive(role) {
  const headers = passHeaders();
  const wasClosed = Date.now() - Number(stored((tab) => tab.getItem(LEFT)) ?? Date.now()) > AWAY_MS;
  if (location.pathname !== "/setup" && stored((tab) => tab.getItem(PAUSED))) {
    stored((tab) => tab.removeItem(PAUSED));
    await fetch("/api/setup/pause", { method: "PUT", body: '{"on": false}', headers });
  }
  // A supervisor who has borrowed a tablet leaves no rights on it, by whatever way he goes back.
  if (role !== "supervisor" || wasClosed) {
    dropPass();
    await fetch("/api/session?role=supervisor", { method: "DELETE", headers });
  }
  stored((tab) => tab.removeItem(LEFT));
  addEventListener("pagehide", () => stored((tab) => tab.setItem(LEFT, String(Date.now()))));
}
