// The page's language and its words, from the same catalogues that the server speaks from.

import { recall, remember } from "./storage.js";

const CHOICE = "chosen-language";

export let language = "en";
/** For dates and times. English takes the British order and the 24-hour clock. */
export let locale = "en-GB";
/** The name of the game that the page is for. */
export let title = "";
/** @type {Record<string, string>} Every language, by its own name. */
let names = {};
/** @type {Record<string, string>} */
let messages = {};

/**
 * Modules take their words as they load, so a page awaits this before it imports them.
 * @param {string} [usual] The language to try when nobody has chosen one. Without it the server decides.
 * @param {string} [game] For a server that has more than one.
 */
export async function loadWords(usual = "", game = "") {
  const wanted = new URLSearchParams(location.search).get("language") ?? recall(CHOICE) ?? usual;
  const reply = await fetch(`/words?${new URLSearchParams({ language: wanted, ...(game && { game }) })}`);
  ({ language, title, names, messages } = await reply.json());
  locale = language === "en" ? "en-GB" : language;
  document.documentElement.lang = language;
}

/**
 * Keeps a line from breaking at the space that French puts beside some signs.
 * @param {string} text
 */
export const typeset = (text) => text.replace(/ ([:;?!»%])/g, "\u00a0$1").replaceAll("« ", "«\u00a0");

/**
 * A message in the page's language, with each `{name}` filled from `values`.
 * @param {string} message English, written out in the call so that it is found for the catalogues.
 * @param {Record<string, unknown>} [values]
 */
export function t(message, values = {}) {
  const pattern = Object.hasOwn(messages, message) ? messages[message] : message.replace(/.*\|/, "");
  return typeset(pattern).replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}

/**
 * A text that the server sent in every language.
 * @param {Record<string, string> | null} wordings
 */
export const say = (wordings) => (wordings ? typeset(wordings[language] ?? wordings.en) : "");

/**
 * For a line from the system or a library, which comes only in English. Other languages get the summary.
 * @param {string} detail
 * @param {string} summary
 */
export const detailed = (detail, summary) => (language === "en" ? detail : summary);

/**
 * With a capital and a full stop.
 * @param {string} text
 */
export const sentence = (text) =>
  typeset(text)
    .replace(/^./, (first) => first.toUpperCase())
    .replace(/[^.?]$/, "$&.");

/** The properties of a button that steps to the next language. */
export function languageSwitch() {
  const all = Object.keys(names);
  const next = all[(all.indexOf(language) + 1) % all.length];
  function onclick() {
    const address = new URL(location.href);
    if (remember(CHOICE, next)) address.searchParams.delete("language");
    else address.searchParams.set("language", next);
    history.replaceState(null, "", address);
    location.reload();
  }
  return { textContent: names[next], lang: next, onclick };
}
