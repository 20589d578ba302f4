// What follows this table from outside: a pit, programs with tokens, and a broker.

import { fill, h, redraw } from "/common/elements.js";
import { busyUntil, guardTaps } from "/common/taps.js";
import { detailed, locale, t } from "/common/words.js";
import { bar, dialog } from "./frame.js";
import { api, keepWatch, repeat } from "./link.js";

const LOOK_MS = 1500;
const KINDS = { reader: t("Reads only"), pit: t("Pit") };

/** @typedef {{id: string, name: string, kind: "reader" | "pit", time: string}} Token */

const [code, made, list, broker] = [h("div"), h("div"), h("div.tokens"), h("div")];
const refusal = h("p.refusal", { role: "alert" });
/** @type {number | undefined} */
let expiry;
let pits = "";

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} Undefined after a refusal, which is shown.
 */
async function change(method, path, body) {
  refusal.textContent = "";
  const request = api(path, /** @type {any} */ ({ method, body }));
  busyUntil(request);
  const reply = await request.catch((/** @type {Error} */ error) => {
    refusal.textContent = error.message;
  });
  await look();
  return reply;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick, className = "") => h("button", { type: "button", onclick, className }, label);

async function showCode() {
  const offer = await change("POST", "pairing/code");
  if (!offer) return;
  fill(
    code,
    h("p.secret.pairing", offer.id),
    h("p.dim", t("Type it on the pit's page, under Tables. It works once, within {minutes} minutes.", offer)),
    offer.is_local && h("p", t("Only this machine is served, so the pit must run on it too.")),
  );
  clearTimeout(expiry);
  expiry = setTimeout(() => fill(code), offer.minutes * 60_000);
}

/** @param {SubmitEvent} event */
async function makeToken(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const token = await change("POST", "tokens", Object.fromEntries(new FormData(form)));
  if (!token) return;
  form.reset();
  fill(made, h("p.secret", token.id), h("p.dim", t("Copy it now. It is not shown again.")));
}

/** @param {Token} token */
function revoke(token) {
  const { body, box } = dialog(t("Revoke"));
  const confirm = () => {
    /** @type {HTMLDialogElement} */ (box).close();
    fill(made);
    change("DELETE", `tokens/${token.id}`);
  };
  fill(
    body,
    h("p", t("{name} will stop following this table at once.", token)),
    button(t("Revoke"), confirm, "costly"),
  );
}

/** @param {Token} token */
function row(token) {
  const day = new Date(token.time).toLocaleDateString(locale, { dateStyle: "medium" });
  const about = h("p", h("b", token.name), " ", h("span.dim", `${KINDS[token.kind]} · ${day}`));
  return h(
    "div.title",
    about,
    button(t("Revoke"), () => revoke(token)),
  );
}

async function look() {
  const now = await api("tokens").catch(() => null);
  if (!now) return;
  const paired = String(now.tokens.flatMap((/** @type {Token} */ each) => (each.kind === "pit" ? each.id : [])));
  if (paired.length > pits.length && code.children.length) fill(code, h("p.pill.good", t("The pit is paired.")));
  pits = paired;
  redraw(list, [now.tokens, now.problem], () => [
    now.problem && h("p.refusal", detailed(now.problem, t("The file of tokens is damaged, so no token works."))),
    now.tokens.length ? now.tokens.map(row) : h("p.dim", t("Nobody has a token.")),
  ]);
  const state = now.broker_is_up ? t("connected") : t("not connected");
  redraw(broker, [now.broker, state, now.origins], () => [
    now.broker
      ? h(`p.pill.${now.broker_is_up ? "good" : "bad"}`, `${now.broker} · ${state}`)
      : h("p.dim", t("No broker is named in the settings.")),
    h("p.dim", t("Other sites that may use a token: {origins}", { origins: now.origins.join(", ") || "–" })),
  ]);
}

/** @param {object} session */
export function open(session) {
  guardTaps();
  document.head.append(h("link", { rel: "stylesheet", href: "/static/connections.css" }));
  const name = h("input", { name: "name", required: true, maxLength: 60, pattern: ".*\\S.*", autocomplete: "off" });
  const pit = [
    h("h2", t("Pit")),
    h("p", t("A pit that is paired follows this table, and its supervisors have the supervisor's rights here.")),
    button(t("Show a code for the pit"), showCode, "lit"),
    code,
  ];
  const readers = [
    h("h2", t("Scoreboards and overlays")),
    h("p", t("A token lets a program read what the room can see. It can enter nothing.")),
    h("form.row", { onsubmit: makeToken }, h("label", t("What it is for"), name), h("button", t("Make a token"))),
    made,
  ];
  const sections = [pit, readers, [h("h2", t("Tokens")), list], [h("h2", t("Broker and other sites")), broker]];
  const main = h(
    "main",
    refusal,
    sections.map((section) => h("section.plaque", section)),
  );
  fill(document.body, bar(session, h("p.context", t("Connections"))), main);
  keepWatch("supervisor");
  repeat(look, LOOK_MS);
}
