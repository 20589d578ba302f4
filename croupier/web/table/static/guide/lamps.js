// The step for the lamps: a board on USB or wireless palettes, and lighting each in turn.

import { fill, h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, form, NAMES, redraw } from "../kit.js";
import { boardProblem } from "../troubles.js";
import { lamps } from "./drawings.js";
import { attempt } from "./notice.js";
import { now, refresh, send } from "./table.js";
import { WAYS } from "./ways.js";

const LAMPS = { player: NAMES.player, third: t("Third palette"), banker: NAMES.banker, cognette: NAMES.cognette };
/** As long as the table keeps a lamp lit that is tried. */
const LIT_MS = 3000;

/** @returns {string[]} */
const ports = () => now.guide.ports;

/**
 * The one lamp that a wireless palette shows. Undefined for a port that may show several.
 * @param {string} port
 */
const lampAt = (port) =>
  /** @type {(keyof typeof LAMPS)[]} */ (Object.keys(LAMPS)).find((lamp) => port.endsWith(`/${lamp}`));

/**
 * @param {string} port
 * @returns {{id: string, status: string, detail: string}[]}
 */
const boardsAt = (port) =>
  now.health.lights.boards.filter(
    (/** @type {{id: string}} */ { id }) => id === port || (port === "auto" && !ports().includes(id)),
  );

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

  /** @param {string} gone */
  function remove(gone) {
    return attempt(() => choose(ports().filter((each) => each !== gone)));
  }

  /** @param {string[]} chosen */
  async function choose(chosen) {
    const reply = await send("lights", { ports: chosen });
    await refresh(["guide", "health"]);
    offerAFreeLamp();
    return { ...reply, trouble: null };
  }

  /**
   * Tells how this one went, whatever is amiss with the others.
   * @param {string} typed
   * @param {HTMLInputElement} [typedIn]
   */
  function add(typed, typedIn) {
    let added = typed;
    async function job() {
      const before = ports();
      const reply = await choose([...before, typed]);
      added = ports().find((each) => !before.includes(each)) ?? added;
      if (typedIn) typedIn.value = "";
      const down = boardsAt(added).find(({ status }) => status !== "connected");
      return { ...reply, trouble: down ? boardProblem(down) : null };
    }
    const undo = () => button(t("Undo my changes"), () => attempt(async () => discard()));
    const drop = () => button(t("Remove"), () => remove(added));
    return attempt(job, [undo], [(again) => button(t("Try again"), again), drop]);
  }

  function offerAFreeLamp() {
    shows.value = Object.keys(LAMPS).find((lamp) => ports().every((each) => lampAt(each) !== lamp)) ?? "";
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
    const [works, lamp] = [boardsAt(each).some(({ status }) => status === "connected"), lampAt(each)];
    const name = each === "auto" ? t("Board on USB") : lamp ? `${LAMPS[lamp]} · ${each.split("/")[2]}` : each;
    const state = h(works ? "span.pill.good" : "span.pill.bad", works ? t("connected") : t("not connected"));
    return h(
      "div.item",
      h("p", name, " ", state),
      button(t("Remove"), () => remove(each), { ariaLabel: t("Remove {port}", { port: name }) }),
    );
  }

  function draw() {
    const tries = Object.entries(LAMPS)
      .filter(([lamp]) => ports().some((each) => (lampAt(each) ?? lamp) === lamp))
      .map(([lamp, name]) => button(t("Light: {lamp}", { lamp: name }), () => light(lamp)));
    redraw(boards, [ports(), now.health.lights.boards], () => [
      ports().map(board),
      tries.length > 0 && h("div.tiles", tries),
    ]);
  }

  function discard() {
    [address.value, port.value] = ["", ""];
  }

  offerAFreeLamp();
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
