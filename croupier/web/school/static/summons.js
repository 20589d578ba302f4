// Calls a trainee to the real table from his home.

import { follow } from "./api.js";
import { door, lit } from "./doors.js";
import { fill, NAMES, t } from "./page.js";

const LIVE_MS = 2500;

/**
 * @param {any} screen
 * @param {HTMLElement} node
 */
export const followSummons = (screen, node) =>
  follow(screen, "drills/table", LIVE_MS, (/** @type {any} */ turn) =>
    fill(node, turn?.dealing && lit(door("table", "♣", t("Go to the table"), NAMES.table))),
  );
