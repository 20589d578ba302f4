// Joining the class, coming back to it with a key, and a trainee's own name.

import { card } from "/common/cards.js";
import { get, keepToken, post, postOnce } from "./api.js";
import { button, field, fill, form, h, language, panel, t } from "./page.js";

/**
 * In two halves, to be read out or copied.
 * @param {string} code
 */
export const spaced = (code) => code.replace(/.{4}/, "$& ");

/**
 * @param {any} screen
 * @param {() => void} enter
 */
export function joining(screen, enter) {
  const given = new URLSearchParams(location.search).get("class");
  const needsCode = !given && !["127.0.0.1", "localhost"].includes(location.hostname);
  const typing = { maxLength: 40, autocapitalize: "characters", autocomplete: "off" };
  const name = field(t("Your name"), "name", { required: true, maxLength: 60, autocomplete: "name" });
  const code = needsCode ? field(t("Class code"), "code", { ...typing, required: true }) : null;
  const key = h("details", h("summary", t("I have been here before")), field(t("Your key"), "key", typing));
  const roster = h("div");
  /** @param {Record<string, string>} typed */
  async function join(typed) {
    try {
      keepToken((await postOnce("class/join", { code: given ?? "", ...typed })).token);
    } catch (/** @type {any} */ error) {
      if (error.status === 409) key.setAttribute("open", "");
      throw error;
    }
    enter();
  }
  /** @param {string} typed The class code. A wrong one is told when he joins. */
  async function offerTheRoster(typed) {
    const names = await get(`class/names?code=${encodeURIComponent(typed)}`).catch(() => []);
    const list = ["", ...names].map((it) => h("option", it));
    /** @param {any} event */
    const onchange = (event) => Object.assign(name.querySelector("input") ?? {}, { value: event.target.value });
    fill(roster, names.length > 0 && h("label", t("Find yourself on the roster"), h("select", { onchange }, list)));
  }
  code?.addEventListener("change", (/** @type {any} */ event) => offerTheRoster(event.target.value));
  screen.show(
    h(
      "div.fan",
      ["QD", "9S"].map((it) => card(it, language)),
    ),
    panel(
      null,
      h("h1", t("Take your place")),
      form(join, code, roster, name, key, h("button.primary", t("Join the class"))),
    ),
    h("p.dim", t("Your name and marks stay on the instructor's computer.")),
  );
  if (!needsCode) offerTheRoster(given ?? "");
}

/**
 * @param {{name: string, key: string}} me
 * @param {() => void} enter
 */
export function ownName({ name, key }, enter) {
  const question = t("Sign out? Your record is kept. To come back to it you need your key, so note it: {key}", {
    key: spaced(key),
  });
  const renaming = form(
    (/** @type {object} */ typed) => post("class/me/name", typed).then(enter),
    h(
      "div.row",
      field(t("Your name"), "name", { value: name, required: true, maxLength: 60 }),
      h("button", t("Change my name")),
    ),
  );
  return h(
    "details.panel",
    h("summary", t("My name, and signing out")),
    h(
      "div.stack",
      renaming,
      h("p", t("Your key"), " ", h("b.key", spaced(key))),
      h("p.dim", t("With your name, it opens your record on another phone. Keep it to yourself.")),
      button(t("Sign out"), () => confirm(question) && post("class/me/sign-out").finally(enter)),
    ),
  );
}
