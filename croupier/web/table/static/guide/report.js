// The button that saves a report, with a recording if one is asked for.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";

const PATIENCE_MS = 120_000;

/** @param {(path: string, options: object) => Promise<any>} api */
export function reporter(api) {
  const state = h("p", { role: "status" });
  const choices = {
    "": t("No recording"),
    sabot: t("With 30 seconds of the sabot camera"),
    overhead: t("With 30 seconds of the overhead camera"),
  };
  const options = Object.entries(choices).map(([value, label]) => h("option", { value }, label));
  const film = /** @type {HTMLSelectElement} */ (h("select", { ariaLabel: t("Recording") }, options));

  async function save() {
    state.textContent = film.value ? t("Filming. Show what goes wrong now.") : "";
    try {
      const body = { film: film.value || null };
      const archive = await api("setup/report", { method: "POST", body, patience: PATIENCE_MS });
      h("a", { href: URL.createObjectURL(archive), download: "croupier-report.zip" }).click();
      state.textContent = t("The report is in this device's downloads. Nothing was sent anywhere.");
    } catch (error) {
      state.textContent = /** @type {Error} */ (error).message;
    }
  }

  return h(
    "details.report",
    h("summary", t("Report a problem")),
    h("p.dim", t("One archive with versions, settings, health and trials. It holds no PIN, password or sealed card.")),
    h("div.row", film, h("button", { type: "button", onclick: save }, t("Save a report"))),
    state,
  );
}
