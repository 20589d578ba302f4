// The dialog with everything that can be done for a seat. The usual things need no dialog, and are in betting.js.

/** @import { Enter, View } from "./view.js" */

import { asked } from "./actions.js";
import { keyName } from "./digits.js";
import { keypad } from "./keypad.js";
import { button, fill, form, h, money, redraw, seat, t } from "./kit.js";
import { offered } from "./offered.js";
import { seatWords } from "./seats.js";

/**
 * Gives how to draw it.
 * @param {{ body: HTMLElement, enter: Enter, seat?: number }} parts
 */
export function bets({ body, enter, seat: first }) {
  /** @type {View} */
  let view;
  /** @type {number | null} */
  let chosen = first ?? null;
  let isMoving = false;

  /** @param {string} kind */
  function enterSum(kind) {
    const amount = keys.amount();
    if (!amount) return;
    // It is cleared at once, so that a second press on a slow link has nothing to send.
    keys.clear();
    enter(`${kind}:${chosen === null || kind === "tip" ? "" : `${chosen}=`}${amount}`);
  }

  /** @param {number} number */
  async function choose(number) {
    const [from, wasMoving] = [chosen, isMoving];
    if (!wasMoving) chosen = chosen === number ? null : number;
    isMoving = false;
    draw(view);
    keys.focus();
    // The choice follows the guest, and so only once the table has taken his move.
    if (wasMoving && number !== from && (await enter(`move:${from}=${number}`)) && chosen === from) {
      chosen = number;
      draw(view);
    }
  }

  async function name() {
    const number = Number(chosen);
    const field = { name: "by", value: view.offers.seats[number].guest ?? "", maxLength: 100, autocomplete: "off" };
    const given = await asked(seat(number), (answer) => [
      form(answer, h("label", t("The guest's name"), h("input", field)), h("button.lit", t("OK"))),
    ]);
    if (given) enter(`guest:${number}`, given);
  }

  function move() {
    isMoving = !isMoving;
    draw(view);
  }

  const keys = keypad(
    () => draw(view),
    () => enterSum(view.offers.amount),
  );
  const [seats, summary] = [h("div.seats"), h("p.summary", { role: "status" })];
  const withSum = Object.entries({ bet: t("Bet"), bid: t("Bid"), tip: t("Tip"), bank: t("New bank") }).map(
    ([kind, label]) => button(label, () => enterSum(kind), { value: kind }),
  );
  const [moves, names] = [button(t("Moves to…"), move), button(t("Name…"), name)];
  const garage = offered("garage", enter);
  const withSeat = [
    [t("Banco"), "banco:_"],
    [t("Avec la table"), "avec:_"],
    [t("Withdraw"), "bet:_=0"],
    [t("Leaves the table"), "leave:_"],
  ].map(([label, entry]) => button(label, () => enter(entry.replace("_", String(chosen)))));

  /** @param {View} now */
  function draw(now) {
    view = now;
    const guests = [...view.offers.seats.slice(1), ...view.offers.seats.slice(0, 1)];
    redraw(seats, guests.length, () =>
      guests.map(({ number }) => button("", () => choose(number), { ariaLabel: seat(number) })),
    );
    for (const [at, guest] of guests.entries()) {
      seats.children[at].ariaPressed = String(guest.number === chosen);
      seats.children[at].toggleAttribute("disabled", isMoving && !guest.number);
      redraw(seats.children[at], guest, () => seatWords(guest));
    }
    for (const each of withSum) {
      each.toggleAttribute("disabled", !keys.amount());
      each.classList.toggle("lit", each.getAttribute("value") === view.offers.amount);
    }
    for (const each of withSeat) each.toggleAttribute("disabled", chosen === null);
    Object.assign(moves, { disabled: !chosen, ariaPressed: isMoving });
    names.toggleAttribute("disabled", !chosen);
    garage.show(view);
    const { amount, suite, covered, remarks, stakes_are_open: areOpen } = view.bank;
    const sums = { bank: money(amount ?? suite), covered: money(areOpen ? covered : "0.00") };
    summary.textContent = isMoving
      ? t("Touch his new seat. He keeps the sabot, his bet and his right to suivi.")
      : [t("Bank {bank}, covered {covered}.", sums), ...remarks].join(" ");
  }

  const [bet, bid, tip, bank] = withSum;
  fill(
    body,
    summary,
    seats,
    h("div.beside", keys.element, h("div.tiles", bet, bid, withSeat, moves, names, garage.element, tip, bank)),
  );
  body.addEventListener("keydown", (event) => /^[\d.,]$/.test(keyName(event)) && keys.focus());
  keys.focus();
  return draw;
}
