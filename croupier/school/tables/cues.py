"""What an accomplice is told to do, so that a coup from a shuffled shoe has a given fault.

Once a sabot camera has read the first four cards, a cue names their totals. Without them it has an "if".
"""

from collections.abc import Callable, Iterable
from itertools import groupby
from random import Random
from typing import Literal, NamedTuple

from croupier.game.rules.cards import HAND_NAMES, Hand, is_natural
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.house import House
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text, listed, verbatim
from croupier.school.draw import THIRDS
from croupier.school.games import worded
from croupier.school.tables.facts import Plant

Seat = Literal["both", "player", "banker"]
"""Which hand the accomplice holds. The Banker deals. At punto banco the accomplice deals, and so has both."""
P, B = Hand.PLAYER, Hand.BANKER

IN_THE_DEAL = ("wrong_order", "exposed_card")
"""These must be cued before the first card."""
_PLAYERS = ("player_drew_must_stand", "player_stood_must_draw")
_NO_NATURAL = Text("Not if either hand has 8 or 9.")
_AS_IT_LANDS = Text("Tap Done as that card lands.")


class Totals(NamedTuple):
    """Of each hand's first two cards."""

    player: int
    banker: int

    @property
    def has_natural(self) -> bool:
        return is_natural(self.player) or is_natural(self.banker)


def can_do(seat: Seat, fault: str) -> bool:
    return seat == "both" or (seat == "player") == (fault in _PLAYERS)


def cue(fault: str, house: House, totals: Totals | None, rng: Random) -> Plant | None:
    """None if these totals give no occasion for the fault."""
    if fault in IN_THE_DEAL:
        plant = _wrong_order(rng) if fault == "wrong_order" else _exposed_card(rng)
    elif totals and totals.has_natural != (fault == "draw_after_natural"):
        return None
    else:
        plant = Plant(fault=fault, lines=tuple(_AFTER_THE_DEAL[fault](house, totals)))
    return (
        plant.model_copy(update={"lines": tuple(worded(line, house) for line in plant.lines)}) if plant.lines else None
    )


def _wrong_order(rng: Random) -> Plant:
    order = rng.choice(((P, B, B, P), (P, P, B, B), (B, P, B, P)))
    place = next(at for at, (hand, due) in enumerate(zip(order, DEAL_ORDER, strict=True), 1) if hand is not due)
    lines = (
        Text("Deal: {order}.", order=listed(HAND_NAMES[hand] for hand in order)),
        Text("Tap Done as card {place} lands.", place=place),
    )
    return Plant(fault="wrong_order", lines=lines, cards_out=place, with_card=True)


def _exposed_card(rng: Random) -> Plant:
    place = rng.randint(1, len(DEAL_ORDER))
    lines = Text("Let card {place} turn over.", place=place), _AS_IT_LANDS
    return Plant(fault="exposed_card", lines=lines, cards_out=place, with_card=True)


def _has(hand: Hand, points: int) -> Text:
    return Text("The {who} has {points}.", who=HAND_NAMES[hand], points=points)


def _player_errs(duty: Duty, house: House, totals: Totals | None) -> list[Text]:
    """The Player has this duty, and does the other thing."""
    points = [points for points in range(8) if house.tableau.player(points) is duty]
    if totals and totals.player not in points:
        return []
    if house.order.calls:
        act = Text("Ask for a card.") if duty is Duty.STAND else Text("Say “non”.")
        tap = Text("Tap Done as the Player's cards are turned up.")
    elif duty is Duty.STAND:
        act, tap = Text("Deal him a card."), _AS_IT_LANDS
    else:
        act, tap = Text("Deal him no card, and play on."), Text("Tap Done as you pass him over.")
    if totals:
        return [_has(P, totals.player) + act, tap]
    return [Text("If the Player has {points}:", points=_ranges(points)) + act, _NO_NATURAL, tap]


def _banker_errs(duty: Duty, house: House, totals: Totals | None) -> list[Text]:
    """The Banker has this duty, and does the other thing."""
    tableau = house.tableau
    act = Text("Draw a card for the Banker.") if duty is Duty.STAND else Text("Say that the Banker stands.")
    tap = _AS_IT_LANDS if duty is Duty.STAND else Text("Tap Done as you say it.")
    if totals is None:
        cells = [[third for third in THIRDS if tableau.banker(points, third) is duty] for points in range(8)]
        rows = [([points for points, _ in row], thirds) for thirds, row in groupby(enumerate(cells), lambda it: it[1])]
        when = [
            Text("on {points}, {when}", points=_ranges(points), when=_against(thirds))
            for points, thirds in rows
            if thirds
        ]
        return [Text("If the Banker is in one of these cases:") + act, *when, _NO_NATURAL, tap]
    may = tableau.player(totals.player)
    possible = [third for third in THIRDS if may is not (Duty.DRAW if third is None else Duty.STAND)]
    if not (thirds := [third for third in possible if tableau.banker(totals.banker, third) is duty]):
        return []
    only = [] if thirds == possible else [Text("Only {when}.", when=_when(thirds))]
    return [_has(B, totals.banker) + act, *only, tap]


def _against(thirds: list[int | None]) -> Text:
    """The same as `_when`, but short enough for a row of a list."""
    if len(thirds) == len(THIRDS):
        return Text("always")
    values = [_ranges(third for third in thirds if third is not None)] if thirds != [None] else []
    return Text("against {values}", values=listed(values + [Text("no card")] * (None in thirds), Text(", or ")))


def _when(thirds: list[int | None]) -> Text:
    """In which cases, by the Player's third card."""
    values = _ranges(third for third in thirds if third is not None)
    against = [Text("against a third card of {value}", value=values)] if thirds != [None] else []
    stood = [Text("after the Player stood")] if None in thirds else []
    return listed(against + stood, Text(", or "))


def _ranges(numbers: Iterable[int]) -> Text:
    """Such as `0–3, 8 or 9`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda it: it[1] - it[0])]
    *first, last = [part for run in runs for part in ([f"{run[0]}–{run[-1]}"] if run[2:] else map(str, run))] or [""]
    return listed(map(verbatim, [", ".join(first), last] if first else [last]), Text(" or "))


def _after_a_natural(house: House, totals: Totals | None) -> list[Text]:
    if totals is None:
        return [Text("If a hand shows 8 or 9: deal the other hand a card all the same."), _AS_IT_LANDS]
    has, other = (_has(P, totals.player), B) if is_natural(totals.player) else (_has(B, totals.banker), P)
    return [has + Text("Once it is shown, deal the {who} a card all the same.", who=HAND_NAMES[other]), _AS_IT_LANDS]


def _against_the_call(house: House, totals: Totals | None) -> list[Text]:
    duty = house.tableau.player(totals.player) if totals else None
    if duty is Duty.DRAW:
        return [Text("When the Player asks for a card, deal it to the Banker instead."), _AS_IT_LANDS]
    return [
        Text("If the Player says “non”: deal him a card all the same."),
        *([] if totals else [_NO_NATURAL]),
        _AS_IT_LANDS,
    ]


def _extra_card(house: House, totals: Totals | None) -> list[Text]:
    if totals is None:
        return [Text("If a hand gets a third card: deal it a fourth."), _AS_IT_LANDS]
    duty = house.tableau.player(totals.player)
    banker_draws = duty is Duty.STAND and house.tableau.banker(totals.banker, None) is Duty.DRAW
    if not (duty is Duty.DRAW or banker_draws):
        return []
    return [
        Text("After his third card, deal the {who} a fourth.", who=HAND_NAMES[B if banker_draws else P]),
        _AS_IT_LANDS,
    ]


_AFTER_THE_DEAL: dict[str, Callable[[House, Totals | None], list[Text]]] = {
    "player_drew_must_stand": lambda house, totals: _player_errs(Duty.STAND, house, totals),
    "player_stood_must_draw": lambda house, totals: _player_errs(Duty.DRAW, house, totals),
    "banker_drew_must_stand": lambda house, totals: _banker_errs(Duty.STAND, house, totals),
    "banker_stood_must_draw": lambda house, totals: _banker_errs(Duty.DRAW, house, totals),
    "draw_after_natural": _after_a_natural,
    "card_against_call": _against_the_call,
    "extra_card": _extra_card,
}
