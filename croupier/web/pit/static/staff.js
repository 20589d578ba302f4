// The supervisors, each with his own name and PIN.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { signIn } from "./gate.js";
import { api, attempt, button, confirmed, dialog, field, form, refusalLine } from "./kit.js";

/** @typedef {import("./kit.js").Session} Session */

/**
 * @param {Record<string, string>} given
 * @param {string} method POST adds him, and PUT gives him a new PIN.
 */
async function put({ name, pin, again, is_manager }, method = "POST") {
  if (pin !== again) throw new Error(t("The two PINs differ. Type both again."));
  await api("supervisors", { method, body: { name, pin, is_manager: Boolean(is_manager) } });
}

function pinFields() {
  const secret = { type: "password", inputMode: "numeric", maxLength: 40, autocomplete: "new-password" };
  return h(
    "div.row",
    field(t("PIN, of 4 to 12 digits"), "pin", secret),
    field(t("The same PIN again"), "again", secret),
  );
}

const firstForm = () =>
  form(
    (given) => put(given).then(() => signIn(given)),
    h("p", t("Alerts are taken and coups are ruled under a name. The first supervisor also manages the pit.")),
    field(t("Your name"), "name", { maxLength: 60 }),
    pinFields(),
    h("button.lit", t("Add me, and sign in")),
  );

/**
 * Whether nobody is signed in. The first supervisor is then asked for.
 * @param {Session} session
 */
export function needsName(session) {
  if (!session.supervisor) fill(dialog(t("The first supervisor")).body, firstForm());
  return !session.supervisor;
}

/** @param {boolean} defaultChecked */
const managerBox = (defaultChecked) =>
  h(
    "label.check",
    h("input", { type: "checkbox", name: "is_manager", defaultChecked }),
    t("Manages tables and supervisors"),
  );

/** @param {Session} session */
export function staffScreen(session) {
  const [list, refusal] = [h("ul.people"), refusalLine()];
  const heading = h("h2", t("Supervisors"));
  if (session.is_new) return { element: h("section.stack.narrow", heading, h("div.plaque", firstForm())) };

  /** @param {import("./kit.js").Supervisor} member */
  function change({ name, is_manager }) {
    const { box, body } = dialog(name);
    async function save(/** @type {Record<string, string>} */ given) {
      await put({ ...given, name }, "PUT");
      box.close();
      await (name === session.supervisor?.name ? signIn({ name, pin: given.pin }) : load());
    }
    fill(body, form(save, pinFields(), managerBox(is_manager), h("button.lit", t("OK"))));
  }

  /** @param {import("./kit.js").Supervisor} member */
  function remove({ name }) {
    const warning = t("{name} is signed out, and can no longer sign in.", { name });
    confirmed(t("Remove"), warning, () => api("supervisors", { method: "DELETE", query: { name } }).then(load));
  }

  async function load() {
    /** @type {import("./kit.js").Supervisor[]} */
    const staff = await api("supervisors");
    const rows = staff.map((each) => [
      h("div", h("b", each.name), each.is_manager && h("small", t("Manager"))),
      button(t("New PIN"), () => change(each)),
      button(t("Remove"), () => remove(each)),
    ]);
    fill(
      list,
      rows.map((row) => h("li", row)),
    );
  }

  const adding = form(
    (given) => put(given).then(load),
    field(t("Name"), "name", { maxLength: 60 }),
    pinFields(),
    managerBox(false),
    h("button.lit", t("Add the supervisor")),
  );
  const element = h("section.stack.narrow", heading, h("div.plaque", adding), refusal, list);
  return { element, enter: () => attempt(refusal, load) };
}
