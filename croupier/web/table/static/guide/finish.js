// The last step: open or discreet play, what is still amiss, and the way to the console.

import { h } from "/common/elements.js";
import { t } from "/common/words.js";
import { button, card, NAMES, redraw } from "../kit.js";
import { api } from "../link.js";
import { backups } from "./backups.js";
import { attempt, goTo, tell } from "./notice.js";
import { reporter } from "./report.js";
import { camera, now, pause, send } from "./table.js";
import { WAYS } from "./ways.js";

/** @typedef {import("../setup.js").Step} Step */

const PLAYS = {
  discreet: t("Face-down cards stay secret. Use it wherever guests play for money."),
  open: t("Every card is public as it comes, and the cameras' pictures are shown."),
};

/** Each is a step, and what is worth saying of it before play. None of them stops the table. */
function remarks() {
  const { cameras, lights } = now.health;
  const isDown = (/** @type {string} */ view) => camera(view) && camera(view).state !== "live";
  return [
    !cameras.length && ["camera", t("There is no camera, so cards are entered by hand.")],
    isDown("overhead") && ["camera", t("The camera above the table gives no good picture.")],
    isDown("sabot") && ["sabot", t("The sabot's camera gives no good picture.")],
    camera("overhead") &&
      !now.guide.has_zones && ["zones", t("No zones are drawn, so the left half of the picture is the Player's.")],
    lights.boards.length > 0 && !lights.ok && ["lamps", t("A lamp is not connected.")],
    !Object.values(now.guide.passed).every(Boolean) && ["trial", t("A camera has not passed the trial.")],
    !now.guide.has_pins && ["tablet", t("There are no PINs, so anyone at this computer may open sealed cards.")],
  ].filter(Boolean);
}

/**
 * @param {Step[]} steps Those before it.
 * @returns {Step}
 */
export function finishStep(steps) {
  const [picture, plays, left, ending] = [h("div.pack"), h("div.cases"), h("div.how"), h("div.row")];
  const play = () => (now.guide.open ? "open" : "discreet");
  const copies = backups();
  const unsaved = () => [...steps, copies].filter((step) => step.isUnsaved?.());
  const saveAgain = (/** @type {boolean} */ drop_bad_lines) => attempt(() => send("file", { drop_bad_lines }));

  /** @param {"open" | "discreet"} chosen */
  const choose = (chosen) =>
    attempt(
      () => send("play", { play: chosen }),
      [
        (again) => chosen === "open" && WAYS.endShoe(again),
        () => chosen === "discreet" && goTo("camera", t("Choose a camera")),
      ],
    );

  async function leave() {
    await pause(false);
    if (now.guide.shoe_is_over) await api("entries", { method: "POST", body: { entry: "shoe" } });
    location.assign("/");
  }

  async function finish() {
    const [first] = unsaved();
    if (first)
      return tell(t("Not finished: “{step}” has something that is not saved.", { step: first.name }), waysOutOf(first));
    // This marks the table as set up. The kind of play stays unchosen, so that a sabot's camera still makes it discreet.
    if (!(await saveAgain(false))) return;
    if (!now.guide.unsaved) return attempt(leave, [() => h("a.button", { href: "/" }, t("Back to the console"))]);
    tell(now.guide.unsaved, [mendButton(), button(t("Play without saving"), () => attempt(leave))]);
  }

  /** @param {Step} step */
  const waysOutOf = (step) => [
    goTo(step.id, t("Go to it")),
    button(t("Discard it"), () => attempt(async () => step.discard?.())),
  ];

  const mendButton = () =>
    now.guide.has_bad_lines
      ? button(t("Drop the lines that are not understood, and save"), () => saveAgain(true))
      : button(t("Save again"), () => saveAgain(false));

  function draw() {
    redraw(picture, play(), () =>
      h(
        "div",
        ["9H", "KS", "4D", "4C"].map((code) => card(play() === "open" ? code : null)),
      ),
    );
    redraw(plays, play(), () =>
      /** @type {("open" | "discreet")[]} */ (Object.keys(PLAYS)).map((each) =>
        button([h("b", NAMES[each]), h("small", PLAYS[each])], () => choose(each), { ariaPressed: each === play() }),
      ),
    );
    redraw(left, [remarks(), unsaved().map(({ id }) => id), now.guide.unsaved], () => [
      now.guide.unsaved && h("div.item.bad", h("p", now.guide.unsaved), mendButton()),
      unsaved().map((step) =>
        h("div.item.bad", h("p", t("“{step}” has something that is not saved.", { step: step.name })), waysOutOf(step)),
      ),
      remarks().map(([step, remark]) => h("div.item", h("p", remark), goTo(step, t("Go to it")))),
    ]);
    const label = now.guide.shoe_is_over ? t("Finish, and begin a new shoe") : t("Finish, and open the console");
    redraw(ending, label, () => button(label, finish, { className: "lit" }));
  }

  const title = t("Should face-down cards stay secret?");
  return {
    id: "finish",
    name: t("Finish"),
    title,
    picture: [picture, left],
    body: [plays, ending, copies.body, reporter(api)],
    draw,
    isDone: () => false,
  };
}
