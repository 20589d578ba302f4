// A phone has room for one of the pad, the money, the table's state and the tools. These tabs choose which.

/** @import { View } from "./view.js" */

import { button, h, t } from "./kit.js";

const LABELS = { cards: t("Cards"), money: t("Money"), table: t("on a phone|Table"), more: t("More") };

/** @param {() => void} onChange */
export function trays(onChange) {
  /** @type {string | null} Null until he chooses one, or something needs his eye. */
  let chosen = null;
  let [hadMisdeal, hadTarget] = [false, false];
  const tabs = Object.entries(LABELS).map(([name, label]) => {
    const choose = () => {
      chosen = name;
      onChange();
    };
    return { name, tab: button(label, choose, { value: name }) };
  });
  const element = h(
    "div.trays",
    tabs.map(({ tab }) => tab),
  );

  /**
   * @param {View} view
   * @param {boolean} isByHand No camera is dealing.
   * @param {number | null} target The card that the pad is asking about.
   * @param {boolean} hasPanels Something stands in the side column, which a phone would otherwise hide.
   */
  function show(view, isByHand, target, hasPanels) {
    if (element.offsetParent && view.fault && !hadMisdeal) chosen = "table";
    else if (element.offsetParent && target && !hadTarget) chosen = "cards";
    else if (hadMisdeal && !view.fault && chosen === "table") chosen = null;
    [hadMisdeal, hadTarget] = [Boolean(view.fault), Boolean(target)];
    const hasMoney = "close" in view.offers.buttons;
    const open = chosen ?? (isByHand ? "cards" : view.offers.seats.length > 0 ? "money" : "table");
    document.body.dataset.tray = open;
    const waiting = [hasPanels && "table", Object.values(view.offers.buttons).some(({ due }) => due) && "money"];
    for (const { name, tab } of tabs) {
      Object.assign(tab, { ariaPressed: name === open, hidden: name === "money" && !hasMoney });
      tab.classList.toggle("lit", name !== open && waiting.includes(name));
    }
  }

  // On a phone the tabs alone say whether the pad is seen.
  return { element, show, wantsPad: () => element.offsetParent !== null };
}
