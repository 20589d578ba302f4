// The line that says why an entry was refused. Later entries may be on their way, and must not wipe it unread.

import { h } from "/common/elements.js";

/** Long enough to notice a line and read it. */
const READ_MS = 4000;

export function refusalNotice() {
  const element = h("p.refusal", { id: "refusal", role: "alert" });
  let shownAt = 0;
  let timer = 0;

  /** @param {string} reason */
  function show(reason) {
    clearTimeout(timer);
    [element.textContent, shownAt] = [reason, performance.now()];
  }

  /** Play has gone on, so the line goes as soon as it has had its time. */
  function outdate() {
    clearTimeout(timer);
    timer = setTimeout(() => element.replaceChildren(), shownAt + READ_MS - performance.now());
  }

  return { element, show, outdate };
}
