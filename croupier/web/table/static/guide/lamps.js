// The step for the lamps: a board on USB or wireless palettes, and lighting each in turn.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, form, NAMES, redraw } from "../kit.js";
import { lamps } from "./drawings.js";
import { attempt } from "./notice.js";
import { now, send } from "./table.js";
import { WAYS } from "./ways.js";

const LAMPS = { player: NAMES.player, third: t("Third palette"), banker: NAMES.banker, cognette: NAMES.cognette };
/** As long as the table keeps a lamp lit that is tried. */
const LIT_MS = 3000;

/** @returns {import("../setup.js").Step} */
export function lampsStep() {
  const [picture, boards] = [h("div", lamps()), h("div.how")];
  const field = (/** @type {string} */ placeholder) =>
    /** @type {HTMLInputElement} */ (
      h("input", { required: true, autocomplete: "off", spellcheck: false, placeholder })
    );
  const [address, port] = [field("192.168.1.50"), field("COM3")];
  const options = Object.entries({ ...LAMPS, "": t("All four") }).map(([value, name]) => h("option", { value }, name));
  const shows = /** @type {HTMLSelectElement} */ (h("select", options));
  let dimming = 0;

  const remove = (/** @type {string} */ gone) =>
    attempt(() => send("lights", { ports: now.guide.ports.filter((/** @type {string} */ each) => each !== gone) }));

  /**
   * @param {string} added
   * @param {HTMLInputElement} [typedIn]
   */
  function add(added, typedIn) {
    async function job() {
      const reply = await send("lights", { ports: [...now.guide.ports, added] });
      if (typedIn) typedIn.value = "";
      return reply;
    }
    const undo = () => button(t("Undo my changes"), () => attempt(async () => discard()));
    const drop = () => button(t("Remove"), () => remove(now.guide.ports.at(-1)));
    return attempt(job, [undo], [(again) => button(t("Try again"), again), drop]);
  }

  /** An address is often copied whole from the controller's own page. */
  function addPalette() {
    const [host] = address.value
      .trim()
      .replace(/^\w+:\/\//, "")
      .split(/[/#?]/);
    return add(`wled://${host}${shows.value && `/${shows.value}`}`, address);
  }

  /** @param {string} lamp */
  function light(lamp) {
    async function job() {
      await send(`lamps/${lamp}`);
      fill(picture, lamps(lamp));
      clearTimeout(dimming);
      dimming = setTimeout(() => fill(picture, lamps()), LIT_MS);
    }
    attempt(job, [WAYS.clearCloth]);
  }

  /** @param {string} each */
  function board(each) {
    const found = now.health.lights.boards.filter((/** @type {any} */ { id }) => id === each || each === "auto");
    const works = found.some(
      (/** @type {any} */ { id, status }) => status === "connected" && (id === each || !id.includes("://")),
    );
    const [host, lamp] = each.replace("wled://", "").split(/\/(?=\w+$)/);
    const name =
      each === "auto" ? t("Board on USB") : lamp in LAMPS ? `${LAMPS[/** @type {"player"} */ (lamp)]} · ${host}` : each;
    const state = h(works ? "span.pill.good" : "span.pill.bad", works ? t("connected") : t("not connected"));
    return h(
      "div.item",
      h("p", name, " ", state),
      button(t("Remove"), () => remove(each), { ariaLabel: t("Remove {port}", { port: name }) }),
    );
  }

  function draw() {
    const tries = Object.entries(LAMPS).map(([lamp, name]) =>
      button(t("Light: {lamp}", { lamp: name }), () => light(lamp)),
    );
    const { ports } = now.guide;
    redraw(boards, [ports, now.health.lights.boards], () => [
      ports.map(board),
      ports.length > 0 && h("div.tiles", tries),
    ]);
  }

  function discard() {
    [address.value, port.value] = ["", ""];
  }

  const addPort = () => add(port.value, port);
  const body = [
    h("p", t("They are optional: the console draws the same lamps.")),
    boards,
    form(
      addPalette,
      h("label", t("A wireless palette's address, from the WLED app"), address),
      h("label", t("It shows"), shows),
      h("button", t("Add")),
    ),
    button(t("Find a board on USB"), () => add("auto")),
    h(
      "details",
      h("summary", t("Other")),
      form(addPort, h("label", t("Serial port or address"), port), h("button", t("Use"))),
    ),
  ];
  return {
    id: "lamps",
    name: t("Lamps"),
    title: t("Do you have lamps?"),
    picture,
    body,
    draw,
    discard,
    isDone: () => now.health.lights.boards.length > 0 && now.health.lights.ok,
    isUnsaved: () => (address.value + port.value).trim() !== "",
    save: async () => (!address.value.trim() || (await addPalette())) && (!port.value.trim() || addPort()),
  };
}
