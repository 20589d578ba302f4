// At the real table: the question about a card of one plain colour.

import { button, h, t } from "../page.js";

/**
 * Asks whether it was the stop card or lay face up.
 * @param {{ plain: number }} now `plain` is the card's id.
 * @param {(kind: string, entry: string) => unknown} press
 */
export function stopCardOrFaceUp(now, press) {
  const answers = [
    button(t("Stop card"), () => press("entry", "stop")),
    button(t("Face up, discarded"), () => press("entry", `to:${now.plain}=burn`)),
  ];
  return h("div.press", h("h2", t("Stop card, or a card face up?")), h("div.options.inline", answers));
}
