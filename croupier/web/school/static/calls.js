// The croupier's calls in an audition. They are the same at every moment, so that they prompt nothing.

import { button, field, fill, form, h, NAMES, say, t } from "./page.js";
import { amount, plaque } from "./stakes.js";

/** @typedef {(value: string) => void} Give */

/** @param {string} label */
const asking = (label) => h("h2.ask", label);

/**
 * @param {string[]} labels
 * @param {Give} give Gets the place of the one that was picked.
 */
const keys = (labels, give) =>
  h(
    "div.options.digits",
    labels.map((label, at) =>
      Object.assign(
        button(label, () => give(String(at))),
        { value: at },
      ),
    ),
  );

/**
 * @param {number} seats
 * @param {Give} give
 */
function seatKeys(seats, give) {
  const made = keys([t("Standing"), ...Array.from({ length: seats }, (_, at) => String(at + 1))], give);
  made.classList.add("seats");
  return made;
}

/**
 * @param {string} label
 * @param {Give} give
 */
function typedAmount(label, give) {
  const typing = { inputMode: "decimal", autocomplete: "off", required: true, maxLength: 30 };
  const announce = h("button.primary", t("Announce"));
  return form((/** @type {any} */ typed) => give(typed.amount), h("div.row", field(label, "amount", typing), announce));
}

/**
 * @param {string[]} sizes
 * @param {Give} give
 */
function plaquePicker(sizes, give) {
  let cents = 0;
  const drop = button("", () => give((cents / 100).toFixed(2)), "primary");
  /** @param {number} total */
  function count(total) {
    cents = total;
    drop.textContent = t("Drop {size}", { size: amount(cents / 100) });
  }
  count(0);
  return [
    h(
      "div.options.plaques",
      sizes.map((size) => button(plaque(size), () => count(cents + Math.round(100 * Number(size))), "quiet")),
    ),
    h(
      "div.row",
      button(t("Put them back"), () => count(0)),
      drop,
    ),
  ];
}

/**
 * @param {any} view
 * @param {(kind: string, value?: string) => void} act
 * @returns {{node: HTMLElement, reset: () => void}} `reset` closes whatever a call has opened.
 */
export function callPad(view, act) {
  const node = h("div.pad");
  /** @param {any[]} parts */
  function open(...parts) {
    fill(node, parts, button(t("Back"), reset, "back"));
    node.querySelector("input")?.focus({ preventScroll: true });
  }
  /** @param {string} kind */
  const giving = (kind) => (/** @type {string} */ value) => act(kind, value);
  /** @type {(label: string, give: Give) => void} */
  const askSeat = (label, give) => open(asking(label), seatKeys(view.seats, give));
  /** @type {(label: string, give: Give) => void} */
  const askTotal = (label, give) => open(asking(label), keys([..."0123456789"], give));

  const cutABet = () =>
    askSeat(t("Whose bet is cut?"), (seat) =>
      open(typedAmount(t("How much of it plays"), (size) => act("limit", `${seat}=${size}`))),
    );
  const callThePoints = () =>
    askTotal(NAMES.player, (player) => askTotal(NAMES.banker, (banker) => act("points", `${player}-${banker}`)));
  /** @type {[string, () => void][]} */
  const calls = [
    [t("Announce the bank"), () => open(typedAmount(t("The bank"), giving("bank")))],
    [t("Who has the hand"), () => askSeat(t("Who plays the Player's hand?"), giving("hand"))],
    [t("Cut a bet"), cutABet],
    [t("No more bets"), () => act("close")],
    [t("Natural"), () => act("draw", "natural")],
    [t("Card for the Player"), () => act("draw", "player")],
    [t("Banker draws"), () => act("draw", "draw")],
    [t("Banker stands"), () => act("draw", "stand")],
    [t("Banker chooses"), () => act("draw", "choose")],
    [t("Call the points"), callThePoints],
    [t("Cognette"), () => open(h("p.dim", say(view.commission)), plaquePicker(view.plaques, giving("cognette")))],
    [t("Pass the sabot"), () => askSeat(t("Who is offered the sabot next?"), giving("sabot"))],
  ];
  function reset() {
    fill(
      node,
      h(
        "div.calls",
        calls.map(([label, job]) => button(label, job)),
      ),
    );
  }
  reset();
  return { node, reset };
}
