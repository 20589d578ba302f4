// The dialog with everything that can be done for a seat. The usual things need no dialog, and are in betting.js.

/** @import { Enter, View } from "./view.js" */

import { kindOfSum } from "./betting.js";
import { keypad } from "./keypad.js";
import { button, fill, h, money, redraw, seat, t } from "./kit.js";
import { standingOf } from "./seats.js";
import { stakesAreOpen } from "./view.js";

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
  function choose(number) {
    if (isMoving && number !== chosen) enter(`move:${chosen}=${number}`);
    [chosen, isMoving] = [chosen === number && !isMoving ? null : number, false];
    draw(view);
    keys.focus();
  }

  function move() {
    isMoving = !isMoving;
    draw(view);
  }

  const keys = keypad(
    () => draw(view),
    () => enterSum(kindOfSum(view)),
  );
  const [seats, summary] = [h("div.seats"), h("p.summary", { role: "status" })];
  const withSum = Object.entries({ bet: t("Bet"), bid: t("Bid"), tip: t("Tip"), bank: t("New bank") }).map(
    ([kind, label]) => button(label, () => enterSum(kind), { value: kind }),
  );
  const moves = button(t("Moves to…"), move);
  const withSeat = [
    [t("Banco"), "banco:_"],
    [t("Avec la table"), "avec:_"],
    [t("Withdraw"), "bet:_=0"],
    [t("Leaves the table"), "leave:_"],
  ].map(([label, entry]) => button(label, () => enter(entry.replace("_", String(chosen)))));

  /** @param {View} now */
  function draw(now) {
    view = now;
    const numbers = Array.from({ length: view.seats + 1 }, (_, at) => (at + 1) % (view.seats + 1));
    redraw(seats, view.seats, () => numbers.map((each) => button("", () => choose(each), { ariaLabel: seat(each) })));
    for (const [at, number] of numbers.entries()) {
      seats.children[at].ariaPressed = String(number === chosen);
      fill(seats.children[at], h("b", number || t("Standing")), h("small", standingOf(view, number).text));
    }
    for (const each of withSum) {
      each.toggleAttribute("disabled", !keys.amount());
      each.classList.toggle("lit", each.getAttribute("value") === kindOfSum(view));
    }
    for (const each of withSeat) each.toggleAttribute("disabled", chosen === null);
    Object.assign(moves, { disabled: !chosen, ariaPressed: isMoving });
    const { amount, suite, covered, remarks } = view.bank;
    const sums = { bank: money(amount ?? suite), covered: money(stakesAreOpen(view) ? covered : "0.00") };
    summary.textContent = isMoving
      ? t("Touch his new seat. He keeps the sabot, his bet and his right to suivi.")
      : [t("Bank {bank}, covered {covered}.", sums), ...remarks].join(" ");
  }

  const garage = button(t("Garage"), () => enter("garage"));
  const [bet, bid, tip, bank] = withSum;
  fill(
    body,
    summary,
    seats,
    h("div.beside", keys.element, h("div.tiles", bet, bid, withSeat, moves, garage, tip, bank)),
  );
  body.addEventListener("keydown", ({ key }) => /^[\d.,]$/.test(key) && keys.focus());
  keys.focus();
  return draw;
}
