// Where the closings' backups go, and the field that moves them to another disk.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { form } from "../kit.js";
import { attempt } from "./notice.js";
import { send } from "./table.js";

/** @returns {import("../setup.js").Step} Not a step of its own, but Finish stops for it as for one. */
export function backups() {
  let saved = "";
  const folder = /** @type {HTMLInputElement} */ (h("input", { maxLength: 2000, autocomplete: "off" }));
  const state = h("summary", t("Backups"));

  async function look() {
    const now = await send("backups", undefined, "GET");
    folder.value = saved = now.folder;
    state.textContent = now.shares_the_disk
      ? t("Backups are on the record's own disk, and would be lost with it")
      : t("Backups go to another disk");
  }

  const save = () => attempt(() => send("backups", { folder: folder.value }).then((reply) => look().then(() => reply)));
  look().catch(() => {}); // The guide itself says when the table does not answer.
  const body = h(
    "details.report",
    state,
    h("p.dim", t("One is made at each closing. It holds sealed cards and the PINs, so guard it.")),
    form(
      save,
      h("label", t("A folder on another disk or a USB stick of the table's computer"), folder),
      h("button", t("Save")),
    ),
  );
  const [name, isUnsaved] = [t("Backups"), () => folder.value !== saved];
  return { id: "finish", name, title: name, picture: null, body, isDone: () => true, isUnsaved, discard: look };
}
