// The presses of a coup, as the table offers them.

/** @import { Enter, Offer, View } from "./view.js" */

import { confirmed } from "./actions.js";
import { holding } from "./hold.js";
import { button, h, redraw, t } from "./kit.js";
import { drawOffer } from "./offered.js";

/** @type {Record<string, string>} Each press's key, by its name. */
const LETTERS = { carte: "c", non: "n", "show:B": "b", "show:P": "p", show: "p", end: "e" };

/**
 * @param {string} name
 * @param {Enter} enter
 */
function press(name, enter) {
  let [mustHold, wasHeld, label] = [false, false, ""];
  const element = button("", tapped);
  const hold = holding(element, make);
  element.addEventListener("pointerdown", () => {
    wasHeld = mustHold;
    if (mustHold) hold.begin();
  });

  /** If his earlier entries have given the button another meaning, he has not seen it, and the press goes as it is. */
  function make() {
    const seen = label;
    return enter(
      ({ offers }) => offers.presses.find((now) => now.name === name && now.label === seen)?.entries ?? name,
    );
  }

  /** @param {MouseEvent} event */
  async function tapped(event) {
    const isByPointer = event.detail > 0;
    if (!mustHold && !(isByPointer && wasHeld)) return make();
    // Enter and a screen reader cannot hold a button, so they are asked instead.
    const words = t("This turns up the Player's cards. Has he shown them?");
    if (!isByPointer && (await confirmed([words, label]))) return make();
  }

  /**
   * @param {Offer} offer
   * @param {boolean} isBlind
   */
  function show(offer, isBlind) {
    mustHold = offer.hold === "now" || (isBlind && offer.hold === "if_blind");
    label = mustHold && offer.hold !== "now" ? t("Abattage") : offer.label;
    if (!mustHold) hold.cancel();
    const now = { ...offer, label, allowed: offer.allowed || isBlind, due: offer.due && !mustHold };
    drawOffer(element, { ...now, hold: mustHold ? "now" : null }, LETTERS[name]);
  }

  return { element, show, keyed: () => (mustHold ? hold.begin() : make()) };
}

/** @param {Enter} enter */
export function presses(enter) {
  const all = Object.fromEntries(Object.keys(LETTERS).map((name) => [name, press(name, enter)]));
  const element = h("div.presses");
  /** @type {string[]} Those that this game has. */
  let names = [];

  /**
   * @param {View} view
   * @param {boolean} isBlind A cordless sabot may have cards that the view lacks, so any press may be due.
   */
  function show({ offers }, isBlind) {
    names = offers.presses.map(({ name }) => name);
    redraw(element, names, () => names.map((name) => all[name].element));
    for (const offer of offers.presses) all[offer.name].show(offer, isBlind);
  }

  /** @param {string} letter */
  const keyed = (letter) => () => all[names.find((name) => LETTERS[name] === letter) ?? ""]?.keyed();
  return { element, show, keys: Object.values(LETTERS).map((letter) => [letter, keyed(letter)]) };
}
