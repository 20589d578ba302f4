// What every part of the pit's page is built from.

import { ask } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { busyUntil } from "/common/taps.js";
import { language, locale, t } from "/common/words.js";

/**
 * @typedef {{name: string, is_manager: boolean}} Supervisor
 * @typedef {{supervisor: Supervisor | null, is_new: boolean}} Session
 * @typedef {{id: string, name: string}} Named
 * @typedef {"player" | "banker"} Side
 */

/** Longer than the pit waits for a table. */
const PATIENCE_MS = 12_000;

export const SIDES = /** @type {Side[]} */ (["player", "banker"]);

/** @param {string | null} game */
export const sideNames = (game) =>
  game === "punto-banco"
    ? { player: t("in punto banco|Player"), banker: t("in punto banco|Banker") }
    : { player: t("Player"), banker: t("Banker") };

/**
 * @param {string | null} winner
 * @param {string | null} game
 */
export function resultWords(winner, game) {
  if (winner === "player" || winner === "banker") return t("Winner: {side}", { side: sideNames(game)[winner] });
  return winner ? t("Tie") : t("No result");
}

/**
 * @param {string} path
 * @param {Record<string, string>} [query]
 */
export const address = (path, query = {}) => `/api/${path}?${new URLSearchParams({ language, ...query })}`;

/**
 * @param {string} path
 * @param {{method?: string, body?: object, query?: Record<string, string>, patience?: number}} [options]
 */
export const api = (path, { query, ...options } = {}) =>
  ask(address(path, query), { patience: PATIENCE_MS, silence: t("The pit does not answer."), ...options });

/** @param {Named} table */
export const tablePath = (table) => `pit/tables/${encodeURIComponent(table.id)}`;

/**
 * @param {any} label
 * @param {() => unknown} onclick
 */
export const button = (label, onclick, className = "") => h("button", { type: "button", onclick, className }, label);

export const refusalLine = () => h("p.refusal", { role: "alert" });

/**
 * Does the job, and writes in the line why it could not, if so. A second tap meanwhile is dropped.
 * @param {HTMLElement} line
 * @param {() => Promise<unknown>} job
 */
export function attempt(line, job) {
  line.textContent = "";
  const done = job().catch((/** @type {Error} */ error) => {
    line.textContent = error.message;
  });
  busyUntil(done);
  return done;
}

/**
 * @param {string} label
 * @param {string} name
 */
export const field = (label, name, properties = {}) =>
  h("label", label, h("input", { name, required: true, autocomplete: "off", ...properties }));

/**
 * A form that is emptied when its job is done, and keeps what was typed when the job is refused.
 * @param {(values: Record<string, any>) => Promise<unknown>} job
 * @param {any[]} children
 */
export function form(job, ...children) {
  const line = refusalLine();
  const made = /** @type {HTMLFormElement} */ (h("form", ...children, line));
  made.onsubmit = (event) => {
    event.preventDefault();
    attempt(line, () => job(Object.fromEntries(new FormData(made))).then(() => made.reset()));
  };
  return made;
}

/** @param {string} title */
export function dialog(title) {
  const body = h("div.stack");
  const box = /** @type {HTMLDialogElement} */ (h("dialog", { ariaLabel: title, onclose: () => box.remove() }));
  const close = button(t("Close"), () => box.close());
  fill(box, h("div.title", h("h2", title), close), body);
  document.body.append(box);
  box.showModal();
  return { box, body };
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title It is also what the button says.
 * @param {string} warning
 * @param {() => Promise<unknown>} job
 */
export function confirmed(title, warning, job) {
  const { box, body } = dialog(title);
  const line = refusalLine();
  const go = () => attempt(line, () => job().then(() => box.close()));
  fill(body, h("p", warning), button(title, go, "costly"), line);
}

/**
 * Gives the parent one lasting child for each item, and moves a child only when its place has changed.
 * @template {{id: string | number}} Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {string} name The children's tag.
 * @param {(child: HTMLElement, item: Item) => void} draw
 */
export function keepInStep(parent, items, name, draw) {
  const children = /** @type {HTMLElement[]} */ ([...parent.children]);
  // A table may have been given under two addresses.
  const wanted = new Map(items.map((item) => [String(item.id), item]));
  const old = new Map(children.map((child) => [child.dataset.id, child]));
  for (const child of children) if (!wanted.has(child.dataset.id ?? "")) child.remove();
  [...wanted.values()].forEach((item, at) => {
    const child = old.get(String(item.id)) ?? h(name);
    child.dataset.id = String(item.id);
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
    draw(child, item);
  });
}

/** @param {string} time */
export const clock = (time) => new Date(time).toLocaleTimeString(locale);

/** @param {string} amount */
export const money = (amount) =>
  Number(amount).toLocaleString(language, { minimumFractionDigits: amount.endsWith(".00") ? 0 : 2 });
