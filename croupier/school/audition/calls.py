"""A croupier's calls: reading the value that goes with each, and saying it."""

from collections.abc import Sequence
from decimal import Decimal

from croupier.game.rules.cards import Hand, winner_of
from croupier.game.text import Language, Text, amount
from croupier.game.wording import words
from croupier.school.audition.script import CroupierDuty, DueCall, Said
from croupier.school.errors import BadInput
from croupier.school.marking import typed_amount
from croupier.school.money import seat_name

PLAYER_STANDS = "player_stands"
DRAWS = {
    "player": words.card_for(Hand.PLAYER),
    PLAYER_STANDS: Text("Player stands."),
    "draw": words.card_for(Hand.BANKER),
    "stand": Text("Banker stands."),
    "choose": words.may_choose(Hand.BANKER),
    "natural": Text("A natural: no cards."),
}
_POINTS = {f"{player}-{banker}" for player in range(10) for banker in range(10)}


def understood(call: DueCall, value: str, seats: int, language: Language) -> str:
    """The value, spelt as a key is."""
    if call == "close":
        return ""
    if call in ("bank", "cognette"):
        return typed_amount(value, language)
    if call in ("limit", "pay"):
        seat, _, size = value.partition("=")
        return f"{understood('hand', seat, seats, language)}={typed_amount(size, language)}"
    if value not in (DRAWS if call == "draw" else _POINTS if call == "points" else map(str, range(seats + 1))):
        raise BadInput(Text("That is not one of the choices. Pick one."))
    return value


def meant(said: Said, due: Sequence[CroupierDuty]) -> CroupierDuty | None:
    """The duty that a wrong call was meant for: one of its kind, and about the same seat or hand if there is one."""
    call, value = said
    alike = [duty for duty in due if duty.call == call]
    return max(alike, key=lambda duty: _subject(duty.key) == _subject(value), default=None)


def _subject(value: str) -> str:
    if value in DRAWS:
        return Hand.PLAYER if value in ("player", PLAYER_STANDS) else Hand.BANKER
    return value.partition("=")[0]


def spoken(call: DueCall, value: str) -> Text:
    match call:
        case "bank":
            return Text("The bank is {size}.", size=amount(Decimal(value))) + Text("Place your bets.")
        case "hand":
            return Text("{seat} plays the hand.", seat=seat_name(int(value)))
        case "limit":
            seat, size = value.split("=")
            return Text("{seat} plays {size}.", seat=seat_name(int(seat)), size=amount(Decimal(size)))
        case "take":
            return Text("{seat}: the bet is taken.", seat=seat_name(int(value)))
        case "pay":
            seat, size = value.split("=")
            return Text("{seat} is paid {size}.", seat=seat_name(int(seat)), size=amount(Decimal(size)))
        case "close":
            return Text("No more bets.")
        case "draw":
            return DRAWS[value]
        case "points":
            player, banker = map(int, value.split("-"))
            return words.result(winner_of(player, banker), player, banker)
        case "cognette":
            return Text("{size} for the cognette.", size=amount(Decimal(value)))
        case "sabot":
            return Text("The sabot passes: {seat}.", seat=seat_name(int(value)))
