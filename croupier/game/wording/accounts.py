"""A coup's postings in words, for the console, the review and the ledger."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from croupier.game.money.postings import Posting, PostingState, summed
from croupier.game.play.entries import Squared
from croupier.game.play.state import Verdict
from croupier.game.rules.cards import Winner
from croupier.game.rules.irregularities import ACTIONS, Action
from croupier.game.text import SILENCE, Text, amount, listed
from croupier.game.wording.words import result


class Account(NamedTuple):
    """The little of a verdict that its words depend on, so that they can be kept."""

    coup: int
    ruling: Action | None
    winner: Winner | None
    postings: tuple[Posting, ...]
    due_back: Decimal


def account_of(closing: Verdict) -> Account:
    ruling = closing.rulings[-1].action if closing.rulings else None
    return Account(closing.number, ruling, closing.winner, closing.postings, closing.due_back)


def account(it: Account) -> Text:
    """How the coup now stands, and its money."""
    said = Text("Coup {coup}:", coup=it.coup)
    if it.ruling:
        said += Text("Ruling: {ruling}.", ruling=ACTIONS[it.ruling])
    return said + result(it.winner) + money_in_words(it.postings, it.due_back)


def money_in_words(postings: tuple[Posting, ...], due_back: Decimal) -> Text:
    moved = tuple(posting for posting in postings if posting.state == "moved")
    said = _in_words(summed(moved[:1], "moved"), "first" if len(postings) > 1 else "moved")
    said += _in_words(summed(moved[1:], "moved"), "corrected")
    states: tuple[PostingState, ...] = ("settled", "waived", "owed")
    said = sum((_in_words(summed(postings, state), state) for state in states), said)
    return said + back_from_the_cognette(all_due_back(postings, due_back))


def effect_in_words(difference: Posting) -> Text:
    """What an override changes, whether that money moves at once or stands as owed."""
    return _in_words(difference, "effect")


@lru_cache(maxsize=4096)
def all_due_back(postings: tuple[Posting, ...], applied: Decimal) -> Decimal:
    """From the cognette: for a correction that was applied, and for one that stands as owed."""
    return applied - min(summed(postings, "owed").cognette, Decimal(0))


def back_from_the_cognette(size: Decimal) -> Text:
    text = Text("{size} is due back from the cognette.", size=amount(size))
    return text if size else SILENCE


def squarings(coup: int) -> list[tuple[Squared, Text]]:
    return [(Squared("settled", coup), Text("Settled")), (Squared("waived", coup), Text("Waived"))]


def _in_words(posting: Posting, state: PostingState | Literal["first", "corrected", "effect"]) -> Text:
    if not posting:
        return SILENCE
    parties = {
        Text("the Banker {size}", size=_signed(posting.banker)): posting.banker,
        Text("the guests {size}", size=_signed(posting.guests)): posting.guests,
        Text("the cognette {size}", size=_signed(posting.cognette)): posting.cognette,
    }
    sums = listed(words for words, size in parties.items() if size)
    return {
        "moved": Text("Moved: {sums}.", sums=sums),
        "first": Text("Moved at first: {sums}.", sums=sums),
        "effect": Text("Its effect: {sums}.", sums=sums),
        "corrected": Text("Then corrected: {sums}.", sums=sums),
        "owed": Text("Owed: {sums}.", sums=sums),
        "settled": Text("Settled: {sums}.", sums=sums),
        "waived": Text("Waived: {sums}.", sums=sums),
    }[state]


def _signed(size: Decimal) -> Text:
    return Text({"en": "{sign}{size}"}, sign="−" if size < 0 else "+", size=amount(abs(size)))
