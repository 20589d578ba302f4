"""One coup as a file that can leave the house: its cards and its misdeal, with no name, sum, date or number."""

from itertools import takewhile
from typing import Annotated, Any, Literal

from pydantic import Field

from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import Deal, Entry, Flag, Ruling, Say
from croupier.game.rules.cards import CARDS, HIDDEN, Hand
from croupier.game.rules.order import GameName
from croupier.parts import Part
from croupier.record.recall import house_of

KIND: Literal["croupier incident"] = "croupier incident"
FORMAT = 1


class Incident(Part):
    kind: Literal["croupier incident"]
    format: int
    game: GameName
    coup: Annotated[str, Field(max_length=300)]
    """A line of a coup log, as far as any ruling. A card that is still sealed is XX."""
    fault: Annotated[str, Field(max_length=40)] | None


def is_of_the_cards(entry: Entry) -> bool:
    """The few kinds of entry that an incident holds. None of them has room for a name or a sum."""
    return (
        (isinstance(entry, Deal) and entry.to != "burn")
        or isinstance(entry, Flag)
        or entry in (Say("carte"), Say("non"))
    )


def incident_of(verdict: dict[str, Any]) -> Incident:
    """From a coup's verdict as the supervisor may see it."""
    played = takewhile(lambda entry: not isinstance(entry, Ruling), parse_line(verdict["line"]))
    # The line was written while face-down cards were sealed. The hands have those that were opened since.
    hands = {hand: iter(verdict[hand]) for hand in Hand}

    def opened(entry: Entry) -> Entry:
        if not (isinstance(entry, Deal) and isinstance(entry.to, Hand)):
            return entry
        face = CARDS[next(hands[entry.to], str(HIDDEN))]
        return Deal(face, entry.to) if entry.card is HIDDEN else entry

    line = " ".join(str(opened(entry)) for entry in played if is_of_the_cards(entry))
    return Incident(kind=KIND, format=FORMAT, game=house_of(verdict).game, coup=line, fault=verdict["fault"])
