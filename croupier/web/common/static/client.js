// Requests to the server that sent the page.

import { language, sentence } from "./words.js";

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An id that makes a request count once, however often it is sent. */
export const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Gives the reply's JSON, or else its bytes. A refusal is thrown as a sentence with its `status` and `data`. An error
 * with no `status` means that the server did not answer, and says `silence`.
 * @param {string} url
 * @param {object} options
 * @param {number} options.patience How long to wait, in milliseconds.
 * @param {string} options.silence
 * @param {string} [options.method]
 * @param {object} [options.body]
 * @param {Record<string, string>} [options.headers]
 * @returns {Promise<any>}
 */
export async function ask(url, { patience, silence, method = "GET", body, headers }) {
  // AbortSignal.timeout is too new for some trainees' phones.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  let reply;
  let data;
  try {
    const sent = body instanceof Blob ? body : JSON.stringify(body);
    reply = await fetch(url, { method, headers, body: sent, signal: giveUp.signal });
    const isJson = reply.status !== 204 && reply.headers.get("content-type")?.includes("json");
    data = await (isJson ? reply.json() : reply.blob());
  } catch {
    throw new Error(silence);
  } finally {
    clearTimeout(timer);
  }
  if (reply.ok) return data;
  const refusal = new Error(sentence(data[language] ?? data.detail ?? reply.statusText));
  throw Object.assign(refusal, { status: reply.status, data });
}
