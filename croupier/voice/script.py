"""What is said aloud, and to whom. It is made from the public view alone."""

import re
from typing import Literal

from croupier import locales
from croupier.config.wordings import house_words
from croupier.game.rules.cards import Hand
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Language, Text
from croupier.game.wording import punto_calls, words
from croupier.table import calls
from croupier.table.announcements import banco
from croupier.table.view import PublicView

Listener = Literal["room", "coach", "earpiece"]
"""The room hears a croupier's announcements. The coach and the earpiece give every call, with its directions."""


def speech(view: PublicView, misdeals_aloud: bool) -> dict[Listener, str | None]:
    remedy = view.misdeal.remedy if view.misdeal and view.call_kind == "misdeal" else ""
    # A question that does not hold up the call is still asked in the croupier's ear.
    aside = view.question.text if view.question and view.call_kind == "call" else remedy
    return {
        "room": " ".join(aloud(view, misdeals_aloud)) or None,
        "coach": view.call or None if view.call_kind == "call" or misdeals_aloud else None,
        "earpiece": f"{view.call} {aside}".strip() or None,
    }


def aloud(view: PublicView, misdeals_aloud: bool) -> list[str]:
    """All that the room may be told now, whether or not it has heard it."""
    return [view.call] if view.call_kind != "call" and misdeals_aloud else view.announcements


class Room:
    """One loudspeaker. It makes each announcement once, however many views go by while that holds."""

    def __init__(self, misdeals_aloud: bool) -> None:
        self._misdeals_aloud = misdeals_aloud
        self._heard: list[str] = []

    def news(self, view: PublicView) -> list[str]:
        now = aloud(view, self._misdeals_aloud)
        new = [said for said in now if said not in self._heard]
        # A question or a misdeal only interrupts: what was announced before it is not announced again after it.
        self._heard = now if view.call_kind == "call" else self._heard + new
        return new


def sentences(text: str, language: Language) -> list[str]:
    """Each is spoken and kept by itself. Amounts lose their separators, which a voice would stop at."""
    thousands, point = map(re.escape, locales.signs(language))
    text = re.sub(rf"(?<=\d){thousands}(?=\d{{3}})", "", text)
    text = re.sub(
        rf"(?<=\d){point}(\d\d)\b",
        lambda found: " " + Text("and {cents} cents", cents=int(found[1])).say(language),
        text,
    )
    return re.split(r"(?<=[.?])\s+", text)


def common_sentences(language: Language, house: House = STANDARD) -> list[str]:
    """Nearly all that a clean coup needs but its amounts, the most urgent first."""
    said: list[Text] = [*map(words.card_for, Hand)]
    if house.order.calls:
        said += [*words.STOCK, *calls.STOCK]
        said += [phrase(hand) for phrase in (words.shows, words.may_choose) for hand in Hand]
    else:
        said += [calls.BETS, calls.NO_MORE_BETS, *punto_calls.stock()]
    said += [words.has(hand, points) for points in range(10) for hand in Hand]
    said += [words.result("tie", points, points) for points in range(10)]
    for high in range(9, 0, -1):
        for low in range(high):
            said += [words.result("player", high, low), words.result("banker", low, high)]
    if house.order.bank:
        said += [banco(seat, suivi=suivi) for suivi in (False, True) for seat in range(house.seats + 1)]
    return [part for text in said for part in sentences(text.reworded(house_words(house)).say(language), language)]
