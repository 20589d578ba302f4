// The roster: names from a spreadsheet, shown before they are added, and each trainee's key to hand out.

import { get, post } from "./api.js";
import { spaced } from "./joining.js";
import { button, fill, form, guarded, h, link, notice, panel, say, t } from "./page.js";
import { printButton } from "./result.js";

/** As many as the school takes. */
const MOST_BYTES = 2_000_000;

/** @param {string[]} names */
const asCsv = (names) => new Blob([["Name", ...names].map((it) => `"${it.replaceAll('"', '""')}"`).join("\n")]);

/**
 * @param {{added: string[], present: string[], left_out: any[]}} found
 * @param {() => void} done
 */
function preview({ added, present, left_out: leftOut }, done) {
  /** @param {Record<string, string>} ticked */
  async function add(ticked) {
    const names = Object.values(ticked);
    if (!names.length) throw new Error(t("Tick at least one name."));
    const now = await post("class/roster", asCsv(names));
    done();
    notice(t("Names added: {count}", { count: now.added.length }));
  }
  const ticks = added.map((value, at) =>
    h("label.tick", h("input", { type: "checkbox", name: at, value, checked: true }), value),
  );
  const reasons = leftOut.map(({ row, name, why }) =>
    h("p.bad", t("Row {row} is left out.", { row }), " ", name && `${name} · `, say(why)),
  );
  return [
    h("h2", t("New names: {count}", { count: added.length })),
    reasons,
    present.length > 0 && h("p.dim", t("Already in the class: {names}", { names: present.join(", ") })),
    added.length > 0 && form(add, h("div.names", ticks), h("button.primary", t("Add them to the class"))),
  ];
}

/** @param {() => void} done */
export function rosterPanel(done) {
  const found = h("div.stack", { ariaLive: "polite" });
  /** @param {Blob} file */
  async function read(file) {
    fill(found);
    if (file.size > MOST_BYTES) throw new Error(t("This file is over 2 MB. Copy the names and paste them instead."));
    // Read here first, since a file that has been moved or locked would look like a network that is down.
    fill(found, preview(await post("class/roster?preview=true", new Blob([await file.arrayBuffer()])), done));
    found.scrollIntoView({ block: "nearest" });
  }
  /** @param {any} event */
  async function picked({ target }) {
    const [file] = target.files;
    try {
      if (file) await read(file);
    } finally {
      target.value = "";
    }
  }
  const file = h("input", { type: "file", accept: ".xlsx,.xls,.ods,.csv,.tsv,.txt", onchange: guarded(picked) });
  const pasted = h("label", t("Or paste them, one a line"), h("textarea", { name: "names", rows: 3, required: true }));
  return panel(
    t("The roster"),
    h("label", t("Take the names from a spreadsheet"), file),
    form((/** @type {any} */ typed) => read(new Blob([typed.names])), pasted, h("button", t("Read the names"))),
    found,
    link(t("Print everybody's key"), "keys"),
  );
}

export async function keySlips() {
  const slips = (await get("class/keys")).map((/** @type {any} */ it) =>
    h("li", h("span", it.name), h("b.key", spaced(it.key))),
  );
  const about = t("Cut these apart, and give each trainee his own. With his name, it opens his record on any phone.");
  return [h("h1", t("Keys")), h("p", about), h("ul.slips", slips), printButton()];
}

/**
 * @param {{id: number, name: string, key: string}} who
 * @param {() => void} refresh
 */
export function hisKey({ id, name, key }, refresh) {
  const question = t("Give {name} a new key? The old one stops working, and the phone is signed out.", { name });
  return h(
    "details.panel.screen",
    h("summary", t("Key, to rejoin from another phone")),
    h(
      "div.row",
      h("p.score", spaced(key)),
      button(t("Give a new key"), () => confirm(question) && post(`class/trainees/${id}/key`).then(refresh)),
    ),
  );
}
