// The step for the two PINs, and for the code that brings a tablet in.

import { pause as wait } from "/common/client.js";
import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, form, redraw } from "../kit.js";
import { api } from "../link.js";
import { canKeepAPass, keepPass } from "../tab.js";
import { tablet } from "./drawings.js";
import { attempt } from "./notice.js";
import { now, send, whileChangingPins } from "./table.js";

const RETRY_MS = 300;
/** The server is back in about a second. This is for a small computer that is busy. */
const MOST_TRIES = 100;

/**
 * The server stops and opens again with the new PINs. This page then signs in by itself, if it must.
 * @param {number} before Which opening of the server it was.
 * @param {string} pin
 */
async function rejoin(before, pin) {
  for (let tries = 0; tries < MOST_TRIES; tries += 1) {
    const reply = await send("opening", undefined, "GET").catch((error) => error);
    if (reply.status === 401 || reply.status === 403) {
      const cookie = !canKeepAPass();
      const { id } = await api("session", { method: "POST", body: { pin, role: "supervisor", cookie } });
      return cookie || keepPass(id);
    }
    if (!(reply instanceof Error) && reply !== before) return;
    await wait(RETRY_MS);
  }
}

/** @returns {import("../setup.js").Step} */
export function tabletStep() {
  const pin = () =>
    /** @type {HTMLInputElement} */ (h("input", { inputMode: "numeric", autocomplete: "off", maxLength: 20 }));
  const [croupier, supervisor] = [pin(), pin()];
  const tablets = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox" }));
  const [picture, others, noted] = [h("div"), h("div"), h("div.advice")];
  // On a tablet, shutting tablets out would leave no way back in.
  const isHere = ["127.0.0.1", "localhost"].includes(location.hostname);

  function discard() {
    [croupier.value, supervisor.value, tablets.checked] = ["", "", now.guide.takes_tablets];
  }

  /** @param {{croupier_pin?: string, supervisor_pin?: string, tablets: boolean}} choice */
  function choose(choice) {
    async function job() {
      const before = await send("opening", undefined, "GET");
      const reply = await send("access", choice);
      if (reply.reopens) await rejoin(before, choice.supervisor_pin?.replaceAll(" ", "") ?? "");
      now.guide = await send("guide", undefined, "GET");
      discard();
      fill(
        noted,
        choice.croupier_pin &&
          h("p", t("The croupier's PIN is now {pin}. Write it down.", { pin: choice.croupier_pin })),
        choice.supervisor_pin &&
          h("p", t("The supervisor's PIN is now {pin}. Write it down.", { pin: choice.supervisor_pin })),
      );
      return reply;
    }
    const ways = [() => button(t("Make up two PINs for me"), () => attempt(makeUp))];
    return attempt(() => whileChangingPins(job), ways);
  }

  async function makeUp() {
    const digits = crypto.getRandomValues(new Uint32Array(2));
    [croupier.value, supervisor.value] = [...digits].map((each) => String(each % 1e6).padStart(6, "0"));
  }

  const save = () =>
    choose({
      croupier_pin: croupier.value.trim() || undefined,
      supervisor_pin: supervisor.value.trim() || undefined,
      tablets: tablets.checked,
    });

  function draw() {
    const { has_pins, takes_tablets, code, addresses } = now.guide;
    for (const field of [croupier, supervisor]) field.placeholder = has_pins ? t("As it is") : t("4 to 12 digits");
    redraw(picture, [code, takes_tablets], () => {
      if (!code)
        return [
          tablet(),
          takes_tablets &&
            h("p.advice", h("span.bad", t("This computer is on no network. Join it to the table's Wi-Fi."))),
        ];
      const lines = [
        h("p", t("Scan this with a tablet on the same Wi-Fi, and give the croupier's PIN.")),
        addresses[0].startsWith("http:") &&
          h("p.dim", t("Anyone on this Wi-Fi could overhear a PIN, so keep its password from the guests.")),
        h("p.dim", t("If this computer asks whether Python may take connections, allow it. Or type one of these:")),
        addresses.map((/** @type {string} */ address) => h("code", address)),
      ];
      return h("figure.invitation", h("img", { src: code, alt: t("QR code of the address") }), h("figcaption", lines));
    });
    const removal = () => choose({ croupier_pin: "", supervisor_pin: "", tablets: false });
    redraw(
      others,
      has_pins,
      () =>
        has_pins &&
        isHere &&
        h("details", h("summary", t("Other")), button(t("Remove the PINs, and shut tablets out"), removal)),
    );
  }

  addEventListener("hashchange", () => fill(noted));
  discard();
  const body = [
    h("p", t("The croupier's PIN opens the console. The supervisor's also opens review and this guide.")),
    form(
      () => isUnsaved() && save(),
      h("div.fields", h("label", t("Croupier's PIN"), croupier), h("label", t("Supervisor's PIN"), supervisor)),
      h("label.tick", { hidden: !isHere }, tablets, t("Let tablets and phones on this Wi-Fi come in, with a PIN")),
      h("button", t("Save")),
    ),
    noted,
    others,
  ];
  const isUnsaved = () =>
    (croupier.value + supervisor.value).trim() !== "" || tablets.checked !== now.guide.takes_tablets;
  const title = t("Who may use the table, and from where?");
  return {
    id: "tablet",
    name: t("Tablet"),
    title,
    picture,
    body,
    draw,
    // The step then stays on show, with the PINs to write down and the code to scan.
    save: () => save().then(() => false),
    discard,
    isUnsaved,
    isDone: () => now.guide.has_pins,
  };
}
