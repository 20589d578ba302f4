// The line that tells how a choice went. A refusal comes with the buttons that lead out of it.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button } from "../kit.js";
import { refresh } from "./table.js";

/**
 * Gives a button for a refusal, or false if it would not help now. `again` tries what was refused once more.
 * @typedef {(again: () => Promise<boolean>) => HTMLElement | false} Way
 */

const READ_MS = 5000;

export const notice = h("div.notice", { role: "status" });
let fading = 0;
let queue = Promise.resolve(true);

/**
 * @param {string} text
 * @param {(HTMLElement | false)[]} [ways] With these it is a refusal, and stays until it is answered.
 */
export function tell(text, ways) {
  clearTimeout(fading);
  notice.classList.toggle("bad", Boolean(ways));
  fill(notice, text && h("p", text), ways && [ways, button(t("Close"), () => tell(""))]);
  if (!ways) fading = setTimeout(() => fill(notice), READ_MS);
}

/**
 * Makes one change after another, and tells how each went. False if it was refused.
 * @param {() => Promise<any>} job
 * @param {Way[]} [ways] Out of a refusal.
 * @param {Way[]} [mends] For a device that was chosen and does not work.
 * @returns {Promise<boolean>}
 */
export function attempt(job, ways = [], mends = []) {
  const again = () => attempt(job, ways, mends);
  const offered = (/** @type {Way[]} */ some) => some.map((way) => way(again));

  async function run() {
    tell(t("Checking…"));
    const reply = await job().catch((error) => error);
    await refresh().catch(() => {});
    if (reply instanceof Error)
      tell(reply.message, "status" in reply ? offered(ways) : [button(t("Try again"), again)]);
    else if (reply?.trouble) tell(t("Saved, but not working yet: {trouble}", reply), offered(mends));
    else if (reply?.unsaved && !("paused" in reply)) tell(reply.unsaved, [goTo("finish", t("Mend it"))]);
    else tell(reply?.trouble === null ? t("Saved.") : "");
    return !(reply instanceof Error);
  }

  queue = queue.then(run);
  return queue;
}

/**
 * @param {string} step
 * @param {string} label
 */
export const goTo = (step, label) => h("a.button", { href: `#${step}` }, label);
