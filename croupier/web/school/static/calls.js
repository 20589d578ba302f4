// The croupier's calls in an audition. They are the same at every moment, so that they prompt nothing.

import { isPunto } from "./game.js";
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
  made.firstElementChild?.classList.add("standing");
  if (isPunto) made.firstChild?.remove();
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

  /** @type {(whose: string, howMuch: string, kind: string) => void} */
  const askSeatAndSum = (whose, howMuch, kind) =>
    askSeat(whose, (seat) =>
      open(
        typedAmount(howMuch, (size) => act(kind, `${seat}=${size}`)),
        kind === "pay" && h("p.dim", say(view.commission)),
      ),
    );
  const callThePoints = () =>
    askTotal(NAMES.player, (player) => askTotal(NAMES.banker, (banker) => act("points", `${player}-${banker}`)));
  /**
   * @param {string} label
   * @param {string} value The act, then its value if it needs no form.
   * @param {() => void} [job]
   */
  function call(label, value, job) {
    const [kind, given] = value.split(" ");
    return Object.assign(button(label, job ?? (() => act(kind, given))), { value });
  }
  const [close, natural, player, draws, stands, points] = [
    call(t("No more bets"), "close"),
    call(t("Natural"), "draw natural"),
    call(t("Card for the Player"), "draw player"),
    call(t("Banker draws"), "draw draw"),
    call(t("Banker stands"), "draw stand"),
    call(t("Call the points"), "points", callThePoints),
  ];
  const inPuntoBanco = () => [
    [close, player, call(t("Player stands"), "draw player_stands")],
    [natural, draws, stands, points],
    call(t("Take a bet"), "take", () => askSeat(t("Whose bet do you take?"), giving("take"))),
    call(t("Pay a bet"), "pay", () => askSeatAndSum(t("Whom do you pay?"), t("Winnings, without the stake"), "pay")),
  ];
  const inCheminDeFer = () => [
    call(t("Announce the bank"), "bank", () => open(typedAmount(t("The bank"), giving("bank")))),
    call(t("Who has the hand"), "hand", () => askSeat(t("Who plays the Player's hand?"), giving("hand"))),
    call(t("Cut a bet"), "limit", () => askSeatAndSum(t("Whose bet is cut?"), t("How much of it plays"), "limit")),
    [close, natural, player, draws, stands, call(t("Banker chooses"), "draw choose"), points],
    call(t("Cognette"), "cognette", () =>
      open(h("p.dim", say(view.commission)), plaquePicker(view.plaques, giving("cognette"))),
    ),
    call(t("Pass the sabot"), "sabot", () => askSeat(t("Who is offered the sabot next?"), giving("sabot"))),
  ];
  const calls = h("div.calls", isPunto ? inPuntoBanco() : inCheminDeFer());
  function reset() {
    fill(node, calls);
  }
  reset();
  return { node, reset };
}
