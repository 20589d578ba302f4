// Speaks each call once. A new call cuts off the one before it.

import { VOICES } from "./frame.js";
import { button, language, t } from "./kit.js";
import { address, api } from "./link.js";

const MODES = { off: t("Voice off"), room: t("Room"), earpiece: t("Earpiece") };
const ownVoice = () => window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));

/** `modes` are those that the button steps through. */
export function sound(modes) {
  const stored = `sound ${location.pathname}`;
  let mode = modes.find((each) => each === localStorage.getItem(stored)) ?? "off";
  let [context, latest, said, speaking] = [null, null, null, null];
  const element = button("", () => {
    // A browser keeps silent until it has been touched, and that touch is not a change of mode.
    if (mode === "off" || context.state === "running") mode = modes[(modes.indexOf(mode) + 1) % modes.length];
    localStorage.setItem(stored, mode);
    wake();
  }, { id: "sound" });

  function wake() {
    if (mode !== "off") {
      context ??= Object.assign(new AudioContext(), { onstatechange: () => hear(latest) });
      context.resume();
      api("voice", { method: "POST" }).catch(() => {});
    }
    hear(latest);
  }

  async function speak(text, signal) {
    const reply = latest.voice !== "browser" && (await fetch(address("voice", { to: mode }), { signal }));
    if (reply.status === 200) {
      const source = new AudioBufferSourceNode(context, { buffer: await context.decodeAudioData(await reply.arrayBuffer()) });
      signal.throwIfAborted();
      source.connect(context.destination);
      source.start();
      signal.onabort = () => source.stop();
    } else if (!signal.aborted && ownVoice()) {
      speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice: ownVoice(), lang: language }));
      signal.onabort = () => speechSynthesis.cancel();
    }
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
    const text = context?.state === "running" ? (message?.speech[mode] ?? null) : null;
    if (text === said) return;
    speaking?.abort();
    [said, speaking] = [text, new AbortController()];
    if (text) speak(text, speaking.signal).catch(() => {});
  }

  for (const touch of ["click", "keydown"]) addEventListener(touch, () => context?.resume());
  window.speechSynthesis?.addEventListener("voiceschanged", () => hear(latest));
  wake();
  return { element, hear };
}
