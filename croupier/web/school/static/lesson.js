// The lesson. Its tableau, remedies and odds come from the school, under the house's own rules.

import { hand } from "/common/cards.js";
import { plainTableau } from "./charts.js";
import { NAMES, grid, h, language, panel, percent, say, t } from "./page.js";
import { ruling } from "./review.js";
import { amount } from "./stakes.js";

const p = (text) => h("p", text);

function counting(indices) {
  return panel(t("1. The game"),
    p(t("Two guests play each coup: the Banker, who deals from the sabot, and the Player, who bets against him. The hand nearer 9 wins. You, the croupier, carry the cards and the money, make the calls, and stop any mistake.")),
    h("dl", h("dt", t("Sabot")), h("dd", t("The box that the cards are drawn from. It travels round the table with the bank.")),
      h("dt", t("Cognette")), h("dd", t("The slot in the table where you drop the house's commission, and the commission itself.")),
      h("dt", t("Coup")), h("dd", t("One round of play, from the bets to the result."))),
    p(t("Count the pips, count nothing for a ten or a picture, and keep the last digit.")),
    h("div.baize.small", hand("7 + 6 → 3", ["7H", "6S"], indices), hand("0 + 8 → 8", ["KC", "8D"], indices), hand("1 + 0 + 4 → 5", ["AS", "10H", "4C"], indices)),
    p(t("An 8 or a 9 on two cards is a natural. It is shown at once, and neither side draws.")),
    p(t("Equal totals are a tie. No money moves, nothing goes to the cognette, and the Banker keeps the sabot.")));
}

function calls(indices) {
  const step = (call, text) => h("li", h("q", { lang: "fr" }, call), " ", text);
  return panel(t("2. The calls"),
    h("ol.steps",
      step("Faites vos jeux", t("Announce the bank and take the bets.")),
      step("Rien ne va plus", t("Only now may cards leave: Player, Banker, Player, Banker, face down.")),
      step("Carte / Non", t("The Player asks for a card or declines, and the Banker turns up his own.")),
      step("Huit, la petite / Neuf, la grande", t("A natural ends the coup here.")),
      step("Carte pour la banque", t("Third cards come face up, the Player's first.")),
      step("La main passe", t("The Player shows and you call the result. A Banker who loses gives up the sabot."))),
    h("div.baize.small", hand(NAMES.player, ["XX", "XX", "8C"], indices), hand(NAMES.banker, ["QH", "3D"], indices)),
    p(t("This is all you see when the Banker must decide. The Player's own call can be checked only when he shows, so watch to the end.")));
}

function onFive({ rules, chances }) {
  const plays = { draw: t("Draws on 5"), stand: t("Stands on 5") };
  const lead = (it) => it.banker - it.player;
  const row = (label, chance) => [label, ...Object.values(chances).map((it) => percent(100 * chance(it), 2))];
  const rows = [...["player", "banker", "tie"].map((result) => row(NAMES[result], (it) => it[result])), row(t("Banker's lead"), lead)];
  return panel(t("4. The choice on 5"),
    chances.stand
      ? p(t("On 5 the Player may draw or stand. Neither is ever a misdeal, and you never advise him."))
      : p(t("This house gives no choice: the Player draws on 5.")),
    grid(["", ...Object.keys(chances).map((play) => plays[play])], rows),
    h("p.dim", t("Who wins, counted exactly with decks: {decks}, the Banker drawing in his choices.", { decks: rules.decks })),
    chances.stand && lead(chances.draw) < lead(chances.stand) && p(t("Under this tableau, always drawing on 5 is best for the Player.")));
}

const forTheCurious = ({ free_player_draws: player, free_banker_draws: banker }) => h("details.panel",
  h("summary", t("For the curious: not needed at the table")),
  p(t("Guests may quote a rule of drawing on 5 only {player} of the time. It solves another game, in which the Banker is free to draw as he likes, and draws on 6 after a stand {banker} of the time (Kemeny and Snell, 1957).", { player, banker })));

function worked(example) {
  const sums = Object.fromEntries(Object.entries(example).map(([name, size]) => [name, amount(size)]));
  return h("p.example", t("An example: the bank is {bank}, and the bets cover {covered} of it. The Banker wins {covered}. You drop {cognette} in the cognette, and announce a bank of {bank} + {covered} − {cognette} = {new_bank}.", sums));
}

export function lesson(facts, indices) {
  const { rules } = facts;
  const rate = rules.commission.toLocaleString(language);
  return [
    counting(indices), calls(indices),
    panel(t("3. The tableau"), p(t("Third cards follow this table (house rules: {house}). Any departure is a misdeal.", { house: rules.house })), plainTableau(rules)),
    onFive(facts),
    panel(t("5. The bank"),
      p(t("When the Banker wins, {rate}% of his winnings goes to the cognette and the rest swells the bank.", { rate })),
      worked(facts.example),
      p(t("Bets are taken from his right, seated guests first, until the bank is covered. A banco takes it whole: first for a guest who has just lost one, then in that same order.")),
      p(t("Banco avec la table takes half the bank, and the other guests' bets may cover the rest. A whole banco goes before it.")),
      p(t("Who holds the cards: the guest whose banco it is, whole or avec la table. With no banco, the largest stake in play; among equals, the nearest on the Banker's right.")),
      p(t("A Banker who loses pays the bets, and the sabot goes to his right: the next seat number.")),
      p(t("A Banker who has won may pass and keep his money. His bank, la suite, is offered at its full size in seat order from his right, then auctioned. When its buyer loses, the sabot goes to the seat after the guest who passed."))),
    panel(t("6. Misdeals and remedies"), Object.values(rules.irregularities).map((it) => h("details", h("summary", say(it.what)), ruling(it)))),
    forTheCurious(facts),
  ];
}
