"""The guests' names. A name is given to a seat, and from then on goes with the guest who sits there."""

from typing import TypeVar

from croupier.game.money.bets import Money
from croupier.game.play.entries import Entry, Guest
from croupier.game.play.state import Game
from croupier.game.text import Refused, Text

T = TypeVar("T")


def named(game: Game, entry: Guest) -> Game:
    """Two guests may not share a name, since the closing adds up by name what each has won."""
    if entry.seat > game.house.seats:
        raise Refused(Text("only a seat from 1 to {seats} can be given a name", seats=game.house.seats))
    name = tidied(entry.by)
    others = {seat: other for seat, other in game.guests if seat != entry.seat}
    for seat, other in others.items():
        if other.casefold() == name.casefold():
            raise Refused(Text("seat {seat} has that name already. Add an initial, or move that guest", seat=seat))
    return _with_names(game, (others | {entry.seat: name}) if name else others)


def tidied(name: str) -> str:
    """The name on one line, with single spaces."""
    return " ".join(name.split())


def followed(game: Game, entry: Entry) -> Game:
    """The game with each name where this entry takes its guest."""
    return _with_names(game, reseated(dict(game.guests), entry)) if game.guests else game


def reseated(seated: dict[int, T], entry: Entry | None) -> dict[int, T]:
    """Who is in each seat after a guest has moved or left. Any other entry changes nothing."""
    match entry:
        case Money("move", int(one), _, int(other)):
            return {{one: other, other: one}.get(seat, seat): guest for seat, guest in seated.items()}
        case Money("leave", gone):
            return {seat: guest for seat, guest in seated.items() if seat != gone}
    return seated


def _with_names(game: Game, names: dict[int, str]) -> Game:
    return game._replace(guests=tuple(sorted(names.items())))
