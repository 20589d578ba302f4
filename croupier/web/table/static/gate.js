// The PIN pad.

import { typeDigits } from "./digits.js";
import { crest, languageButton, signOut } from "./frame.js";
import { button, fill, form, h, t } from "./kit.js";
import { api } from "./link.js";
import { canKeepAPass, keepPass } from "./tab.js";

export function open({ needs, role }) {
  const label = needs === "supervisor" ? t("Supervisor's PIN") : t("Croupier's PIN");
  const pin = h("input", { type: "password", inputMode: "none", autocomplete: "off", maxLength: 12, required: true });
  const refusal = h("p.refusal", { role: "alert" });
  const digit = (number) => button(String(number), () => (pin.value += number));
  async function signIn() {
    try {
      const cookie = needs !== "supervisor" || !canKeepAPass();
      const { id } = await api("session", { method: "POST", body: { pin: pin.value, role: needs, cookie } });
      if (!cookie) keepPass(id);
      location.reload();
    } catch (error) {
      [refusal.textContent, pin.value] = [error.message, ""];
    }
  }
  fill(document.body, h("main", crest(), form(signIn, h("label", label, pin), h("div.digits",
    [1, 2, 3, 4, 5, 6, 7, 8, 9].map(digit),
    button("⌫", () => (pin.value = pin.value.slice(0, -1)), { ariaLabel: t("Erase") }), digit(0), h("button.lit", t("OK")))),
  refusal, h("div.row", languageButton(), role === "croupier" && h("a.button", { href: "/" }, t("Console")),
    role === "display" && button(t("Sign out the display"), () => signOut("display")))));
  typeDigits();
  pin.focus();
}
