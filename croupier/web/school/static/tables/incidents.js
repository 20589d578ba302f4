// Incidents from a live table's review, which the instructor adds to the class as exercises.

import { get, postOnce, request } from "../api.js";
import { game, switchTo } from "../game.js";
import { button, date, field, fill, form, h, language, panel, t } from "../page.js";
import { replay, ruling } from "../review.js";

/** An incident is a few hundred bytes. */
const MOST_BYTES = 4000;
const PACE_MS = 1400;

/**
 * @param {any} screen
 * @param {HTMLElement} tabs
 */
export async function incidents(screen, tabs) {
  const list = h("div.coups");
  const refresh = async () => fill(list, (await get("class/incidents")).map(one));
  /** @param {any} it */
  function one(it) {
    const remove = () =>
      confirm(t("Remove this exercise? The marks that it gave stay.")) &&
      request("DELETE", `class/incidents/${it.id}`).then(refresh);
    return panel(
      it.title || date(it.time),
      replay(it, language, PACE_MS),
      it.fault ? ruling(it.fault) : h("p", t("The coup was clean. ")),
      !it.own_cards && h("p.dim", t("Its own cards cannot show this misdeal on a drawn table, so it has others.")),
      h("p", t("Answered by {met}, and rightly by {right}.", it)),
      button(t("Remove"), remove),
    );
  }
  /** @param {{title: string, file: File}} values */
  async function add({ title, file }) {
    if (file.size > MOST_BYTES)
      throw new Error(t("That file is not an incident. Save one with “Save for a school”, in a table's review."));
    const added = await postOnce("class/incidents", { title, file: await file.text() });
    if (added.game !== game) await switchTo(added.game);
    adding.reset();
    await refresh();
  }
  const adding = /** @type {HTMLFormElement} */ (
    form(
      add,
      field(t("File"), "file", { type: "file", accept: ".json", required: true }),
      field(t("Title"), "title", { maxLength: 80 }),
      h("button.primary", t("Add it to the class")),
    )
  );
  await refresh();
  const about = t(
    "Save an incident with “Save for a school”, in a live table's review, and add the file here. Each trainee meets it once, in Spot the misdeal.",
  );
  screen.show(tabs, h("h1", t("Incidents from a live table")), panel(null, h("p", about), adding), list);
}
