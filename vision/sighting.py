"""What a camera tells the table."""

from dataclasses import dataclass, field
from typing import Literal

UNREAD = "??"

Kind = Literal["card", "face up", "stop card", "plain", "returned", "doubt"]
"""A card that leaves face up shows its back to the camera. One that is returned had been counted when it left.
A plain one is of one colour, and is the stop card or is face up: those two kinds are told only when it is known which.
A doubt is no card: it says that one more may have left than has been told of."""


@dataclass(frozen=True, slots=True)
class Sighting:
    """One passage through the sabot's lip."""

    card: str
    """`4H`, `7?` (suit unknown), `0?` (counts zero) or `??` (passed unread)."""
    confidence: float
    time: float
    """The source's time, in seconds, of the newest frame seen when this was decided."""
    picture: bytes | None = field(default=None, repr=False)
    """The card as it was stitched, as a JPEG. It is as secret as the card."""
    kind: Kind = "card"
    id: str | None = None
    """Makes a sighting that is sent twice count once."""
