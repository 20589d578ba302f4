"""Each game's order of play: who is asked, who shows when, and so what is public.

The games share their cards, their tableau and their referee. This is all that tells one coup from the other.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Literal

from croupier.game.rules.cards import Hand

GameName = Literal["chemin-de-fer", "punto-banco"]


class Moment(StrEnum):
    """One step of a coup. The referee says which of the draws and the choice a given coup has."""

    DEAL = "deal"
    """The first four cards."""
    CALL = "call"
    """The Player says carte or non, or shows a natural."""
    SHOW_BANKER = "show:B"
    SHOW_BOTH = "show"
    DRAW_PLAYER = "player draws"
    CHOICE = "choice"
    """The Banker says carte or non, where the tableau lets him choose."""
    DRAW_BANKER = "banker draws"
    SHOW_PLAYER = "show:P"
    END = "end"


SHOWINGS = {
    Moment.SHOW_BANKER: (Hand.BANKER,),
    Moment.SHOW_BOTH: (Hand.PLAYER, Hand.BANKER),
    Moment.SHOW_PLAYER: (Hand.PLAYER,),
}
"""The hands whose first two cards each showing turns up. Third cards are dealt face up in every game."""


@dataclass(frozen=True)
class Order:
    moments: tuple[Moment, ...]
    bank: bool
    """Whether a guest holds a bank, and the table keeps the bets against it."""

    @cached_property
    def calls(self) -> bool:
        """Whether the guests say carte and non."""
        return Moment.CALL in self.moments

    @cached_property
    def showings(self) -> tuple[Moment, ...]:
        return tuple(moment for moment in self.moments if moment in SHOWINGS)

    @cached_property
    def face_up(self) -> bool:
        """Whether the first four cards are dealt face up, so that nobody has anything to show."""
        return not self.showings

    @cached_property
    def shown_first(self) -> tuple[Hand, ...]:
        """The hands that lie face up before any third card is dealt."""
        return (Hand.BANKER,) if Moment.SHOW_PLAYER in self.moments else tuple(Hand)


CHEMIN_DE_FER = Order(
    (
        Moment.DEAL,
        Moment.CALL,
        Moment.SHOW_BANKER,
        Moment.DRAW_PLAYER,
        Moment.CHOICE,
        Moment.DRAW_BANKER,
        Moment.SHOW_PLAYER,
        Moment.END,
    ),
    bank=True,
)
SQUEEZED = Order((Moment.DEAL, Moment.SHOW_BOTH, Moment.DRAW_PLAYER, Moment.DRAW_BANKER, Moment.END), bank=False)
FACE_UP = Order((Moment.DEAL, Moment.DRAW_PLAYER, Moment.DRAW_BANKER, Moment.END), bank=False)
"""These two are punto banco."""
