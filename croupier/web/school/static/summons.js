// Calls a trainee from his home to a real table, to deal there or to help.

import { follow } from "./api.js";
import { door, lit } from "./doors.js";
import { fill, t } from "./page.js";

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
