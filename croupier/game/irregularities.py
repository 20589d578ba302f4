"""Every irregularity, with the remedy that is proposed for it and the basis of that remedy."""

from dataclasses import dataclass
from typing import Literal

from croupier.game.text import Text

Action = Literal["restore", "void", "burn", "stand"]
"""What a ruling does: deal the same cards rightly, cancel the coup, burn the stray card, or play on as it lies."""

ACTIONS: dict[Action, Text] = {
    "restore": Text("Restore", "Rétablir"),
    "void": Text("Void", "Annuler"),
    "burn": Text("Burn", "Brûler"),
    "stand": Text("Let stand", "Maintenir"),
}

LAW = Text("law (France, arrêté du 14 mai 2007, art. 58)", "loi (arrêté du 14 mai 2007, art. 58)")
ANALOGY = Text(
    "analogy (punto banco, arrêté du 14 mai 2007, art. 55-14; Melilla gazette, extraordinary no. 19, 2014)",
    "analogie (punto banco, arrêté du 14 mai 2007, art. 55-14 ; bulletin de Melilla, extraordinaire n° 19, 2014)",
)
HOUSE = Text("house custom", "usage de la maison")


@dataclass(frozen=True, slots=True)
class Irregularity:
    code: str
    what: Text
    remedy: Text
    basis: tuple[Text, ...]
    actions: tuple[Action, ...]
    """The rulings that make sense, the proposed one first."""

    @property
    def basis_text(self) -> Text:
        return Text("; ".join(part.en for part in self.basis), " ; ".join(part.fr for part in self.basis))


_REDEAL = Text("Give the cards again in the order they left the sabot.", "Rétablir les cartes dans l'ordre du sabot.")
_BURN = Text("Burn the card.", "Brûler la carte.")
_COMMITTED = Text(
    "Once a card is out the Banker must deal the coup, unless the director has it burnt.",
    "Une carte sortie oblige le banquier à donner le coup, sauf si le directeur la fait brûler.",
)

_ALL = (
    Irregularity(
        "wrong_order",
        Text("The cards were given in the wrong order.", "Les cartes ont été données dans le mauvais ordre."),
        _REDEAL + Text("If that cannot be done at once, void the coup.", "À défaut, annuler le coup."),
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "draw_after_natural",
        Text("A card was dealt after a natural.", "Une carte a été tirée après un abattage."),
        Text("The natural stands.", "L'abattage est acquis.") + _BURN,
        (ANALOGY,),
        ("burn", "restore", "void", "stand"),
    ),
    Irregularity(
        "player_drew_must_stand",
        Text("The Player took a card when he had to stand.", "La ponte a tiré alors qu'elle devait rester."),
        Text(
            "The card goes to the Banker if he must draw; otherwise burn it.",
            "La carte va au banquier s'il doit tirer ; sinon elle est brûlée.",
        ),
        (ANALOGY,),
        ("restore", "burn", "void", "stand"),
    ),
    Irregularity(
        "player_stood_must_draw",
        Text("The Player stood when he had to draw.", "La ponte est restée alors qu'elle devait tirer."),
        _REDEAL,
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "banker_drew_must_stand",
        Text("The Banker took a card when he had to stand.", "Le banquier a tiré alors qu'il devait rester."),
        _BURN,
        (ANALOGY,),
        ("burn", "restore", "void", "stand"),
    ),
    Irregularity(
        "banker_stood_must_draw",
        Text("The Banker stood when he had to draw.", "Le banquier est resté alors qu'il devait tirer."),
        Text(
            "Deal his card if the coup is still open; otherwise void it.",
            "Lui donner sa carte si le coup est encore ouvert ; sinon l'annuler.",
        ),
        (HOUSE,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "card_against_call",
        Text("The cards did not follow the Player's call.", "Les cartes n'ont pas suivi l'annonce de la ponte."),
        _REDEAL,
        (ANALOGY,),
        ("restore", "void", "stand"),
    ),
    Irregularity(
        "extra_card",
        Text("A hand was given a fourth card.", "Une main a reçu une quatrième carte."),
        _BURN,
        (ANALOGY, HOUSE),
        ("burn", "restore", "void"),
    ),
    Irregularity(
        "short_deal",
        Text("The coup was left before four cards were out.", "Le coup a été abandonné avant la quatrième carte."),
        _COMMITTED,
        (LAW,),
        ("restore", "burn", "void"),
    ),
    Irregularity(
        "early_card",
        Text("A card left before the bets were closed.", "Une carte est sortie avant le « rien ne va plus »."),
        _COMMITTED,
        (LAW,),
        ("stand", "burn", "void"),
    ),
    Irregularity(
        "card_returned",
        Text("A card was pushed back into the sabot.", "Une carte sortie a été remise dans le sabot."),
        _BURN,
        (LAW, HOUSE),
        ("burn", "void", "stand"),
    ),
    Irregularity(
        "face_up_in_sabot",
        Text("A card lay face up in the sabot.", "Une carte était retournée dans le sabot."),
        Text("Discard it. The bets stand.", "L'écarter. Les mises sont maintenues."),
        (ANALOGY,),
        ("burn", "void", "stand"),
    ),
    Irregularity(
        "stuck_cards",
        Text("Two cards came out as one.", "Deux cartes sont sorties collées."),
        Text("Void the coup.", "Annuler le coup."),
        (ANALOGY, HOUSE),
        ("void", "stand"),
    ),
    Irregularity(
        "exposed_card",
        Text("A face-down card was exposed.", "Une carte cachée a été découverte."),
        Text(
            "Play on. If both of the Player's cards were seen, the Banker draws wherever he had a choice.",
            "Continuer. Si les deux cartes de la ponte ont été vues, le banquier tire là où il avait le choix.",
        ),
        (ANALOGY,),
        ("stand", "void"),
    ),
    Irregularity(
        "dropped_card",
        Text("A card fell from the table.", "Une carte est tombée de la table."),
        Text("Staff pick it up, and it keeps its value.", "Le personnel la ramasse ; elle garde sa valeur."),
        (ANALOGY,),
        ("stand", "void"),
    ),
    Irregularity(
        "card_switched",
        Text("A card shown is not the one that left the sabot.", "Une carte montrée n'est pas celle sortie du sabot."),
        Text("Hold the coup and call the supervisor.", "Suspendre le coup et appeler le chef de partie."),
        (HOUSE,),
        ("void", "stand"),
    ),
    Irregularity(
        "foreign_card",
        Text(
            "A card has come more often than there are decks.", "Une carte est sortie plus de fois qu'il n'y a de jeux."
        ),
        Text("Stop the shoe and call the supervisor.", "Arrêter la taille et appeler le chef de partie."),
        (HOUSE,),
        ("void", "stand"),
    ),
    Irregularity(
        "dealt_after_stop_card",
        Text("A coup was begun after the stop card.", "Un coup a été commencé après la carte d'arrêt."),
        Text("This coup may not be dealt. The supervisor rules.", "Ce coup est interdit. Le chef de partie tranche."),
        (LAW,),
        ("void", "stand"),
    ),
    Irregularity(
        "shoe_exhausted",
        Text("Too few cards are left to finish the coup.", "Il ne reste pas assez de cartes pour finir le coup."),
        Text("Void the coup.", "Annuler le coup."),
        (HOUSE,),
        ("void", "stand"),
    ),
)

IRREGULARITIES = {irregularity.code: irregularity for irregularity in _ALL}
"""As they stand with no house option. `House.irregularity` gives them as a house has them."""
