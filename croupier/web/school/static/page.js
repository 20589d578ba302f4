// What every screen uses: the language, small builders, and the switch from one screen to the next.

import { $, element } from "/static/dom.js";

export const language = localStorage.getItem("language") ?? (navigator.language.startsWith("fr") ? "fr" : "en");
export const t = (en, fr) => (language === "fr" ? fr.replace(/ ([:;?!»%])/g, "\u00a0$1").replace("« ", "«\u00a0") : en);
export const say = (text) => (text ? t(text.en, text.fr) : "");

/** `h("p.lead", …)`: an element with classes. Strings become text nodes, and false or null is left out. */
export function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const properties = children[0]?.constructor === Object ? children.shift() : {};
  const shown = children.flat(Infinity).filter((child) => child || child === 0);
  return element(tag, { className: classes.join(" "), ...properties }, ...shown);
}

export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat(Infinity));
  return made;
}

export const notice = (text = "") => ($("#notice").textContent = text);
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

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

export function choice(label, name, options, chosen, onchange = null) {
  const items = options.map(([value, text]) => h("option", { value, selected: String(value) === String(chosen) }, text));
  return h("label", label, h("select", { name, onchange }, items));
}

export const grid = (heads, rows) =>
  h("div.scroll", h("table.list", h("thead", h("tr", heads.map((head) => h("th", head)))), h("tbody", rows.map((row) => h("tr", row.map((cell) => h("td", cell)))))));

const number = (value, digits) => value.toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: digits });
export const percent = (value, digits = 0) => (value === null ? "–" : t(`${number(value, digits)}%`, `${number(value, digits)} %`));
export const seconds = (ms) => (ms === null ? "–" : `${number(ms / 1000, 1)}\u00a0s`);
export const date = (time) => new Date(time).toLocaleString(t("en-GB", "fr"), { dateStyle: "medium", timeStyle: "short" });

export const NAMES = {
  player: t("Player", "Ponte"), banker: t("Banker", "Banque"), tie: t("Tie", "Égalité"),
  draw: t("Call the draw", "Annoncer le tirage"), spot: t("Spot the misdeal", "Repérer la maldonne"),
  bank: t("Run the bank", "Tenir la banque"), table: t("At the real table", "À la vraie table"), exam: t("Exam", "Examen"),
};
export const DUTIES = { draw: t("Draws", "Tire"), stand: t("Stands", "Reste"), choose: t("May choose", "A le choix"), natural: t("Natural", "Abattage") };
export const PACES = [[2200, t("Slow", "Lent")], [1400, t("Table pace", "Normal")], [800, t("Brisk", "Rapide")]];
export const INDICES = [["en", "A J Q K"], ["fr", "1 V D R"], ["none", t("No indices", "Sans index")]];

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
        $("main").replaceChildren(...h("div", ...children).childNodes);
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
      screen.show(panel(null, h("p", error.message), button(t("Back", "Retour"), () => (location.hash ? (location.hash = "") : enter()))));
    }
  }
  document.documentElement.lang = language;
  document.title = t("Dealer school", "École des croupiers");
  $("#crest").append(h("span", "Chemin de Fer"), h("small", document.title));
  Object.assign($("#language"), { textContent: t("Français", "English"), lang: t("fr", "en") }).onclick = () => {
    localStorage.setItem("language", t("fr", "en"));
    location.reload();
  };
  addEventListener("hashchange", enter);
  enter();
  return enter;
}
