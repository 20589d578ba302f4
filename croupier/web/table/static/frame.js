// The bar above the staff's screens, its menu, and dialogs.

import { languageSwitch, title as game } from "/common/words.js";
import { keepButton } from "./clip.js";
import { button, fill, h, t } from "./kit.js";
import { api } from "./link.js";

export const SCREENS = { "/": t("Console"), "/display": t("Table display"), "/closing": t("Séance"), "/review": t("Review"), "/setup": t("Set-up"), "/connections": t("Connections") };
export const VOICES = { piper: "Piper", "espeak-ng": "espeak-ng", browser: t("this browser's") };

export const crest = () => h("h1.crest", game);

export const languageButton = () => button("", null, languageSwitch());

/** `body` is filled by the caller, and `refusal` is for what the table says to it. */
export function dialog(title) {
  const [body, refusal] = [h("div.body"), h("p.refusal", { role: "alert" })];
  const box = h("dialog", { ariaLabel: title, onclose: () => box.remove() },
    h("div.title", h("h2", title), button(t("Close"), () => box.close())), body, refusal);
  document.body.append(box);
  box.showModal();
  return { body, refusal, box };
}

export async function signOut(role) {
  await api("session", { method: "DELETE", query: { role } }).catch(() => {});
  location.assign("/");
}

export async function menu(session) {
  const { body, refusal } = dialog(t("Menu"));
  const about = await api("about").catch((error) => void (refusal.textContent = error.message));
  const health = about && (await api("health").catch(() => null));
  const links = Object.entries(SCREENS).filter(([path]) => path !== "/setup" || about?.has_setup);
  fill(body,
    h("nav.tiles", links.map(([href, label]) => h("a.button", { href, ariaCurrent: href === location.pathname ? "page" : null }, label))),
    health?.cameras.some(({ view }) => view === "overhead") && about.picture_days > 0 && keepButton(null),
    h("div.row", languageButton(), session.has_pins && button(t("Sign out"), () => signOut("croupier"))),
    about && [
      about.problems.length > 0 && h("p", t("Play goes on without these. Show them to whoever set up the table:")),
      about.problems.map((problem) => h("p.refusal", { lang: "en" }, problem)),
      h("p", t("Voice: "), VOICES[about.voice]),
      about.addresses.length
        ? h("figure.invitation", h("img", { src: "/api/qr", alt: t("QR code of the address") }),
          h("figcaption", t("Bring a tablet in:"), about.addresses.map((address) => h("code", address))))
        : about.has_setup && h("a.button", { href: "/setup#tablet" }, t("Bring a tablet in")),
    ]);
}

export function bar(session, ...middle) {
  document.title = `${SCREENS[location.pathname]} · ${game}`;
  const leave = location.pathname !== "/" && button(t("Back to the console"), () => location.assign("/"));
  return h("header.bar", crest(), ...middle, leave, button(t("Menu"), () => menu(session)));
}
