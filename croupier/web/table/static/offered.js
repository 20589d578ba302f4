// A button that the table offers: its words, whether it may be pressed and whether it is due all come with the view.

/** @import { Enter, Offer, View } from "./view.js" */

import { button, h, key, redraw, t } from "./kit.js";

/**
 * @param {HTMLElement} element
 * @param {Offer} offer
 * @param {string} [letter] Its key.
 */
export function drawOffer(element, { name, label, does, allowed, due, hold }, letter) {
  redraw(element, [label, hold], () => [label, hold === "now" && h("small", t("hold")), letter && key(letter)]);
  Object.assign(element, { value: name, title: does === label ? "" : does, disabled: !allowed });
  element.classList.toggle("lit", due);
}

/**
 * One of `offers.buttons`. It is hidden in a game that has no such button.
 * @param {string} place
 * @param {Enter} enter
 * @param {string} [letter] Its key.
 */
export function offered(place, enter, letter) {
  /** @type {Offer | undefined} */
  let shown;

  /**
   * His last entries may still be on their way, so what it enters is taken from the table as they leave it: Sold goes
   * to the last bid. If the button has meanwhile become another, nothing is entered.
   */
  function press() {
    const meant = shown;
    if (!meant) return;
    return enter(({ offers }) => {
      const now = offers.buttons[place];
      return now?.allowed && now.name === meant.name ? now.entries : null;
    });
  }

  const element = button("", press, { id: place, hidden: true });

  /** @param {View} view */
  function show({ offers }) {
    shown = offers.buttons[place];
    element.hidden = !shown;
    if (shown) drawOffer(element, shown, letter);
  }

  return { element, show, keys: letter ? [[letter, press]] : [] };
}
