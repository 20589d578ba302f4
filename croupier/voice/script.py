"""What is said aloud, and to whom. It is made from the public view alone."""

import re
from typing import Literal

from croupier import locales
from croupier.game import words
from croupier.game.cards import Hand
from croupier.game.house import STANDARD, House
from croupier.game.text import Language, Text
from croupier.table import calls
from croupier.table.view import PublicView

Listener = Literal["room", "earpiece"]


def speech(view: PublicView, misdeals_aloud: bool) -> dict[Listener, str | None]:
    remedy = view.misdeal.remedy if view.misdeal and view.call_kind == "misdeal" else ""
    # A question that does not hold up the call is still asked in the croupier's ear.
    aside = view.question.text if view.question and view.call_kind == "call" else remedy
    return {
        "room": view.call or None if view.call_kind == "call" or misdeals_aloud else None,
        "earpiece": f"{view.call} {aside}".strip() or None,
    }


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
    said: list[Text] = [*map(words.card_for, Hand), *words.STOCK, *calls.STOCK]
    said += [phrase(hand) for phrase in (words.shows, words.may_choose) for hand in Hand]
    said += [words.has(hand, points) for points in range(10) for hand in Hand]
    said += [words.result("tie", points, points) for points in range(10)]
    for high in range(9, 0, -1):
        for low in range(high):
            said += [words.result("player", high, low), words.result("banker", low, high)]
    return [part for text in said for part in sentences(text.reworded(house.calls).say(language), language)]
