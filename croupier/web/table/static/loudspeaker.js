// Plays calls one after another. Each is fetched as soon as it is given, so that it is ready when its turn comes.

import { language } from "/common/words.js";

/**
 * @typedef {object} Call
 * @property {string[]} parts Its sentences.
 * @property {AbortController} cut
 * @property {Promise<AudioBuffer | null>} sound Null if the browser must speak.
 */

export const ownVoice = () =>
  window.speechSynthesis?.getVoices().find((voice) => voice.localService && voice.lang.startsWith(language));

/** @param {AudioContext} context */
export function loudspeaker(context) {
  /** @type {Call[]} The first is being spoken. */
  let calls = [];

  /**
   * @param {string} url
   * @param {AbortSignal} signal
   */
  async function fetchSound(url, signal) {
    const reply = await fetch(url, { signal });
    return reply.status === 200 ? context.decodeAudioData(await reply.arrayBuffer()) : null;
  }

  /** @param {Call} call */
  async function speak({ parts, cut: { signal }, sound }) {
    const [buffer, voice] = [await sound, ownVoice()];
    if (signal.aborted || !(buffer || voice)) return;
    await new Promise((onend) => {
      signal.addEventListener("abort", onend);
      if (buffer) {
        const source = Object.assign(new AudioBufferSourceNode(context, { buffer }), { onended: onend });
        source.connect(context.destination);
        source.start();
        signal.onabort = () => source.stop();
      } else {
        const words = new SpeechSynthesisUtterance(parts.join(" "));
        speechSynthesis.speak(Object.assign(words, { voice, lang: language, onend, onerror: onend }));
        signal.onabort = () => speechSynthesis.cancel();
      }
    });
  }

  async function speakAll() {
    for (; calls.length; calls.shift()) await speak(calls[0]).catch(() => {});
  }

  return {
    /**
     * @param {string[]} parts
     * @param {string | null} url Of their sound, unless the browser is to speak.
     */
    say(parts, url) {
      const cut = new AbortController();
      const sound = url ? fetchSound(url, cut.signal).catch(() => null) : Promise.resolve(null);
      if (calls.push({ parts, cut, sound }) === 1) speakAll();
    },

    /** @param {(parts: string[], isSpeaking: boolean) => boolean} isStale */
    drop(isStale) {
      for (const [at, call] of calls.entries()) if (isStale(call.parts, at === 0)) call.cut.abort();
      calls = calls.filter((call, at) => at === 0 || !call.cut.signal.aborted);
    },
  };
}

/**
 * Whether an announcement is to be left unsaid, or cut off. A croupier finishes his sentence, unless a card is due or
 * something has gone wrong.
 * @param {{announcements: string[], call_kind: string, turn: {step: string}}} view
 * @returns {(parts: string[], isSpeaking: boolean) => boolean}
 */
export function overtakenBy({ announcements, call_kind, turn }) {
  const holds = (/** @type {string} */ part) => announcements.includes(part);
  const isUrgent = call_kind !== "call" || turn.step === "draw";
  return (parts, isSpeaking) => (isUrgent ? !parts.every(holds) : !isSpeaking && !parts.some(holds));
}
