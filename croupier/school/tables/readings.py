"""What the referee makes of the cards that a table's cameras saw.

A sabot camera does not see who got a card, and no camera hears a call. So each way in which the coup may have gone is
put to the referee. A misdeal is proved if every reading has one, and a fault is ruled out if no reading has it.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from croupier.game.rules.cards import CARDS, HIDDEN, Hand, is_natural, total
from croupier.game.rules.coup import DEAL_ORDER, Call, Coup, Dealt, Fault
from croupier.game.rules.house import House
from croupier.game.rules.referee import DEPARTURES, Judgement, Step, judge
from croupier.school.tables.facts import Seen, SeenCard

_FOUR = len(DEAL_ORDER)
_MOST_CARDS = 7
"""Six, and one too many. More may be two coups run together, and nothing is made of them."""
_UNSHOWN = (("KS", "KH"), ("5S", "KH"), ("6S", "KH"))
"""A hand for each duty that a Player may have while his cards are face down."""


class Finding(NamedTuple):
    faults: tuple[str, ...]
    """The names that fit what went wrong, the likeliest first. Empty if nothing did."""
    proved: bool = True
    """False if it rests on the trainee's own word that no more cards were coming."""


def at_a_stop(seen: Seen, stopped: int, named: str | None, house: House) -> Finding | None:
    """What was wrong when play was stopped. None if the cameras cannot say."""
    if not seen.is_trusted:
        return None
    # A camera tells of a card a moment after the table has seen it, and a guest may play on for as long.
    moments = seen.until(stopped), seen.until(stopped + seen.lag_ms)
    for then in moments:
        if faults := _in_every([_faults(coup, then, house) for coup in _readings(then)]):
            return Finding(faults)
    if named is None:
        return None
    left_undone = [
        _faults(coup, moments[0], house) + _omissions(coup, moments[0], house) for coup in _readings(moments[0])
    ]
    if named == seen.noticed or named in _in_every(left_undone):
        return Finding((named,), proved=named == seen.noticed)
    return Finding(()) if all(rules_out(then, named, house) for then in moments) else None


def at_the_end(seen: Seen, house: House) -> Finding | None:
    """What was wrong with a coup that nobody stopped. None if the cameras cannot say, or he could not see it."""
    if seen.doubtful or not (coups := [coup._replace(ended=True) for coup in _readings(seen)]):
        return None
    # With no overhead camera, the Player is taken to have shown by the end.
    stayed_down = seen.shown is None and "overhead" in seen.cameras
    verdicts = [referee(coup, house) for coup in coups]
    visible = [referee(on_show(coup, seen, house), house) for coup in coups] if stayed_down else verdicts
    if faults := _in_every([[now.fault.code] if now.fault else [] for now in visible]):
        return Finding(faults) if seen.is_trusted else None
    return Finding(()) if seen.noticed is None and any(now.winner for now in verdicts) else None


def rules_out(seen: Seen, code: str, house: House) -> bool:
    """Whether the coup is free of this fault, whatever was called and whatever the Player holds face down."""
    known = [CARDS[it.card].value is not None for it in seen.cards if it not in _players_own(seen)]
    if (
        not seen.is_trusted
        or code not in DEPARTURES
        or (any(known) and not all(known))
        or len(seen.cards) > _MOST_CARDS
    ):
        return False
    calls: tuple[Call | None, ...] = (seen.call,) if seen.call or not house.order.calls else (None, "carte", "non")
    coups = (coup._replace(call=call) for coup in _readings(seen, any_order=True) for call in calls)
    guesses = (guess for coup in coups for guess in _with_the_player_guessed(coup))
    return not any(code in _faults(coup, seen, house) + _omissions(coup, seen, house) for coup in guesses)


def is_played_out(seen: Seen, house: House) -> bool:
    return any(referee(coup, house).turn.step is Step.OVER for coup in _readings(seen))


def as_the_table_has_it(seen: Seen) -> Coup | None:
    return next(iter(_readings(seen)), None) if seen.is_trusted else None


def likeliest(seen: Seen, house: House, fault: str | None) -> Coup | None:
    """The first reading that has this fault, or with None that has none."""
    for coup in _readings(seen) if seen.is_trusted or not (fault or seen.doubtful) else ():
        faults = _faults(coup, seen, house)
        if (fault in faults + _omissions(coup, seen, house)) if fault else not faults:
            return coup
    return None


def time_of_card(seen: Seen, code: str, house: House) -> int | None:
    """When the card came with which this fault could be seen. None if no card made it plain."""
    if coup := likeliest(seen, house, code):
        for out, card in enumerate(seen.cards, 1):
            so_far = on_show(coup._replace(cards=coup.cards[:out], flags=()), seen.until(card.time - 1), house)
            if (fault := referee(so_far, house).fault) and fault.code == code:
                return card.time
    return None


def referee(coup: Coup, house: House) -> Judgement:
    return judge(coup, house.tableau, order=house.order)


def on_show(coup: Coup, seen: Seen, house: House) -> Coup:
    """The coup as the trainee sees it: without the Player's first two cards, while those lie face down.

    A Player with a natural shows it, unless he calls or takes a card. With no word entered, one with no card has stood.
    """
    held = coup.held(Hand.PLAYER)
    shows_natural = is_natural(total(dealt.card for dealt in held[:2])) and not (coup.call or held[2:])
    if not house.order.calls or seen.shown is not None or shows_natural:
        return coup
    cards = tuple(dealt._replace(card=HIDDEN) if dealt in held[:2] else dealt for dealt in coup.cards)
    return coup._replace(cards=cards, call=coup.call or (None if held[2:] else "non"))


def _readings(seen: Seen, any_order: bool = False) -> list[Coup]:
    """The table's own first. Cards after the fourth that nobody placed go to either hand; with `any_order` all do."""
    if len(seen.cards) > _MOST_CARDS:
        return []
    ways = []
    for at, card in enumerate(seen.cards):
        usual = card.hand or (DEAL_ORDER[at] if at < _FOUR else Hand.PLAYER if at == _FOUR else Hand.BANKER)
        is_fixed = card.placed or (at < _FOUR and not any_order)
        hands = [usual, *(hand for hand in Hand if hand is not usual and not is_fixed)]
        ways.append([Dealt(card.id, CARDS[card.card], hand) for hand in hands])
    flags = tuple(Fault(0, code) for code in seen.mishaps)
    coups = (Coup(cards, call=seen.call, flags=flags) for cards in product(*ways))
    # However the first four go, two go to each hand.
    return [it for it in coups if not any_order or all(_among_the_four(it, hand) <= 2 for hand in Hand)]


def _among_the_four(coup: Coup, hand: Hand) -> int:
    return sum(dealt.hand is hand for dealt in coup.cards[:_FOUR])


def _faults(coup: Coup, seen: Seen, house: House) -> list[str]:
    """While play goes on. He goes by the cards on show, and the cameras may know more, so both are judged."""
    shown, known = referee(on_show(coup, seen, house), house), referee(coup, house)
    false_call = ["player_drew_must_stand"] if known.turn.step is Step.FALSE_CALL else []
    return [now.fault.code for now in (shown, known) if now.fault] + false_call


def _omissions(coup: Coup, seen: Seen, house: House) -> list[str]:
    """What is wrong if no more cards are coming."""
    return _faults(coup._replace(ended=True), seen, house)


def _in_every(found: list[list[str]]) -> tuple[str, ...]:
    """Each fault of any reading, provided that no reading is clean."""
    return tuple(dict.fromkeys(code for faults in found for code in faults)) if all(found) else ()


def _players_own(seen: Seen) -> list[SeenCard]:
    return [it for it in seen.cards if it.hand is Hand.PLAYER][:2]


def _with_the_player_guessed(coup: Coup) -> Iterator[Coup]:
    held = coup.held(Hand.PLAYER)[:2]
    if total(dealt.card for dealt in held) is not None:
        yield coup
        return
    for codes in _UNSHOWN:
        faces = {dealt.id: CARDS[code] for dealt, code in zip(held, codes, strict=False)}
        yield coup._replace(cards=tuple(it._replace(card=faces.get(it.id, it.card)) for it in coup.cards))
