// Adding a table by its code, naming it and removing it.

import { fill, h, redraw } from "/common/elements.js";
import { t } from "/common/words.js";
import { api, button, confirmed, dialog, field, form, keepInStep, tablePath } from "./kit.js";

/** @typedef {import("./tiles.js").Tile} Tile */

/** @param {Tile} tile */
function rename(tile) {
  const { box, body } = dialog(t("Rename"));
  const save = (/** @type {object} */ given) =>
    api(tablePath(tile), { method: "PUT", body: given }).then(() => box.close());
  const name = field(t("Name"), "name", { required: false, maxLength: 40, defaultValue: tile.name });
  fill(body, form(save, name, h("button.lit", t("OK"))));
  body.querySelector("input")?.select();
}

/** @param {Tile} tile */
function remove(tile) {
  const warning = t("The pit stops following {name}. Its figures stay in the reports.", tile);
  confirmed(t("Remove"), warning, () => api(tablePath(tile), { method: "DELETE" }));
}

/** @param {Tile} tile */
function parts(tile) {
  const way = tile.url ?? t("Through the broker. Add it by its code to rule from here.");
  // One that is publishing would be back at once.
  const canGo = !tile.is_given && (tile.url || tile.trouble);
  return [
    h("div", h("b", tile.name), h("small", way), tile.trouble && h("small.refusal", tile.trouble)),
    button(t("Rename"), () => rename(tile)),
    canGo && button(t("Remove"), () => remove(tile)),
  ];
}

export function tablesScreen() {
  const [list, added] = [h("ul.people"), h("p.good", { role: "status" })];

  /** @param {object} body */
  async function add(body) {
    added.textContent = "";
    await api("pit/tables", { method: "POST", body });
    added.textContent = t("The table is added.");
  }

  const code = {
    placeholder: "XXXX-XXXX-XXXX-XXXX-XXXX",
    maxLength: 100,
    spellcheck: false,
    autocapitalize: "characters",
  };
  const elsewhere = field(t("Address"), "address", { required: false, placeholder: "https://table4.local:8400" });
  const adding = form(
    add,
    h("p", t("At the table, open Menu, then Connections, and show a code.")),
    field(t("The table's code"), "code", code),
    field(t("A name for it, if you wish"), "name", { required: false, maxLength: 40 }),
    h("details", h("summary", t("The pit reaches it by another address")), elsewhere),
    h("button.lit", t("Add the table")),
    added,
  );

  /** @param {import("./frame.js").Overview} now */
  const show = ({ tables }) =>
    keepInStep(list, tables, "li", (item, tile) =>
      redraw(item, [tile.name, tile.url, tile.trouble], () => parts(tile)),
    );

  return { element: h("section.stack.narrow", h("h2", t("Tables")), h("div.plaque", adding), list), show };
}
