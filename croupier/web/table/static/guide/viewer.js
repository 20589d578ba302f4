// A camera's live picture, with advice on it. An old picture never passes for a live one.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, redraw } from "../kit.js";
import { cameraProblem } from "../troubles.js";
import { attempt } from "./notice.js";
import { camera, pause, send } from "./table.js";
import { WAYS } from "./ways.js";

const STALE_MS = 3000;

/**
 * @param {string} view
 * @param {Element} drawing It stands in while there is no picture.
 * @param {string} allWell What to say of a picture that has no fault.
 * @param {{element: HTMLElement, offer: (zones: object | null) => void}} [overlay]
 */
export function viewer(view, drawing, allWell, overlay) {
  const image = h("img", { alt: t("What the reader sees"), hidden: true });
  const [blank, advice] = [h("div", drawing), h("div.advice", { role: "status" })];
  let expiry = 0;

  /** @param {string} why */
  function withhold(why, isSecret = false) {
    clearTimeout(expiry);
    [image.hidden, blank.hidden] = [true, false];
    image.removeAttribute("src");
    const showIt = () => attempt(() => pause(true), [WAYS.makeWay]);
    redraw(advice, why, () => [why && h("p.bad", why), isSecret && button(t("Pause the record, and show it"), showIt)]);
  }

  async function look() {
    if (!camera(view)) return withhold("");
    try {
      const seen = await send(`pictures/${view}`, undefined, "GET");
      Object.assign(image, { src: seen.picture, hidden: false });
      blank.hidden = true;
      overlay?.offer(seen.offered);
      const lines = () => seen.advice.map((/** @type {string} */ line) => h("p.bad", line));
      redraw(advice, seen.advice, () => (seen.advice.length ? lines() : h("p", allWell)));
      clearTimeout(expiry);
      expiry = setTimeout(withhold, STALE_MS, t("Waiting for a fresh picture…"));
    } catch (error) {
      const { status, message } = /** @type {any} */ (error);
      const isAwaited = camera(view)?.id === "phone" && camera(view).age.time === null && status === 404;
      if (isAwaited) withhold(t("Waiting for the phone…"));
      else withhold((status === 404 && camera(view) && cameraProblem(camera(view))) || message, status === 403);
    }
  }

  return { element: [h("figure.lens", image, blank, overlay?.element), advice], look };
}
