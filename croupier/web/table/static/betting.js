// Money at the table's pace. Plaques make up an amount, and a touch on a seat puts it there.

/** @import { Enter, View } from "./view.js" */

import { asked } from "./actions.js";
import { askAmount } from "./keypad.js";
import { button, form, h, key, money, redraw, seat, t } from "./kit.js";
import { offered } from "./offered.js";
import { slide } from "./slide.js";

/** A croupier puts an amount on its seat within a few seconds. One that has lain for longer may have been forgotten. */
const FORGOTTEN_MS = 10_000;

/**
 * @param {Enter} enter
 * @param {() => void} onChange
 * @param {(seat: number) => void} openSeat Shows all that can be done for a seat.
 */
export function betting(enter, onChange, openSeat) {
  /** @type {View} */
  let view;
  /** @type {{ amount: string, at: number, coup: number, isOvertaken: boolean } | null} The amount in hand. */
  let sum = null;
  /** @type {string | null} The size at which the last bank was opened here. It is proposed for the next. */
  let lastBank = null;

  /** @param {string | null} amount */
  function setSum(amount) {
    sum = amount ? { amount, at: performance.now(), coup: view.offers.coups.money, isOvertaken: false } : null;
    onChange();
  }

  const isStale = () => sum !== null && (sum.isOvertaken || performance.now() - sum.at > FORGOTTEN_MS);

  /** @param {View} table */
  const proposedBank = (table) => (table.offers.amount === "bank" ? (lastBank ?? table.limits.minimum_bank) : null);

  /** @type {(table: View, number: number, amount: string) => string} */
  function withSum({ offers, bank }, number, amount) {
    if (offers.amount !== "bet" && Number(amount) > Number(bank.amount)) lastBank = amount;
    return `${offers.amount}:${number}=${amount}`;
  }

  /** @type {(table: View, number: number) => string | null} */
  function withNoSum(table, number) {
    const [{ touch }, proposed] = [table.offers.seats[number], proposedBank(table)];
    if (touch === "dialog") openSeat(number);
    else if (touch !== "amount") return touch;
    else if (proposed) return withSum(table, number, proposed);
    else askAmount(seat(number)).then((amount) => amount !== null && enter((now) => withSum(now, number, amount)));
    return null;
  }

  /**
   * Resolves to whether an amount that has been lying about is meant for this seat, or to false if he goes back.
   * @param {number} number
   * @param {string} amount
   */
  function askWhetherMeant(number, amount) {
    const words = { amount: money(amount) };
    const without = view.offers.seats[number].touch.startsWith("banco") ? t("Banco") : t("Without it");
    return asked(seat(number), (answer) => [
      h("p", t("{amount} was picked up a while ago. Is it for this seat?", words)),
      h(
        "div.tiles",
        button(t("Put {amount} there", words), () => answer({ isMeant: true })),
        button(without, () => answer({ isMeant: false })),
      ),
    ]);
  }

  /** @param {number} number */
  async function touch(number) {
    const [amount, wasStale] = [sum?.amount, isStale()];
    setSum(null);
    const answer = amount && wasStale ? await askWhetherMeant(number, amount) : { isMeant: true };
    if (answer) enter((now) => (amount && answer.isMeant ? withSum(now, number, amount) : withNoSum(now, number)));
  }

  /** A touch on a seat, for a croupier who has only keys. */
  async function typeSeat() {
    if (!view.offers.seats.length) return;
    const field = { name: "seat", type: "number", min: 0, max: view.offers.seats.length - 1, required: true };
    const given = await asked(t("Which seat?"), (answer) => [
      form(answer, h("label", t("Its number, or 0 for a standing guest"), h("input", field)), h("button.lit", t("OK"))),
    ]);
    if (given) touch(Number(given.seat));
  }

  /** @param {string} size */
  function plaque(size) {
    const add = () => setSum((Number(isStale() ? 0 : (sum?.amount ?? 0)) + Number(size)).toFixed(2));
    /** @param {PointerEvent} event */
    const onpointerdown = (event) =>
      slide(event, (number) => {
        add();
        touch(number);
      });
    return button(money(size), add, { className: "repeats", value: size, onpointerdown });
  }

  async function typeSum() {
    const amount = view.offers.seats.length > 0 && (await askAmount(t("Amount")));
    if (amount) setSum(amount);
  }

  const [plaques, total] = [h("div.plaques"), button("", typeSum, { id: "sum" })];
  const clear = button("×", () => setSum(null), { ariaLabel: t("Clear the amount") });
  const again = [offered("suivi", enter, "f"), offered("same", enter, "y")];
  const ofTheBank = [offered("close", enter, "z"), offered("onward", enter, "w"), offered("paid", enter, "g")];
  const elements = (/** @type {typeof again} */ parts) => parts.map(({ element }) => element);
  const rack = h("section.rack", { ariaLabel: t("Money") }, total, clear, plaques, elements(again));

  /** @param {View} now */
  function show(now) {
    const wasDealt = view?.coup === now.coup && view.player.cards.length > 0;
    if (sum && now.player.cards.length > 0 && !wasDealt) sum.isOvertaken = true;
    // An amount that has lain through a whole coup is certainly forgotten.
    if (sum?.isOvertaken && now.offers.coups.money > sum.coup) sum = null;
    view = now;
    rack.hidden = !view.offers.seats.length;
    redraw(plaques, view.limits.plaques, () => view.limits.plaques.map(plaque));
    redraw(total, sum?.amount ?? "", () => [sum ? money(sum.amount) : t("Keypad"), key("=")]);
    total.className = sum && !isStale() ? "lit" : "";
    total.ariaLabel = sum && `${money(sum.amount)} · ${t("Keypad")}`;
    clear.toggleAttribute("disabled", !sum);
    for (const each of [...again, ...ofTheBank]) each.show(view);
  }

  /** What a touch on a seat would do now. It is empty during a coup, until an amount is made up. */
  function hint() {
    const proposed = proposedBank(view);
    if (sum) {
      const words = { amount: money(sum.amount) };
      return {
        bet: t("Touch the seat that bets {amount}.", words),
        bid: t("Touch the seat that bids {amount}.", words),
        bank: t("Touch the seat that opens a bank of {amount}.", words),
      }[view.offers.amount];
    }
    if (!proposed || !view.offers.hint) return view.offers.hint;
    return t("Touch the seat that opens a bank of {amount}, or another amount first.", { amount: money(proposed) });
  }

  const keys = [["s", typeSeat], ["=", typeSum], ...[...again, ...ofTheBank].flatMap((each) => each.keys)];
  return { rack, bankButtons: elements(ofTheBank), keys, show, hint, touch, clear: () => setSum(null) };
}
