// Finds coups by number or by time, and lists them a page at a time.

import { fill, h } from "/common/elements.js";
import { busyUntil } from "/common/taps.js";
import { t } from "/common/words.js";
import { cardName } from "./kit.js";
import { bead } from "./layout.js";
import { api } from "./link.js";
import { moment, tags } from "./record.js";

/** A small computer that is reading cards may take a while over a search. */
const PATIENCE_MS = 30_000;

/** @param {string[]} codes */
const hand = (codes) => codes.map((code) => (code === "XX" ? "▮" : cardName(code))).join(" ");

/** @param {any} coup */
function item(coup) {
  const [time, hands] = [moment(coup.time, "short"), `${hand(coup.player)} – ${hand(coup.banker)}`];
  const parts = [bead(coup), h("b", coup.coup), h("time", time), h("small", hands), h("span.tags", tags(coup))];
  return h("li", h("a", { href: `#${coup.coup}` }, parts));
}

/** @param {(coup: number) => void} choose */
export function finder(choose) {
  const input = (/** @type {object} */ properties) => /** @type {HTMLInputElement} */ (h("input", properties));
  // Only one of the two can be meant, and it is the one that was touched last.
  const number = input({ type: "number", min: 1, max: 1e12, oninput: () => clear(time) });
  const time = input({ type: "datetime-local", oninput: () => clear(number) });
  const incidents = input({ type: "checkbox", onchange: search });
  const [found, refusal] = [h("ol.found"), h("p.refusal", { role: "alert" })];
  const turner = (/** @type {string} */ label) =>
    /** @type {HTMLButtonElement} */ (h("button", { type: "button", disabled: true }, label));
  const [newer, older] = [turner(t("Newer")), turner(t("Older"))];
  /** @type {{last?: number | string, time?: string}} Where the page that is on show begins. */
  let from = {};
  let asked = 0;

  /** @param {HTMLInputElement} field */
  function clear(field) {
    field.value = "";
  }

  function markChosen() {
    for (const link of found.querySelectorAll("a")) link.ariaCurrent = link.hash === location.hash ? "true" : null;
  }

  /**
   * Gives the number of the newest coup on the page.
   * @returns {Promise<number | undefined>}
   */
  async function list(wanted = from) {
    const turn = ++asked;
    const query = { ...wanted, incidents: incidents.checked };
    const page = await api("review/coups", { query, patience: PATIENCE_MS }).catch(
      (/** @type {Error} */ error) => error,
    );
    if (turn !== asked) return;
    refusal.textContent = page instanceof Error ? page.message : "";
    if (page instanceof Error) return;
    fill(found, page.coups.map(item), !page.coups.length && h("li.dim", t("No such coup.")));
    if (wanted !== from) found.scrollTop = 0;
    from = wanted;
    Object.assign(newer, { disabled: !page.newer, onclick: () => busyUntil(list({ last: page.newer })) });
    Object.assign(older, { disabled: !page.older, onclick: () => busyUntil(list({ last: page.older })) });
    markChosen();
    return page.coups[0]?.coup;
  }

  /** @param {Event} event */
  async function search(event) {
    event.preventDefault();
    if (!number.reportValidity() || !time.reportValidity()) return;
    const last = number.valueAsNumber;
    const newest = await list(last ? { last } : time.value ? { time: new Date(time.value).toISOString() } : {});
    if (last || newest) choose(last || Number(newest));
  }

  time.max = "9999-12-31T00:00";
  const form = h(
    "form",
    { onsubmit: search },
    h("label", t("Coup"), number),
    h("label", t("Or the time"), time),
    h("label.check", incidents, t("Incidents only")),
    h("button", t("Find")),
  );
  return { elements: [form, h("div.row", newer, older), found, refusal], refresh: () => list(), markChosen };
}
