// The overhead camera's video of a coup, which plays in step with the coup's entries.

import { fill, h } from "/common/elements.js";
import { busyUntil } from "/common/taps.js";
import { t } from "/common/words.js";
import { fileAt } from "./files.js";
import { api } from "./link.js";
import { clock } from "./record.js";

/**
 * @typedef {object} Coup
 * @property {number} coup
 * @property {{time: string}[]} steps
 * @property {{start: {time: string}, end: {time: string}, sealed: boolean}} clip
 */

/** @param {Coup} coup */
export const videoOf = (coup) => fileAt(`review/coups/${coup.coup}/clip`);

/**
 * @param {Coup} coup
 * @param {(step: number) => void} onStep Is told the last step that had been made, as the video moves.
 */
export function clipPlayer(coup, onStep) {
  const [start, end] = [Date.parse(coup.clip.start.time), Date.parse(coup.clip.end.time)];
  const moments = coup.steps.map(({ time }) => (Date.parse(time) - start) / 1000);
  const properties = { controls: true, muted: true, playsInline: true, ariaLabel: t("Video") };
  const [video, caption] = [/** @type {HTMLVideoElement} */ (h("video", properties)), h("figcaption")];
  const element = h("figure.lens.clip", caption);
  /** Where the chosen step put the video. Several steps can share a moment, so it chooses no step while it is there. */
  let sought = 0;

  /** @param {number} step */
  function seek(step) {
    if (coup.clip.sealed) return;
    sought = Math.max(0, Math.min(moments[step], (end - start) / 1000));
    video.pause();
    video.currentTime = sought;
    const isFilmed = sought === moments[step];
    caption.textContent = isFilmed ? clock(coup.steps[step].time) : t("The video does not reach this step.");
  }

  video.onloadedmetadata = () => {
    video.currentTime = sought;
  };
  video.ontimeupdate = () => {
    if (video.paused && Math.abs(video.currentTime - sought) < 0.01) return;
    caption.textContent = clock(start + video.currentTime * 1000);
    onStep(moments.filter((moment) => moment <= video.currentTime).length - 1);
  };
  video.onerror = () =>
    fill(element, h("figcaption", t("This browser cannot play the video. Save it with the sheet.")));

  if (coup.clip.sealed) {
    caption.textContent = t(
      "The video is sealed while a card of this coup, or of one just before or after it, has not been shown or opened.",
    );
  } else {
    videoOf(coup).then(
      (blob) => element.prepend(Object.assign(video, { src: URL.createObjectURL(blob) })),
      (/** @type {Error} */ error) => fill(element, h("figcaption", error.message)),
    );
  }
  return { element, seek, close: () => URL.revokeObjectURL(video.src) };
}

/**
 * A button that asks the table to keep a coup's video. With no `coup`, it is the last one to be dealt.
 * @param {number | null} coup
 * @param {() => unknown} [onKept]
 */
export function keepButton(coup, onKept = () => {}) {
  const outcome = h("small", { role: "status" });
  async function keep() {
    try {
      const kept = await api("clips", { method: "POST", body: { coup } });
      Object.assign(outcome, { className: "", textContent: ` ${t("The video of coup {coup} is kept.", kept)}` });
      onKept();
    } catch (error) {
      Object.assign(outcome, { className: "refusal", textContent: ` ${/** @type {Error} */ (error).message}` });
    }
  }
  return h("button", { type: "button", onclick: () => busyUntil(keep()) }, t("Keep the video"), outcome);
}
