// Speaks each call once. The room's announcements follow one another; any other call cuts off the one before it.

import { ignoreSilentSwitch } from "/common/awake.js";
import { recall, remember } from "/common/storage.js";
import { VOICES } from "./frame.js";
import { button, t } from "./kit.js";
import { address, api } from "./link.js";
import { loudspeaker, overtakenBy, ownVoice } from "./loudspeaker.js";

const MODES = { off: t("Voice off"), room: t("Room"), coach: t("Coaching"), earpiece: t("Earpiece") };

/** `modes` are those that the button steps through. */
export function sound(modes) {
  const stored = `sound ${location.pathname}`;
  let mode = modes.find((each) => each === recall(stored)) ?? "off";
  let [context, latest, said, speaker] = [null, null, null, null];
  const element = button("", () => {
    // A browser keeps silent until it has been touched, and that touch is not a change of mode.
    if (mode === "off" || context.state === "running") mode = modes[(modes.indexOf(mode) + 1) % modes.length];
    remember(stored, mode);
    wake();
  }, { id: "sound" });

  function wake() {
    if (mode !== "off") {
      ignoreSilentSwitch();
      context ??= Object.assign(new AudioContext(), { onstatechange: () => hear(latest) });
      speaker ??= loudspeaker(context);
      context.resume();
      api("voice", { method: "POST" }).catch(() => {});
    }
    hear(latest);
  }

  function say(parts) {
    const picked = mode === "room" ? parts.map((part) => `&${new URLSearchParams({ say: part })}`).join("") : "";
    if (parts.length) speaker.say(parts, latest.voice === "browser" ? null : address("voice", { to: mode }) + picked);
  }

  function label() {
    if (mode === "off" || !latest) return MODES[mode];
    if (context.state !== "running") return t("Tap for sound");
    const mute = latest.voice === "browser" && !ownVoice();
    return `${MODES[mode]} · ${mute ? t("no voice is installed") : VOICES[latest.voice]}`;
  }

  /** Takes each message from the table, and null when the table is lost. */
  function hear(message) {
    if (message && !latest && mode !== "off") api("voice", { method: "POST" }).catch(() => {});
    latest = message;
    element.textContent = label();
    element.className = mode;
    const isOn = message && mode !== "off" && context.state === "running";
    const [before, now] = [said, isOn ? { mode, message, text: message.speech[mode] } : null];
    said = now;
    if (now?.mode === "room" && before?.mode === "room") {
      if (message === before.message) return;
      speaker.drop(overtakenBy(message.table));
      say(message.announce);
    } else if (now?.mode !== before?.mode || now?.text !== before?.text) {
      speaker.drop(() => true);
      if (now) say(mode === "room" ? message.table.announcements : [now.text].filter(Boolean));
    }
  }

  for (const touch of ["click", "keydown"]) addEventListener(touch, () => context?.resume());
  window.speechSynthesis?.addEventListener("voiceschanged", () => hear(latest));
  wake();
  return { element, hear };
}
