// Calls a trainee to a real table, to deal there or to help.

import { follow, request } from "./api.js";
import { door, lit } from "./doors.js";
import { fill, h, pause, t } from "./page.js";
import { redraw } from "./tables/phone.js";

const LIVE_MS = 2500;
/** @type {Record<string, string>} */
const PARTS = {
  trainee: t("It is your turn. Stop any misdeal."),
  accomplice: t("You are the accomplice. Let nobody see your phone."),
  inspector: t("You are the inspector."),
};

/** @param {{table: number, role: string}} summons */
const wanted = ({ table, role }) =>
  lit(door(role === "trainee" ? "table" : "helping", "♣", t("Go to table {table}", { table }), PARTS[role]));

/**
 * @param {any} screen
 * @param {HTMLElement} node
 * @param {string[]} here The roles that this screen serves itself.
 */
export const followSummons = (screen, node, ...here) =>
  follow(screen, "drills/table/summons", LIVE_MS, (/** @type {any} */ now) =>
    fill(node, now && !here.includes(now.role) && wanted(now)),
  );

/**
 * A screen over which his call is shown when it comes. It floats, so that no button moves under his finger.
 * @param {(screen: any, ...address: string[]) => unknown} show
 */
export const callable =
  (show) =>
  (/** @type {any} */ screen, /** @type {string[]} */ ...address) => {
    floatTheSummons(screen.signal);
    return show(screen, ...address);
  };

/** @param {AbortSignal} left */
async function floatTheSummons(left) {
  const node = document.body.appendChild(h("nav.summons.screen"));
  left.addEventListener("abort", () => node.remove());
  for (await pause(LIVE_MS); !left.aborted; await pause(LIVE_MS)) {
    // An outage is for the screen's own requests to report: they stop its clock.
    const now = await request("GET", "drills/table/summons", undefined, { repeatable: false }).catch(() => null);
    redraw(node, now, () => now && wanted(now));
  }
}
