"""Refusals for a croupier who touched a button. The game's own wording names entries, which he has never seen."""

from croupier.game.text import Text

_BANK_FIRST = Text("there is no bank yet. Touch an amount, then the Banker's seat")
_SEAT_AND_AMOUNT = Text("touch an amount, then a seat")
_NAME = Text("give a name")
_END_FIRST = Text("that comes between coups. Touch End of coup first")
_CARD_GONE = Text("that card is no longer on the cloth. Touch the card that is meant")

WORDINGS = {
    "a bank cannot be empty. Give its size, such as bank:1000": _SEAT_AND_AMOUNT,
    "a bid needs its seat, such as bid:3=1000": _SEAT_AND_AMOUNT,
    "nobody holds a bank to pass. Enter one first, such as bank:3=1000": _BANK_FIRST,
    "there is no bank to bet against. Enter it first, such as bank:1000": _BANK_FIRST,
    "the bank is not on offer to a seat. Enter a bid or a bank, such as bank:3=1000": _SEAT_AND_AMOUNT,
    "the bank is held, so there is no auction. Enter pass first, or a new bank such as bank:3=1000": Text(
        "the bank is held, so there is no auction until the Banker passes"
    ),
    "no passed bank is on offer. Enter pass first, or a new bank such as bank:1000": Text(
        "there is no suite to take until the Banker passes"
    ),
    "{entry} comes between coups. Enter end first": _END_FIRST,
    "a coup cannot hold more than {most} cards. Enter end": Text("too many cards are out. Touch End of coup"),
    "answer the question first, or enter end": Text("answer the question first, or touch End of coup"),
    "card {card} is not in this coup. Name a card by its number or its place, such as P1": _CARD_GONE,
    "coup {number} does not lack that. Rule on it instead, such as rule:void@{number}": Text(
        "that coup has its answer already. A supervisor can rule on it in review"
    ),
    "rule on the misdeal first, such as rule:restore": Text("rule on the misdeal first"),
    "by the cards the result is {winner}. Correct the card that is wrong, such as fix:P1=4H": Text(
        "the cards give another result. Touch the card that is wrong, to correct it"
    ),
    "there is no misdeal to rule on. Enter it first, such as flag:dropped_card": Text(
        "there is no misdeal to rule on. Touch Incident to report one"
    ),
    "a card was missed, so the order is not known. Enter which, such as missed:2, or void the coup": Text(
        "a card was missed, so the order is not known. Say which it was, or void the coup"
    ),
    "no card is out yet. Enter ?? for the one that was missed": Text(
        "no card is out yet. Touch ? on the card pad for the one that was missed"
    ),
    "the Player's call comes first: carte, non, or show:P for a natural": Text(
        "the Player's call comes first: Carte, Non, or hold Abattage for a natural"
    ),
    'an unsealing needs a name: unseal("name", "reason")': _NAME,
    'a relief needs a name: relief("name")': _NAME,
}
"""By the message that each replaces."""


def for_touch(refusal: Text) -> Text:
    return refusal.reworded(tuple(WORDINGS.items()))
