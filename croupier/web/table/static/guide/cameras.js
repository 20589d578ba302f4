// The steps for the camera above the table, for its zones, and for the sabot's camera.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, form, redraw } from "../kit.js";
import { zones } from "../zones.js";
import { phoneAbove, plinth, twoZones } from "./drawings.js";
import { invitation } from "./invitation.js";
import { attempt, goTo } from "./notice.js";
import { camera, now, send } from "./table.js";
import { viewer } from "./viewer.js";
import { WAYS } from "./ways.js";

/** @typedef {import("../setup.js").Step} Step */
/** @typedef {{id: string, name: string}} Source */

const HALVES = { player: [0, 0, 0.5, 1], banker: [0.5, 0, 1, 1] };

/**
 * The buttons that choose a camera, and under "Other" a field for its address.
 * @param {"sabot" | "overhead"} view
 * @param {() => Source[]} sources
 */
function chooser(view, sources) {
  const other = view === "sabot" ? "overhead" : "sabot";
  const [offered, invited] = [h("div.cases"), h("div")];
  const typed = /** @type {HTMLInputElement} */ (
    h("input", { autocomplete: "off", spellcheck: false, required: true, placeholder: "rtsp://…" })
  );
  const put = (/** @type {string} */ which, /** @type {string} */ source) => send(`sources/${which}`, { source });

  /** @param {string} source */
  function use(source) {
    const isLocked = () => view === "overhead" && !now.guide.open && !now.guide.between_shoes;
    /** @type {import("./notice.js").Way[]} */
    const ways = [
      (again) => isLocked() && WAYS.endShoe(again),
      (again) =>
        camera(other)?.id === source &&
        button(t("Use it here instead"), async () => (await attempt(() => put(other, ""))) && again()),
    ];
    async function job() {
      const reply = await put(view, source);
      typed.value = ""; // It may hold a password.
      // A phone or a sabot cannot work before it has been brought in, which the step goes on to explain.
      return reply.cordless[view]?.id ? { ...reply, trouble: null } : reply;
    }
    return attempt(job, ways, [(again) => button(t("Try again"), again), () => button(t("Remove"), () => use(""))]);
  }

  function draw() {
    const chosen = now.choices.sources[view]?.id ?? "";
    const all = [...sources(), { id: "", name: t("No camera") }];
    if (!all.some(({ id }) => id === chosen)) all.unshift({ id: chosen, name: chosen });
    redraw(offered, [all, chosen], () =>
      all.map(({ id, name }) => button(h("b", name), () => id === chosen || use(id), { ariaPressed: id === chosen })),
    );
    const [cordless, isIn] = [now.choices.cordless[view], camera(view)?.state === "live"];
    const another = () => attempt(() => send(`invitations/${view}`, {}));
    redraw(invited, [cordless, isIn], () => cordless && invitation(view, cordless.id, isIn, another));
  }

  const save = () => use(typed.value);
  const address = form(save, h("label", t("Camera number, path or stream"), typed), h("button", t("Use")));
  return {
    body: [offered, invited, h("details", h("summary", t("Other")), address)],
    draw,
    save,
    isDone: () => camera(view)?.state === "live",
    isUnsaved: () => typed.value.trim() !== "",
    discard: () => Object.assign(typed, { value: "" }),
  };
}

/** @returns {Step} */
export function cameraStep() {
  const { element, look } = viewer("overhead", phoneAbove(), t("The picture looks good. The trial will prove it."));
  const { body, ...choice } = chooser("overhead", () => [{ id: "phone", name: t("My phone") }, ...now.pluggedIn]);
  const about = t(
    "Fix it about a metre above where the two hands lie, and lay a card there face up. With no camera, cards are entered by hand.",
  );
  const title = t("Which camera will watch the table?");
  return { id: "camera", name: t("Camera"), title, picture: element, body: [h("p", about), body], look, ...choice };
}

/** @returns {Step} */
export function sabotStep() {
  const allWell = t("Centre the window, and focus on a card held in it. The trial judges the rest.");
  const { element, look } = viewer("sabot", plinth(), allWell);
  const { body, ...choice } = chooser("sabot", () => [...now.pluggedIn, { id: "cordless", name: t("Cordless sabot") }]);
  const about = t(
    "Most tables have none, and go on to the next step. It reads each card as it leaves, and keeps it secret until it is shown.",
  );
  const title = t("Is there a camera under the sabot?");
  return { id: "sabot", name: t("Sabot"), title, picture: element, body: [h("p", about), body], look, ...choice };
}

/** @returns {Step} */
export function zonesStep() {
  let sending = 0;
  /** @param {object} chosen */
  async function choose(chosen) {
    sending += 1;
    await attempt(() => send("zones", chosen), [() => button(t("Start again from two halves"), () => choose(HALVES))]);
    sending -= 1;
    shown = "";
    draw();
  }
  const hands = zones(choose);
  const { element, look } = viewer("overhead", twoZones(), "", hands);
  const how = h(
    "div.how",
    h("p", t("Lay out two hands face up, where they will lie in play. Dashed zones are then offered round them.")),
    h("p.dim", t("Or drag each zone and its corners: + adds a corner, and a double tap removes one.")),
    hands.controls,
  );
  const none = h(
    "div.how",
    h("p", t("Zones belong to the camera above the table.")),
    goTo("camera", t("Choose a camera")),
  );
  /** What was last drawn. Drawing it again would take a zone from under the finger that drags it. */
  let shown = "";

  function draw() {
    [how.hidden, none.hidden] = [!camera("overhead"), Boolean(camera("overhead"))];
    if (sending || shown === JSON.stringify(now.choices.polygons)) return;
    shown = JSON.stringify(now.choices.polygons);
    hands.show(now.choices.polygons);
  }

  const isNeeded = () => Boolean(camera("overhead"));
  const isDone = () => isNeeded() && now.guide.has_zones;
  const title = t("Where does each hand lie?");
  return { id: "zones", name: t("Zones"), title, picture: element, body: [how, none], draw, look, isDone, isNeeded };
}
