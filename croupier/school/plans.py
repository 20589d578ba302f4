"""What happens in a coup to watch.

Every misdeal is planned with a clean twin that looks the same until the fault shows, and a coin picks between them.
So nothing that comes earlier, be it a rare cell, the stop card or an emptying sabot, tells which of the two it is.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from croupier.game.rules.cards import DECK, HIDDEN, Card, Hand, is_natural, total
from croupier.game.rules.coup import DEAL_ORDER, Call
from croupier.game.rules.house import STANDARD, House
from croupier.game.rules.order import Order
from croupier.game.rules.shoe import Shoe
from croupier.game.rules.tableau import Duty
from croupier.game.text import Text
from croupier.school.draw import THIRDS, banker_weight
from croupier.school.pack import Pack

P, B = Hand.PLAYER, Hand.BANKER
_RANKS = {
    "A": Text("rank in a sentence|A"),
    "J": Text("rank in a sentence|J"),
    "Q": Text("rank in a sentence|Q"),
    "K": Text("rank in a sentence|K"),
}
CHOICE = "choice"
"""Whichever way a Banker's choice goes it is legal, so its faulty twin goes wrong in some other way, afterwards."""
_FEW = 5


@dataclass(frozen=True)
class Plan:
    player: tuple[Card, Card]
    banker: tuple[Card, Card]
    call: Call | None
    """None if the Player shows a natural. In a game with no calls, it stands for what his hand does."""
    third: Card | None
    drawn: Card | None = None
    """The Banker's third card."""
    order: tuple[Hand, ...] = DEAL_ORDER
    bets: int = 1
    """How many guests speak before the bets are closed."""
    fault: str | None = None
    at: int = 0
    """Which of the first four cards a mishap befalls."""
    spare: tuple[Card, ...] = ()
    """Cards that only the fault needs."""
    extra_to: Hand | None = None
    stop_card: bool = False
    shoe: Shoe = Shoe()  # noqa: RUF009 (a tuple)
    note: Text | None = None
    play: Order = STANDARD.order
    """The game's order of play."""


Twins = tuple[Plan, Plan]
"""The clean coup, then the misdeal."""


class Planner:
    def __init__(self, house: House, rng: Random, pack: Pack | None = None) -> None:
        self.house, self.tableau, self.rng = house, house.tableau, rng
        self.pack = pack or Pack(rng, house.decks)

    def twins(self, skill: str) -> Twins:
        if skill in _PLANNERS:
            return _PLANNERS[skill](self)
        clean = self.lawful(self.rng.randrange(10), self.rng.randrange(10))
        return clean, replace(clean, fault=skill, at=0 if skill == "early_card" else self.rng.randrange(3))

    def lawful(self, player: int, banker: int, third: int | None = None, call: Call | None = None) -> Plan:
        """Where a hand may choose and `call` does not say, a coin decides."""
        card = self.pack.take() if third is None else self.pack.worth(third)
        if call is None and not is_natural(player):
            call = "carte" if self.draws(self.tableau.player(player)) else "non"
        given = card if call == "carte" and not is_natural(banker) else None
        plan = Plan(
            self.pack.hand(player),
            self.pack.hand(banker),
            call,
            given,
            bets=self.rng.randint(1, 2),
            play=self.house.order,
        )
        return plan if is_natural(player) or is_natural(banker) else self.banker_obeys(plan)

    def banker_obeys(self, plan: Plan) -> Plan:
        duty = self.tableau.banker(total(plan.banker) or 0, plan.third.value if plan.third else None)
        return replace(plan, drawn=self.pack.take() if self.draws(duty) else None)

    def draws(self, duty: Duty) -> bool:
        return duty is Duty.DRAW or (duty is Duty.CHOOSE and self.rng.random() < 0.5)

    def player_total(self, call: Call) -> int:
        """One on which this call is legal, and 5 as often as not, since either call looks odd there."""
        wrong = Duty.STAND if call == "carte" else Duty.DRAW
        legal = [points for points in range(8) if self.tableau.player(points) is not wrong]
        return 5 if 5 in legal and self.rng.random() < 0.45 else self.rng.choice(legal)

    def in_cell(self, duty: Duty) -> Plan:
        cells = [(b, third) for b in range(8) for third in THIRDS if self.tableau.banker(b, third) is duty]
        banker, third = self.rng.choices(cells, [banker_weight(self.tableau, *cell) for cell in cells])[0]
        call: Call = "non" if third is None else "carte"
        return self.lawful(self.player_total(call), banker, third, call)

    def with_call(self, call: Call) -> Plan:
        return self.lawful(self.player_total(call), self.rng.randrange(8), call=call)


def _with_false_call(it: Planner, clean: Plan) -> Twins:
    """The Player makes the same call, on a total that forbids it."""
    asked = clean.call == "carte"
    duty, fault = (Duty.STAND, "player_drew_must_stand") if asked else (Duty.DRAW, "player_stood_must_draw")
    points = it.rng.choice([points for points in range(8) if it.tableau.player(points) is duty])
    return clean, replace(clean, player=it.pack.hand(points), fault=fault)


def _player_errs(it: Planner, call: Call, fault: str) -> Twins:
    """His hand does what `call` says, and must not. Where it is on show by then, the twins hold the same cards."""
    if it.house.order.calls:
        return _with_false_call(it, it.with_call(call))
    clean = it.with_call("non" if call == "carte" else "carte")
    return clean, it.banker_obeys(replace(clean, call=call, third=None if clean.third else it.pack.take(), fault=fault))


def _with_extra_card(it: Planner, clean: Plan, hand: Hand) -> Twins:
    return clean, replace(clean, fault="extra_card", extra_to=hand, spare=(it.pack.take(),))


def _banker_drew(it: Planner) -> Twins:
    clean = it.in_cell(Duty.STAND)
    return clean, replace(clean, drawn=it.pack.take(), fault="banker_drew_must_stand")


def _banker_stood(it: Planner) -> Twins:
    clean = it.in_cell(Duty.DRAW)
    return clean, replace(clean, drawn=None, fault="banker_stood_must_draw")


def _choice(it: Planner) -> Twins:
    clean = it.in_cell(Duty.CHOOSE)
    if clean.drawn and it.rng.random() < 0.4:
        return _with_extra_card(it, clean, B)
    return _with_false_call(it, clean)


def _after_natural(it: Planner) -> Twins:
    natural, fault = it.rng.choice((8, 9)), "draw_after_natural"
    if it.rng.random() < 0.5:
        clean = it.lawful(natural, it.rng.randrange(6))
        return clean, replace(clean, drawn=it.pack.take(), fault=fault)
    clean = it.lawful(it.player_total("carte"), natural, call="carte")
    return clean, replace(clean, third=it.pack.take(), fault=fault)


def _against_call(it: Planner) -> Twins:
    call: Call = it.rng.choice(("carte", "non"))
    # On a free 5 the call is all that is broken, so no other name fits the fault.
    points = 5 if it.tableau.player(5) is Duty.CHOOSE else it.player_total(call)
    clean = it.lawful(points, it.rng.randrange(8), call=call)
    faulty = replace(clean, third=None if clean.third else it.pack.take(), fault="card_against_call")
    return clean, it.banker_obeys(faulty)


def _wrong_order(it: Planner) -> Twins:
    clean = it.lawful(it.rng.randrange(10), it.rng.randrange(10))
    order = it.rng.choice(((B, P, B, P), (P, P, B, B), (P, B, B, P)))
    return clean, replace(clean, order=order, fault="wrong_order")


def _extra_card(it: Planner) -> Twins:
    hand = it.rng.choice((P, B))
    return _with_extra_card(it, it.with_call("carte") if hand is P else it.in_cell(Duty.DRAW), hand)


def _switched(it: Planner) -> Twins:
    """Without a camera, only a card that was dealt face up can be seen to change."""
    clean = it.with_call("carte")
    other = it.pack.take(lambda card: clean.third is not None and card.value != clean.third.value)
    return clean, replace(clean, fault="card_switched", spare=(other,))


def _foreign(it: Planner) -> Twins:
    spent, decks = it.pack.take_every_copy(), it.house.decks
    alike, other = it.pack.take(lambda card: card.rank == spent.rank), it.pack.take()
    name = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}[spent.suit]
    rank = _RANKS.get(spent.rank, spent.rank)
    note = Text(
        "A {decks}-deck shoe. The {rank}{suit} has already come {decks} times.", decks=decks, rank=rank, suit=name
    )
    if decks == 1:
        note = Text("A 1-deck shoe. The {rank}{suit} has already come once.", rank=rank, suit=name)
    clean = it.lawful(it.rng.randrange(10), total((alike, other)) or 0)
    clean = replace(clean, banker=(alike, other), note=note, shoe=Shoe(1, decks, seen=(str(spent),) * decks))
    return clean, replace(clean, banker=(spent, other), fault="foreign_card")


def _after_stop_card(it: Planner) -> Twins:
    clean = replace(it.lawful(it.rng.randrange(10), it.rng.randrange(10)), stop_card=True, at=it.rng.randint(1, 3))
    if it.house.after_stop_card == "one-more":
        note = Text("The stop card came in the coup before this.")
        clean = replace(clean, at=0, note=note)
    return clean, replace(clean, fault="dealt_after_stop_card", spare=tuple(it.pack.take() for _ in range(4)))


def _exhausted(it: Planner) -> Twins:
    banker, decks = it.rng.randint(3, 6), it.house.decks
    stands, draws = (
        it.rng.choice([third for third in range(10) if it.tableau.banker(banker, third) is duty])
        for duty in (Duty.STAND, Duty.DRAW)
    )
    forcing = it.pack.worth(draws)
    clean = replace(
        it.lawful(it.player_total("carte"), banker, stands, "carte"),
        shoe=Shoe(1, decks, sealed=(HIDDEN,) * (decks * len(DECK) - _FEW), last_coup=1),
        note=Text("The last coup of the shoe."),
    )
    return clean, replace(clean, third=forcing, fault="shoe_exhausted")


# Any other fault is a mishap that can befall any lawful coup.
_PLANNERS: dict[str, Callable[[Planner], Twins]] = {
    CHOICE: _choice,
    "wrong_order": _wrong_order,
    "draw_after_natural": _after_natural,
    "player_drew_must_stand": lambda it: _player_errs(it, "carte", "player_drew_must_stand"),
    "player_stood_must_draw": lambda it: _player_errs(it, "non", "player_stood_must_draw"),
    "banker_drew_must_stand": _banker_drew,
    "banker_stood_must_draw": _banker_stood,
    "card_against_call": _against_call,
    "extra_card": _extra_card,
    "card_switched": _switched,
    "foreign_card": _foreign,
    "dealt_after_stop_card": _after_stop_card,
    "shoe_exhausted": _exhausted,
}
