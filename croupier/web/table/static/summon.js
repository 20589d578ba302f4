// The croupier's call for the supervisor: one button, which also says whether anybody has heard.

import { h } from "/common/elements.js";
import { busyUntil } from "/common/taps.js";
import { t } from "/common/words.js";
import { api, repeat } from "./link.js";

const LOOK_MS = 1000;

/** @typedef {{state: "none" | "called" | "coming", by: string, heard: boolean}} Call */

/** @param {Call} call */
function words({ state, by, heard }) {
  if (state === "none") return t("Call the supervisor");
  if (state === "coming") return t("{name} is coming", { name: by });
  return heard ? t("Supervisor called. Cancel") : t("No pit is listening. Cancel");
}

export function summonButton() {
  /** @type {Call} */
  let call = { state: "none", by: "", heard: false };
  let taps = 0;
  const button = h("button", { type: "button", id: "summon", ariaLive: "polite", onclick: () => busyUntil(toggle()) });

  /** @param {Call} now */
  function show(now) {
    call = now;
    if (button.textContent !== words(now)) button.textContent = words(now);
    button.ariaPressed = String(now.state !== "none");
    button.classList.toggle("costly", now.state === "called" && !now.heard);
  }

  async function toggle() {
    taps++;
    const body = { state: call.state === "none" ? "called" : "none" };
    try {
      show(await api("supervisor", /** @type {any} */ ({ method: "PUT", body })));
    } catch {
      button.textContent = t("The call did not go out. Try again");
    }
    taps++;
  }

  // A reply that was asked for before a tap says nothing of what the tap did.
  async function look() {
    const asked = taps;
    const now = await api("supervisor").catch(() => null);
    if (now && asked === taps && JSON.stringify(now) !== JSON.stringify(call)) show(now);
  }

  show(call);
  repeat(look, LOOK_MS);
  return button;
}
