// The alerts' sound. A browser plays none until the page has been touched, so the page says so until then.

import { ignoreSilentSwitch } from "/common/awake.js";
import { h } from "/common/elements.js";
import { t } from "/common/words.js";

const AGAIN_MS = 6000;
const NOTES_HZ = [880, 1175, 880];
const NOTE_S = 0.22;

export function chime() {
  const audio = new AudioContext();
  const element = h("button.lit.unmute", { type: "button" }, t("Alerts are silent. Touch here for their sound"));
  /** @type {string[]} */
  let rungFor = [];
  let rungAt = -Infinity;

  function play() {
    NOTES_HZ.forEach((frequency, at) => {
      const [tone, level] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
      const start = audio.currentTime + at * NOTE_S;
      level.gain.setValueAtTime(0.6, start).exponentialRampToValueAtTime(0.01, start + 2 * NOTE_S);
      tone.connect(level).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 2 * NOTE_S);
    });
  }

  /**
   * @param {string[]} causes It sounds at once for a new one.
   * @param {boolean} insists Whether it also sounds now and then for the old ones.
   */
  function ring(causes, insists) {
    element.hidden = audio.state === "running";
    if (audio.state !== "running") return;
    const hasNews = causes.some((cause) => !rungFor.includes(cause));
    rungFor = causes;
    if (!hasNews && !(insists && performance.now() > rungAt + AGAIN_MS)) return;
    rungAt = performance.now();
    play();
  }

  function wake() {
    ignoreSilentSwitch();
    audio.resume();
  }

  for (const event of ["click", "keydown"]) addEventListener(event, wake, true);
  // So that he hears how loud it is.
  element.onclick = play;
  return { element, ring };
}
