// Money at the table's pace. Plaques make up a sum, and a touch on a seat puts it there. With no sum, a seat is banco.

/** @import { Enter, View } from "./view.js" */

import { cost } from "./actions.js";
import { askAmount } from "./keypad.js";
import { button, h, money, redraw, seat, t } from "./kit.js";
import { slide } from "./slide.js";
import { isOver, stakesAreOpen } from "./view.js";

/**
 * What a sum means while the bank is at this stage.
 * @param {View} view
 */
export function kindOfSum({ bank }) {
  if (bank.stage === "held") return "bet";
  return bank.stage === "auction" || bank.suite ? "bid" : "bank";
}

/**
 * @param {Enter} enter
 * @param {() => void} onChange
 * @param {(seat: number) => void} openSeat Shows all that can be done for a seat.
 */
export function betting(enter, onChange, openSeat) {
  /** @type {string | null} */
  let sum = null;
  /** @type {string | null} The size at which the last bank was opened here. It is proposed for the next. */
  let lastBank = null;

  /** @param {string | null} amount */
  function setSum(amount) {
    sum = amount;
    onChange();
  }

  /** @param {View} view */
  const proposedBank = (view) => (kindOfSum(view) === "bank" ? (lastBank ?? view.limits.minimum_bank) : null);

  /** @type {(view: View, number: number, amount: string) => string} */
  function withSum(view, number, amount) {
    const kind = kindOfSum(view);
    if (kind === "bank" || (kind === "bid" && Number(amount) > Number(view.bank.amount))) lastBank = amount;
    return `${kind}:${number}=${amount}`;
  }

  /** @type {(view: View, number: number) => string | null} */
  function withNoSum(view, number) {
    const { bank } = view;
    const [banco, proposed] = [`banco:${number}`, proposedBank(view)];
    if (bank.suite) return `take:${number}`;
    if (proposed) return withSum(view, number, proposed);
    if (bank.stage !== "held" && bank.amount === null) {
      askAmount(seat(number)).then((amount) => amount !== null && enter((now) => withSum(now, number, amount)));
    } else if (number === bank.banker || (number === bank.banco && stakesAreOpen(view))) openSeat(number);
    else if (cost(banco, view)) enter(banco);
    else return banco;
    return null;
  }

  /** @param {number} number */
  function touch(number) {
    const amount = sum;
    setSum(null);
    enter((view) => (amount ? withSum(view, number, amount) : withNoSum(view, number)));
  }

  /** @param {string} size */
  function plaque(size) {
    const add = () => setSum((Number(sum) + Number(size)).toFixed(2));
    /** @param {PointerEvent} event */
    const onpointerdown = (event) =>
      slide(event, (number) => {
        add();
        touch(number);
      });
    return button(money(size), add, { className: "repeats", value: size, onpointerdown });
  }

  const plaques = h("div.plaques");
  const total = button("", async () => setSum((await askAmount(t("Amount"))) ?? sum), { id: "sum" });
  const clear = button("×", () => setSum(null), { ariaLabel: t("Clear the amount") });
  const [suivi, same] = [button(t("Suivi"), () => enter("suivi")), button(t("Same bets"), () => enter("same"))];
  const rack = h("section.rack", { ariaLabel: t("Money") }, total, clear, plaques, suivi, same);
  const close = button(t("Rien ne va plus"), () => enter("close"));
  /**
   * The last bid may still be on its way when Sold is touched, so the buyer is worked out in its turn.
   * @param {View} view
   */
  const sale = ({ bank }) => (bank.stage === "auction" ? `bank:${bank.banker}=${bank.amount}` : null);
  const onward = button("", () => enter(onward.getAttribute("value") || sale));

  /** @param {View} view */
  function show(view) {
    const { bank } = view;
    redraw(plaques, view.limits.plaques, () => view.limits.plaques.map(plaque));
    Object.assign(total, { textContent: sum ? money(sum) : t("Keypad"), className: sum ? "lit" : "" });
    total.ariaLabel = sum && `${money(sum)} · ${t("Keypad")}`;
    clear.toggleAttribute("disabled", !sum);
    suivi.toggleAttribute("disabled", bank.suivi === null || (bank.banco === bank.suivi && stakesAreOpen(view)));
    same.toggleAttribute("disabled", !bank.same_bets);
    const isBetween = isOver(view) || view.phase === "betting";
    close.toggleAttribute("disabled", !isBetween);
    const [label, value] = {
      auction: [t("auction|Sold"), ""],
      offered: [t("Bank declined"), "decline"],
      held: [t("Banker passes"), "pass"],
    }[bank.stage];
    const isAuction = bank.stage === "auction";
    const disabled = !isBetween || (isAuction && bank.amount === null);
    Object.assign(onward, { textContent: label, value, disabled, className: isAuction && !disabled ? "lit" : "" });
  }

  /**
   * What a touch on a seat would do now. It is empty during a coup, until a sum is made up.
   * @param {View} view
   */
  function hint(view) {
    const { bank } = view;
    const proposed = proposedBank(view);
    if (sum) {
      const words = { amount: money(sum) };
      return {
        bet: t("Touch the seat that bets {amount}.", words),
        bid: t("Touch the seat that bids {amount}.", words),
        bank: t("Touch the seat that opens a bank of {amount}.", words),
      }[kindOfSum(view)];
    }
    if (!isOver(view) && view.phase !== "betting") return "";
    if (bank.stage === "held") return t("For banco, touch the seat. For a bet, touch or slide a plaque first.");
    if (bank.suite) return t("Touch the seat that takes la suite. For a bid, touch an amount first.");
    if (bank.amount) return t("For a higher bid, touch an amount and then the seat. Sold opens the betting.");
    if (!proposed) return t("For a bank, touch an amount and then the seat. Or just deal.");
    return t("Touch the seat that opens a bank of {amount}, or another amount first.", { amount: money(proposed) });
  }

  return { rack, bankButtons: h("div.tiles", close, onward), show, hint, touch, clear: () => setSum(null) };
}
