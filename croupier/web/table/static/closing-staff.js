// The table's number and the séance's staff.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";

/** @typedef {{table: number | null, croupiers: string[], changeurs: string[], chefs: string[]}} Named */

/** @param {(entry: string, signature?: object) => Promise<boolean>} enter */
export function staffPanel(enter) {
  const field = (/** @type {object} */ properties) =>
    /** @type {HTMLInputElement} */ (h("input", { autocomplete: "off", ...properties }));
  const number = field({ inputMode: "numeric", maxLength: 4, onchange: saveNumber });
  const name = field({ maxLength: 100, required: true });
  const names = h("div.names");
  let drawn = "";

  function saveNumber() {
    if (number.value.trim()) enter(`table:${number.value.trim()}`);
  }

  /** @param {string} role */
  async function add(role) {
    const by = name.value.trim();
    name.value = by;
    if (name.reportValidity() && (await enter(`staff:${role}`, { by })) && name.value === by) name.value = "";
  }

  const roles = { croupier: t("Croupier"), changeur: t("Changeur"), chef: t("Chef de table") };
  const adders = Object.entries(roles).map(([role, label]) =>
    h(
      "button",
      { type: "button", value: role, onclick: () => add(role), ariaLabel: t("Add as {role}", { role: label }) },
      "+ ",
      label,
    ),
  );

  /** @param {string} by */
  function chip(by) {
    const ariaLabel = t("Strike off {name}", { name: by });
    return h("button", { type: "button", ariaLabel, onclick: () => enter("staff:none", { by }) }, h("span", by), "✕");
  }

  /**
   * @param {Named} seance
   * @param {string[]} absent The roles that this house has not.
   */
  function show({ table, croupiers, changeurs, chefs }, absent) {
    for (const each of adders) each.hidden = absent.includes(String(each.getAttribute("value")));
    if (document.activeElement !== number) number.value = String(table ?? "");
    const all = [...new Set([...croupiers, ...changeurs, ...chefs])];
    if (drawn !== JSON.stringify(all)) fill(names, all.map(chip));
    drawn = JSON.stringify(all);
  }

  const fields = h("div.fields", h("label", t("Table number"), number), h("label", t("Name"), name));
  return { elements: [fields, h("div.row", adders), names], show };
}
