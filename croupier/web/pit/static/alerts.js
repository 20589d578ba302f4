// The alerts. Each stays until a supervisor takes it, and then under his name until it is settled.

import { h, redraw } from "/common/elements.js";
import { t, typeset } from "/common/words.js";
import { api, attempt, button, clock, keepInStep, refusalLine } from "./kit.js";
import { openReview } from "./review.js";
import { needsName } from "./staff.js";

/**
 * @typedef {object} Alert
 * @property {number} id
 * @property {string} kind
 * @property {import("./kit.js").Named} table
 * @property {number | null} coup
 * @property {string} text
 * @property {string} time
 * @property {string | null} taken_by
 * @property {boolean} settled
 */

/** @param {Alert} alert */
const take = (alert) => api(`pit/alerts/${alert.id}/take`, { method: "POST" });

/** @param {import("./kit.js").Session} session */
export function alertList(session) {
  const [list, refusal, calm] = [h("ul"), refusalLine(), h("p.dim", t("Nothing needs a supervisor."))];
  /** @type {import("./frame.js").Overview} */
  let now;
  const settled = () => now.alerts.filter((alert) => alert.settled);
  /** @param {() => Promise<unknown>} job */
  const signed = (job) => () => needsName(session) || attempt(refusal, job);
  const clear = button(
    t("Take all that are over"),
    signed(() => Promise.all(settled().map(take))),
  );
  clear.hidden = true;

  /**
   * Its table, if the alert is about a coup and the pit still follows that table.
   * @param {Alert} alert
   */
  const reviewedAt = (alert) => now.tables.find(({ id }) => alert.coup && id === alert.table.id);
  /** @param {Alert} alert */
  const hasReview = (alert) => Boolean(reviewedAt(alert));

  /** @param {Alert} alert */
  async function answer(alert) {
    if (!alert.taken_by) await take(alert);
    const table = reviewedAt(alert);
    if (table && alert.coup) openReview(table, alert.coup);
  }

  /** @param {Alert} alert */
  function parts(alert) {
    const { table, coup, taken_by: name } = alert;
    const label = name ? t("alert|Review") : hasReview(alert) ? t("Take and review") : t("alert|Take");
    const state = name ? t("Taken by {name}", { name }) : alert.settled && t("It is over now.");
    const act = signed(() => answer(alert));
    return [
      h("div.title", h("h3", table.name), h("small", coup && `${t("Coup {coup}", { coup })} · `, clock(alert.time))),
      h("p", typeset(alert.text)),
      h("div.title", h("small", state), (!name || hasReview(alert)) && button(label, act, name ? "" : "lit")),
    ];
  }

  /** @param {import("./frame.js").Overview} overview */
  function show(overview) {
    now = overview;
    [calm.hidden, clear.hidden] = [now.alerts.length > 0, settled().length < 2];
    keepInStep(list, now.alerts, "li", (item, alert) => {
      item.className = `alert ${alert.taken_by ? "taken" : alert.settled ? "over" : "waiting"}`;
      redraw(item, [alert, hasReview(alert)], () => parts(alert));
    });
  }

  const about = { ariaLabel: t("Alerts"), ariaLive: "polite" };
  return { element: h("section.alerts", about, h("h2", t("Alerts")), refusal, calm, clear, list), show };
}
