// The instructor's screens for the real tables.

import { callToATable, stackedSheet } from "./calling.js";
import { allTables } from "./floor.js";
import { incidents } from "./incidents.js";
import { oneTurn } from "./turn.js";

/** @type {Record<string, (screen: any, tabs: HTMLElement, ...address: string[]) => unknown>} */
const SCREENS = { table: allTables, call: callToATable, stack: stackedSheet, turn: oneTurn, incidents };

/**
 * By the first word of their address.
 * @param {() => HTMLElement} tabs
 */
export const tableScreens = (tabs) =>
  Object.fromEntries(
    Object.entries(SCREENS).map(([name, show]) => [
      name,
      (/** @type {any} */ screen, /** @type {string[]} */ ...address) => show(screen, tabs(), ...address),
    ]),
  );
