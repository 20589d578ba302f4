"""The lamp language and the buttons: what the table may ask of the hardware, and what it hears back.

Every meaning has a rhythm of its own as well as a colour, so that it can be read without colour vision. A rhythm is
twelve beats of 200 ms, which is why nothing can flash faster than 2.5 times a second.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

BEATS = 12
BEAT_MS = 200

Colour = tuple[int, int, int]


class Lamp(StrEnum):
    """In the order used on the wire."""

    PLAYER = "player"
    THIRD = "third"
    BANKER = "banker"
    COGNETTE = "cognette"


class Meaning(StrEnum):
    OFF = "off"
    CARD_DUE = "card_due"
    CHOICE = "choice"
    STANDS = "stands"
    WINS = "wins"
    QUESTION = "question"
    SABOT_PASSES = "sabot_passes"
    LAST_COUP = "last_coup"
    COMMISSION_DUE = "commission_due"
    MISDEAL = "misdeal"


@dataclass(frozen=True)
class Signal:
    lamps: tuple[Lamp, ...]
    colour: str
    """The default, as a key of COLOURS."""
    rhythm: str
    """One character a beat: `#` lit, `.` dark."""
    says: str


COLOURS: dict[str, Colour] = {
    "red": (255, 0, 0),
    "orange": (255, 80, 0),
    "amber": (255, 140, 0),
    "gold": (255, 200, 0),
    "green": (0, 255, 0),
    "cyan": (0, 255, 255),
    "blue": (0, 64, 255),
    "violet": (160, 0, 255),
    "pink": (255, 48, 128),
    "white": (255, 255, 255),
}

HANDS = (Lamp.PLAYER, Lamp.BANKER)
PALETTES = (Lamp.PLAYER, Lamp.THIRD, Lamp.BANKER)

LANGUAGE: dict[Meaning, Signal] = {
    Meaning.CARD_DUE: Signal(HANDS, "green", "##..##..##..", "A card is due to this hand"),
    Meaning.CHOICE: Signal(HANDS, "blue", "#.#...#.#...", "This hand may draw or stand"),
    Meaning.STANDS: Signal(HANDS, "white", "############", "This hand stands"),
    Meaning.WINS: Signal(HANDS, "gold", "#####.#####.", "This hand wins"),
    Meaning.QUESTION: Signal((Lamp.THIRD,), "violet", "#.#####.....", "The console has a question"),
    Meaning.SABOT_PASSES: Signal((Lamp.THIRD,), "cyan", "########....", "The sabot passes"),
    Meaning.LAST_COUP: Signal((Lamp.THIRD,), "pink", "#.....#.....", "Last coup of the shoe"),
    Meaning.COMMISSION_DUE: Signal((Lamp.COGNETTE,), "amber", "#.#.#.#####.", "Commission is due, until it is dropped"),
    Meaning.MISDEAL: Signal(PALETTES, "red", "#.#.#.#.#.#.", "Misdeal, until it is ruled"),
}

# The board's own signal. It lights only the first LED of each strip, which no instruction does.
NO_LINK_COLOUR: Colour = (24, 24, 24)
NO_LINK_RHYTHM = "#..........."


@dataclass(frozen=True)
class LampState:
    """The whole wanted state. It is always sent whole, so sending it twice is harmless."""

    player: Meaning = Meaning.OFF
    banker: Meaning = Meaning.OFF
    third: Meaning = Meaning.OFF
    cognette: Meaning = Meaning.OFF

    def __getitem__(self, lamp: Lamp) -> Meaning:
        meaning: Meaning = getattr(self, lamp)
        return meaning

    def with_misdeal(self) -> Self:
        """A misdeal takes over every palette and leaves the cognette as it is."""
        return replace(self, player=Meaning.MISDEAL, banker=Meaning.MISDEAL, third=Meaning.MISDEAL)


class Button(StrEnum):
    """In the order used on the wire."""

    CARTE = "carte"
    NON = "non"
    ABATTAGE = "abattage"
    """The Player shows a natural."""
    NEXT = "next"
    """The pedal."""
    ACKNOWLEDGE = "acknowledge"
    DROP = "drop"
    """The sensor in the cognette's slot."""


@dataclass(frozen=True)
class Press:
    button: Button
    id: str
    """Made by the board, and the same however often the press is delivered, to this host or a restarted one."""
    age: float = 0.0
    """Seconds since the press. It is near zero unless the board kept the press while the link was down."""
