// The lesson. Its tableau, remedies and odds come from the school, under the house's own rules.

import { hand } from "./cards.js";
import { plainTableau } from "./charts.js";
import { NAMES, grid, h, language, panel, percent, say, t } from "./page.js";
import { ruling } from "./review.js";

const p = (en, fr) => h("p", t(en, fr));

function counting(indices) {
  return panel(t("1. The game", "1. Le jeu"),
    p("Two guests play each coup: the Banker, who deals from the sabot, and the Player, who bets against him. The hand nearer 9 wins. You, the croupier, carry the cards and the money, make the calls, and stop any mistake.",
      "Chaque coup oppose deux joueurs : le banquier, qui donne les cartes du sabot, et la ponte, qui mise contre lui. La main la plus proche de 9 gagne. Vous, croupier, portez cartes et jetons, faites les annonces et arrêtez toute erreur."),
    p("Count the pips, count nothing for a ten or a picture, and keep the last digit.", "Comptez les points, zéro pour un dix ou une figure, et ne gardez que l'unité."),
    h("div.baize.small", hand("7 + 6 → 3", ["7H", "6S"], indices), hand("0 + 8 → 8", ["KC", "8D"], indices), hand("1 + 0 + 4 → 5", ["AS", "10H", "4C"], indices)),
    p("An 8 or a 9 on two cards is a natural. It is shown at once, and neither side draws.", "Un 8 ou un 9 en deux cartes est un abattage : on le montre aussitôt et personne ne tire."));
}

function calls(indices) {
  const step = (call, en, fr) => h("li", h("q", { lang: "fr" }, call), " ", t(en, fr));
  return panel(t("2. The calls", "2. Les annonces"),
    h("ol.steps",
      step("Faites vos jeux", "Announce the bank and take the bets.", "Annoncez la banque et prenez les mises."),
      step("Rien ne va plus", "Only now may cards leave: Player, Banker, Player, Banker, face down.", "Alors seulement sortent les cartes : ponte, banque, ponte, banque, face cachée."),
      step("Carte / Non", "The Player asks for a card or declines, and the Banker turns up his own.", "La ponte demande une carte ou la refuse, puis la banque retourne les siennes."),
      step("Huit, la petite / Neuf, la grande", "A natural ends the coup here.", "Un abattage termine le coup."),
      step("Carte pour la banque", "Third cards come face up, the Player's first.", "Les troisièmes cartes sortent visibles, celle de la ponte d'abord."),
      step("La main passe", "The Player shows and you call the result. A Banker who loses gives up the sabot.", "La ponte montre et vous annoncez le résultat. Le banquier qui perd cède le sabot.")),
    h("div.baize.small", hand(NAMES.player, ["XX", "XX", "8C"], indices), hand(NAMES.banker, ["QH", "3D"], indices)),
    p("This is all you see when the Banker must decide. The Player's own call can be checked only when he shows, so watch to the end.",
      "C'est tout ce que vous voyez quand la banque doit décider. L'annonce de la ponte ne se vérifie que lorsqu'elle montre : regardez jusqu'au bout."));
}

function onFive({ rules, chances, free_player_draws: player, free_banker_draws: banker }) {
  const plays = { draw: t("Draws on 5", "Tire à 5"), stand: t("Stands on 5", "Reste à 5") };
  const lead = (it) => it.banker - it.player;
  const row = (label, chance) => [label, ...Object.values(chances).map((it) => percent(100 * chance(it), 2))];
  const rows = [...["player", "banker", "tie"].map((result) => row(NAMES[result], (it) => it[result])), row(t("Banker's lead", "Avance de la banque"), lead)];
  return panel(t("4. The choice on 5", "4. Le choix à 5"),
    chances.stand
      ? p("On 5 the Player may draw or stand. Neither is ever a misdeal, and you never advise him.", "À 5, la ponte tire ou reste à son gré. Ce n'est jamais une maldonne, et vous ne la conseillez jamais.")
      : p("This house gives no choice: the Player draws on 5.", "Cette maison ne laisse pas le choix : à 5, la ponte tire."),
    grid(["", ...Object.keys(chances).map((play) => plays[play])], rows),
    h("p.dim", t(`Who wins, counted exactly with decks: ${rules.decks}, the Banker drawing in his choices.`, `Qui gagne, par calcul exact (jeux : ${rules.decks}), la banque tirant quand elle a le choix.`)),
    chances.stand && lead(chances.draw) < lead(chances.stand) && p("Under this tableau, always drawing on 5 is best for the Player.", "Avec ce tableau, la ponte a intérêt à toujours tirer à 5."),
    p(`Guests may quote a rule of drawing on 5 only ${player} of the time. It solves another game, in which the Banker is free to draw as he likes, and draws on 6 after a stand ${banker} of the time (Kemeny and Snell, 1957).`,
      `On cite parfois la règle de ne tirer à 5 que ${player} du temps. Elle résout un autre jeu, où la banque tire à volonté, et tire à 6 contre un « non » ${banker} du temps (Kemeny et Snell, 1957).`));
}

export function lesson(facts, indices) {
  const { rules } = facts;
  const rate = rules.commission.toLocaleString(language);
  return [
    counting(indices), calls(indices),
    panel(t("3. The tableau", "3. Le tableau"), p(`Third cards follow this table (house rules: ${rules.house}). Any departure is a misdeal.`, `Les troisièmes cartes suivent ce tableau (règles : ${rules.house}). Tout écart est une maldonne.`), plainTableau(rules)),
    onFive(facts),
    panel(t("5. The bank", "5. La banque"),
      p(`When the Banker wins, ${rate}% of his winnings goes to the cognette and the rest swells the bank.`, `Quand la banque gagne, ${rate} % du gain va à la cagnotte et le reste grossit la banque.`),
      p("Bets are taken from his right, seated guests first, until the bank is covered. A banco takes it whole: first for a guest who has just lost one, then in that same order.",
        "Les mises sont prises à partir de sa droite, joueurs assis d'abord, jusqu'à couvrir la banque. Un banco la prend entière : d'abord pour qui vient d'en perdre un, puis dans ce même ordre.")),
    panel(t("6. Misdeals and remedies", "6. Maldonnes et remèdes"), Object.values(rules.irregularities).map((it) => h("details", h("summary", say(it.what)), ruling(it)))),
  ];
}
