// Signing in, under one's own name.

import { fill, h } from "/common/elements.js";
import { recall, remember } from "/common/storage.js";
import { languageSwitch, t } from "/common/words.js";
import { api, field, form } from "./kit.js";

const NAME = "supervisor-name";

/** @param {Record<string, string>} given */
export async function signIn({ name, pin }) {
  await api("session", { method: "POST", body: { name, pin } });
  remember(NAME, name);
  location.reload();
}

/** @param {import("./kit.js").Session} session */
export function open(session) {
  const fields = [
    field(t("Your name"), "name", { defaultValue: recall(NAME) ?? "", maxLength: 60, autocomplete: "username" }),
    field(t("Your PIN"), "pin", { type: "password", inputMode: "numeric", maxLength: 40 }),
    h("button.lit", t("Sign in")),
  ];
  const notYet = h("p", t("This pit has no supervisor yet. Add the first at the pit's own machine."));
  const other = h("button", { type: "button", ...languageSwitch() });
  fill(document.body, h("main.gate", h("h1.crest", t("Pit")), session.is_new ? notYet : form(signIn, fields), other));
  document.querySelector("input")?.focus();
}
