"""Which fault the coup in hand is to have: the next on a stacked shoe's sheet, or one for the accomplice."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import Annotated

from pydantic import Field

from croupier.game.rules.cards import CARDS, total
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.school.exercise import Frozen, Seed
from croupier.school.tables import cues
from croupier.school.tables.facts import Plant, Seen
from croupier.school.tables.stack import Faults, OneIn, Stacked

_FOUR = len(DEAL_ORDER)
STRAIGHT = Plant()


class Planting(Frozen):
    """What an accomplice is to plant in a shuffled shoe."""

    faults: Faults = ()
    weak: Annotated[bool, Field(description="Let the trainee's weak skills pick the faults.")] = False
    one_in: OneIn = 3
    seed: Seed


def for_the_accomplice(
    terms: Planting, seat: cues.Seat, earlier: Sequence[str | None], seen: Seen, counted: bool, house: House
) -> Plant | None:
    """None while the choice waits for the first four cards, which it does only if they are `counted` by a sabot camera.

    `earlier` has the fault that was planted in each coup so far. One that found no occasion is made up for later.
    """
    done = Counter(filter(None, earlier))
    if done.total() >= _due(terms, len(earlier) + 1) or len(seen.cards) > _FOUR:
        return STRAIGHT
    rng = Random(f"{terms.seed} cue {len(earlier)}")
    # Those that he has met least come first, or the faults that need no occasion would crowd out the rest.
    faults = [it for it in terms.faults if cues.can_do(seat, it) and not (seen.cards and it in cues.IN_THE_DEAL)]
    faults.sort(key=lambda fault: rng.expovariate(1) * (1 + done[fault]) ** 2)
    if faults and faults[0] not in cues.IN_THE_DEAL and counted and len(seen.cards) < _FOUR:
        return None
    totals = _totals(seen) if counted else None
    return next(filter(None, (cues.cue(fault, house, totals, rng) for fault in faults)), STRAIGHT)


def _due(terms: Planting, coups: int) -> int:
    """How many faults are due in so many coups. Each run of twice `one_in` has two, at random places."""
    runs, rest = divmod(coups, 2 * terms.one_in)
    places = Random(f"{terms.seed} run {runs}").sample(range(2 * terms.one_in), 2)
    return 2 * runs + sum(place < rest for place in places)


def _totals(seen: Seen) -> cues.Totals | None:
    cards = [CARDS[it.card] for it in seen.cards]
    player, banker = total(cards[0::2]), total(cards[1::2])
    return None if len(cards) != _FOUR or player is None or banker is None else cues.Totals(player, banker)


def place_in_the_stack(shoe: Sequence[Stacked], expected: int, seen: Seen) -> int | None:
    """Finds a coup by its first cards, so that a skipped one does not upset the rest. With none, it is the next.

    They are compared in any order, since an overhead camera sees them as they are turned up. One may have been misread.
    """
    out = [card for it in seen.cards[:_FOUR] if (card := CARDS[it.card]).value is not None]

    def misses(at: int) -> int:
        left = [CARDS[code] for code in shoe[at].cards]
        for card in out:
            if same := next((it for it in left if card.could_be(it)), None):
                left.remove(same)
        return len(out) - (len(shoe[at].cards) - len(left))

    spare = len(out) == _FOUR or not seen.is_trusted
    fitting = [at for at in range(len(shoe)) if (misses(at) <= spare if at == expected else out[1:] and not misses(at))]
    return min(fitting, key=lambda at: (misses(at), at < expected, abs(at - expected)), default=None)


def from_the_stack(coup: Stacked) -> Plant:
    tap = [Text("Tap Done as this shows: {fault}", fault=coup.fault.what)] if coup.fault else []
    return Plant(
        fault=coup.fault.code if coup.fault else None,
        lines=(*coup.script, *tap),
        cards=coup.cards,
        cards_out=coup.cards_out,
        with_card=coup.with_card,
    )
