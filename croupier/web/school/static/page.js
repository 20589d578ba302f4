// What every screen of the school uses: small builders, and the switch from one screen to the next.

import { pause } from "/common/client.js";
import { $, fill, h, svg } from "/common/elements.js";
import { language, languageSwitch, locale, say, t } from "/common/words.js";
import { TITLES, game, games, isPunto, switchTo } from "./game.js";

export { fill, h, language, pause, say, svg, t };

export const notice = (text = "") => ($("#notice").textContent = text);

/** A handler that shows a refusal, and ignores a second press while the first is on its way. */
export function guarded(job) {
  let busy = false;
  return async (event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    notice();
    try {
      await job(event);
    } catch (error) {
      if (error.name !== "AbortError") notice(error.message);
    }
    busy = false;
  };
}

export const button = (label, job, kind = "") => h(`button.${kind}`, { type: "button", onclick: guarded(job) }, label);
export const link = (label, hash, kind = "") => h(`a.button.${kind}`, { href: `#${hash}` }, label);
export const panel = (title, ...children) => h("section.panel", title && h("h2", title), ...children);
export const field = (label, name, properties) => h("label", label, h("input", { name, ...properties }));
export const form = (job, ...children) => h("form", { onsubmit: guarded((event) => job(Object.fromEntries(new FormData(event.target)))) }, ...children);

export const options = (list, pick, kind) => h(`div.options.${kind}`, list.map(({ value, label, heading }) =>
  [heading && h("h3", say(heading)), Object.assign(button(say(label), () => pick(value)), { value })]));

/** The finger that brought these controls is still on the glass, and may tap again. So for a moment they take no tap. */
export async function afterTheTap(controls) {
  controls.inert = true;
  await pause(400);
  controls.inert = false;
}

export function choice(label, name, options, chosen, onchange = null) {
  const items = options.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, text));
  return h("label", label, h("select", { name, onchange }, items));
}

export const grid = (heads, rows) =>
  h("div.scroll", h("table.list", h("thead", h("tr", heads.map((head) => h("th", head)))), h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", cell)))))));

const number = (value, digits) => value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const percent = (value, digits = 0) => (value === null ? "–" : t("{number}%", { number: number(value, digits) }));
export const seconds = (ms) => (ms === null ? "–" : `${number(ms / 1000, 1)}\u00a0s`);
export const day = (time) => new Date(time).toLocaleDateString(locale, { dateStyle: "medium" });
export const date = (time) => new Date(time).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });

export const NAMES = {
  player: t("Player"), banker: t("Banker"), tie: t("Tie"),
  draw: t("Call the draw"), spot: t("Spot the misdeal"),
  bank: isPunto ? t("Take and pay") : t("Run the bank"), table: t("At the real table"), exam: t("Exam"), audition: t("Audition"),
};
export const DUTIES = { draw: t("Draws"), stand: t("Stands"), choose: t("May choose"), natural: t("Natural") };
export const PACES = [[2200, t("Slow")], [1400, t("Table pace")], [800, t("Brisk")]];
export const INDICES = [["en", "A J Q K"], ["fr", "1 V D R"], ["none", t("No indices")]];

/** Runs the screen that the address names. `screen.show` and `screen.wait` end a screen that has been left. */
export function route(screens, onError) {
  let leaving;
  async function enter() {
    leaving?.abort();
    const { signal } = (leaving = new AbortController());
    const screen = {
      signal,
      show(...children) {
        signal.throwIfAborted();
        fill($("main"), children);
      },
      wait: (ms) => pause(ms).then(() => signal.throwIfAborted()),
    };
    const [name, ...rest] = location.hash.slice(1).split("/");
    notice();
    scrollTo(0, 0);
    try {
      await (Object.hasOwn(screens, name) ? screens[name] : screens[""])(screen, ...rest);
    } catch (error) {
      if (signal.aborted) return;
      if (error.status === 401) return onError(screen, enter);
      screen.show(panel(null, h("p", error.message), button(t("Back"), () => (location.hash ? (location.hash = "") : enter()))));
    }
  }
  document.title = t("Dealer school");
  $("#crest").append(h("span", TITLES[game]), h("small", document.title));
  const other = games.find((it) => it !== game);
  if (other) $("#language").before(h("button.quiet", { id: "game", onclick: () => switchTo(other, "") }, `⇄ ${TITLES[other]}`));
  Object.assign($("#language"), languageSwitch());
  addEventListener("hashchange", enter);
  enter();
  return enter;
}
