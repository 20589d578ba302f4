// The five presses of a coup. The one that is due is lit, and at the Banker's choice the first two are his.

/** @import { Enter, View } from "./view.js" */

import { confirmed } from "./actions.js";
import { holding } from "./hold.js";
import { button, h, key, redraw, t } from "./kit.js";
import { cardsAreOut } from "./view.js";

const PRESSES = [
  { letter: "c", entry: "carte", label: t("Carte") },
  { letter: "n", entry: "non", label: t("Non") },
  { letter: "b", entry: "show:B", label: t("Banker shows") },
  { letter: "p", entry: "show:P", label: t("Player shows") },
  { letter: "e", entry: "end", label: t("End of coup") },
];

/** @param {View} view */
const isBankersChoice = ({ turn, ended }) => !ended && turn.step === "choose" && turn.hand === "banker";

/**
 * The words that the table would take as the Banker's. With no call entered, `carte` may be the Player's, made late.
 * @param {View} view
 * @returns {Record<string, string>}
 */
function bankersWords(view) {
  if (!isBankersChoice(view)) return {};
  return { non: t("Banker stands"), ...(view.said && { carte: t("Banker draws") }) };
}

/** @param {View} view */
function due(view) {
  const { turn } = view;
  if (view.ended || view.call_kind !== "call") return [];
  if (view.winner) return ["end"];
  if (isBankersChoice(view)) return Object.keys(bankersWords(view));
  if (turn.step === "call") return ["carte", "non", "show:P"];
  if (turn.step === "show") return [turn.hand === "player" ? "show:P" : "show:B"];
  if (turn.step === "choose") return ["carte", "non"];
  return turn.step === "false_call" ? ["non"] : [];
}

/**
 * A Player who stood without a word would be given the Banker's `non`. His cards are face up then, and showing them
 * says that the Banker has stood.
 * @param {View} view
 */
const non = (view) => (isBankersChoice(view) && !view.said && view.player.cards.length === 2 ? "show:P" : "non");

/**
 * Until the Player has called, his button is Abattage and must be held, since it turns up his cards whatever they are.
 * @param {Enter} enter
 */
export function presses(enter) {
  let [mustHold, wasHeld] = [false, false];
  /** @param {string} entry */
  const press = (entry) => () => enter(entry === "non" ? non : entry);
  const buttons = PRESSES.map(({ entry }) => button("", entry === "show:P" ? tapped : press(entry), { value: entry }));
  const players = buttons[PRESSES.findIndex(({ entry }) => entry === "show:P")];
  const hold = holding(players, press("show:P"));
  const keyed = () => (mustHold ? hold.begin() : enter("show:P"));
  players.addEventListener("pointerdown", () => {
    wasHeld = mustHold;
    if (mustHold) hold.begin();
  });

  /** @param {MouseEvent} event */
  async function tapped(event) {
    const isByPointer = event.detail > 0;
    if (!mustHold && !(isByPointer && wasHeld)) return enter("show:P");
    // Enter and a screen reader cannot hold a button, so they are asked instead.
    const words = t("This turns up the Player's cards. Has he shown them?");
    if (!isByPointer && (await confirmed([words, t("Abattage")]))) return enter("show:P");
  }

  /**
   * @param {View} view
   * @param {boolean} isSabotAway A cordless sabot may have cards that the view lacks, so any press may be due.
   */
  function show(view, isSabotAway) {
    mustHold = view.abattage || (isSabotAway && !view.open);
    if (!mustHold) hold.cancel();
    for (const [at, { letter, entry, label }] of PRESSES.entries()) {
      const isAbattage = mustHold && entry === "show:P";
      const words = isAbattage ? [t("Abattage"), h("small", t("hold"))] : (bankersWords(view)[entry] ?? label);
      redraw(buttons[at], isAbattage || words, () => [words, key(letter)]);
      buttons[at].classList.toggle("lit", due(view).includes(entry) && !isAbattage);
      buttons[at].toggleAttribute("disabled", !(cardsAreOut(view) || isSabotAway));
    }
  }

  const keys = PRESSES.map(({ letter, entry }) => [letter, entry === "show:P" ? keyed : press(entry)]);
  return { element: h("div.presses", buttons), show, keys };
}
