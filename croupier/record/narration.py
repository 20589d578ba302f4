"""An entry in plain words, for whoever reviews a coup. Its card is shown beside these words, never in them."""

from croupier.game.cards import Hand
from croupier.game.entries import (
    STANDING,
    Deal,
    Entry,
    Face,
    Flag,
    Missed,
    Money,
    Place,
    Relief,
    Result,
    Ruling,
    Say,
    Show,
    Unseal,
)
from croupier.game.irregularities import ACTIONS, IRREGULARITIES
from croupier.game.text import SILENCE, Text
from croupier.game.words import amount_in_words, result

_SAID = {
    "carte": Text("The Player says carte", "La ponte demande une carte"),
    "non": Text("The Player says non", "La ponte dit non"),
    "end": Text("The cards are cleared", "Les cartes sont ramassées"),
    "undo": Text("The last entry is undone", "La dernière saisie est défaite"),
    "close": Text("No more bets", "Rien ne va plus"),
    "shoe": Text("New shoe", "Nouvelle taille"),
    "stop": Text("Stop card", "Carte d'arrêt"),
    "pass": Text("The Banker passes", "Le banquier passe la main"),
    "decline": Text("The bank is declined", "La banque passe"),
    "garage": Text("The uncovered part is set aside", "La part non couverte va au garage"),
    "paid": Text("The cognette is paid", "La cagnotte est versée"),
    "session": Text("New session", "Nouvelle séance"),
}
_MONEY = {
    "bank": Text("Bank", "Banque"),
    "bid": Text("Bid", "Enchère"),
    "bet": Text("Bet", "Mise"),
    "banco": Text("Banco", "Banco"),
    "avec": Text("Banco with the table", "Banco avec la table"),
    "take": Text("La suite is taken", "La suite est prise"),
}
_WENT: dict[str | None, Text] = {
    Hand.PLAYER: Text("A card goes to the Player", "Une carte va à la ponte"),
    Hand.BANKER: Text("A card goes to the Banker", "Une carte va à la banque"),
    "burn": Text("A card is burnt", "Une carte est brûlée"),
    "new": Text("A card begins the next coup", "Une carte ouvre le coup suivant"),
}
_SHOWS = {
    Hand.PLAYER: Text("The Player shows", "La ponte montre"),
    Hand.BANKER: Text("The Banker shows", "La banque montre"),
}


def narrate(entry: Entry) -> Text:
    match entry:
        case Deal(to=to) | Place(to=to):
            return _WENT.get(to, Text("A card leaves the sabot", "Une carte sort du sabot"))
        case Say(word):
            return _SAID[word]
        case Show(hand):
            return _SHOWS[hand]
        case Face(card=None):
            return Text("A card is taken back", "Une carte est retirée")
        case Face("fix"):
            return Text("A card is corrected", "Une carte est corrigée")
        case Face():
            return Text("A card is seen face up", "Une carte est vue découverte")
        case Missed():
            return Text("A card went unseen", "Une carte a échappé")
        case Flag(code):
            return IRREGULARITIES[code].what
        case Result(winner):
            return Text("Result given by hand:", "Résultat donné à la main :") + result(winner)
        case Ruling(action, _, by, reason):
            return Text("Ruling:", "Décision :") + ACTIONS[action] + _signature(by, reason)
        case Unseal(by, reason):
            return Text("Sealed cards are opened", "Levée des scellés") + _signature(by, reason)
        case Relief(by, reason):
            return Text("Relief", "Relève") + _signature(by, reason)
        case Money(kind, seat, amount):
            return _MONEY[kind] + (SILENCE if amount is None else amount_in_words(amount)) + _seat(seat)
    return Text(str(entry), str(entry))


def _signature(by: str, reason: str) -> Text:
    words = " — ".join(filter(None, (by, reason)))
    return Text(f"({words})", f"({words})") if words else SILENCE


def _seat(seat: int | None) -> Text:
    if seat == STANDING:
        return Text("(standing)", "(debout)")
    return Text(f"(seat {seat})", f"(place {seat})") if seat else SILENCE
