"""What an overhead camera tells the table, and where it takes each hand to lie."""

from dataclasses import dataclass, field
from typing import Literal

Side = Literal["player", "banker"]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in shares of the picture."""


@dataclass(frozen=True, slots=True)
class Zones:
    """A card whose centre is in neither is not in play."""

    player: Box = (0.0, 0.0, 0.5, 1.0)
    banker: Box = (0.5, 0.0, 1.0, 1.0)

    def side_at(self, x: float, y: float) -> Side | None:
        sides: tuple[tuple[Side, Box], ...] = (("player", self.player), ("banker", self.banker))
        return next((side for side, box in sides if box[0] <= x <= box[2] and box[1] <= y <= box[3]), None)


@dataclass(frozen=True, slots=True)
class BackLaid:
    side: Side
    lying: int
    """Backs that now lie in that zone."""
    order: tuple[Side, ...] = ()
    """Where each back went, if every one of them was seen to land by itself and none has been lifted."""


@dataclass(frozen=True, slots=True)
class FaceShown:
    """A card lies face up. It comes again with the same id if it was `??` and has now been read."""

    id: int
    side: Side
    card: str
    confidence: float
    place: int | None = None
    """Its place in the hand, where that is plain: it was turned over where it lay, or laid beside two backs."""
    together: int = 1
    """Faces that came to this zone at once, in no known order."""
    picture: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class FaceMoved:
    """The newest card had only paused where it was first seen."""

    id: int
    side: Side


@dataclass(frozen=True, slots=True)
class Doubted:
    """Something like a card lies beside the cards and could not be made out, so what was not seen proves nothing."""

    still: bool = True
    """False once it has been read, or has left while the cards stayed."""


@dataclass(frozen=True, slots=True)
class Cleared:
    pass


ClothEvent = BackLaid | FaceShown | FaceMoved | Doubted | Cleared
