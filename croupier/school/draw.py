"""Call the draw: totals, and every cell of the tableau."""

from collections.abc import Mapping, Sequence
from random import Random

from croupier.game.play.entries import Deal, Entry, Say
from croupier.game.play.fold import play_all
from croupier.game.play.state import Game, judgement
from croupier.game.rules.cards import Card, Hand, total
from croupier.game.rules.house import House
from croupier.game.rules.referee import Judgement
from croupier.game.rules.tableau import Duty, Tableau
from croupier.game.text import Text, verbatim
from croupier.game.wording import words
from croupier.school.exercise import DrillQuestion, Option, Prompt
from croupier.school.games import worded
from croupier.school.pack import Pack

LIMIT_MS = 10_000
THIRDS = (None, *range(10))
CALLS = (
    Option(value="draw", label=Text("Draws")),
    Option(value="stand", label=Text("Stands")),
    Option(value="choose", label=Text("May choose")),
    Option(value="natural", label=Text("Natural")),
)
_TOTALS = tuple(Option(value=str(n), label=verbatim(str(n))) for n in range(10))


def banker_cell(points: int, third: int | None) -> str:
    return f"banker {points} v {'stood' if third is None else third}"


def banker_weight(tableau: Tableau, points: int, third: int | None) -> float:
    """Choices and the edges of a row are where croupiers slip, and a shoe seldom brings them."""
    duty = tableau.banker(points, third)
    if duty is Duty.CHOOSE:
        return 8
    if third is None:
        return 4 if 4 <= points <= 6 else 1
    on_an_edge = any(tableau.banker(points, other) is not duty for other in (third - 1, third + 1) if 0 <= other <= 9)
    return 4 if on_an_edge else 1.5 if tableau.banker_against(points, None) is None else 0.3


def skills(house: House) -> dict[str, float]:
    """Each with its share of the questions."""
    return {
        "total of 2": 10,
        "total of 3": 14,
        **{f"player {points}": 4 if 4 <= points <= 6 else 1.5 for points in range(10)},
        **{banker_cell(b, third): banker_weight(house.tableau, b, third) for b in range(8) for third in THIRDS},
        "banker natural": 3,
    }


def make(skill: str, house: House, rng: Random) -> DrillQuestion:
    pack = Pack(rng, house.decks)
    match skill.split():
        case ["total", _, count]:
            return _total(skill, [pack.take() for _ in range(int(count))])
        case ["player", points]:
            return _player(skill, house, pack.hand(int(points)), pack.hand(_beside(house, rng, 7, range(8))))
        case ["banker", points, _, third] if third != "stood":
            card = pack.worth(int(third))
            return _banker(skill, house, pack.hand(int(points)), pack.hand(_beside(house, rng, 0, range(6))), card)
        case ["banker", points, _, _]:
            return _banker(skill, house, pack.hand(int(points)), pack.hand(_beside(house, rng, 7, (6, 7))), None)
    banker, player = pack.hand(rng.choice((8, 9))), pack.hand(_beside(house, rng, 7, range(8)))
    return _banker(skill, house, banker, player, None) if house.order.calls else _player(skill, house, player, banker)


def _beside(house: House, rng: Random, unseen: int, on_show: Sequence[int]) -> int:
    """The total of the hand that is not asked about. It must vary only in a game where it can be seen."""
    return unseen if house.order.calls else rng.choice(on_show)


def another(house: House, rng: Random, instead_of: str, among: Mapping[str, float] | None = None) -> DrillQuestion:
    """On another skill, so that knowing the first question is no help."""
    weights = {skill: weight for skill, weight in (among or skills(house)).items() if skill != instead_of}
    return make(rng.choices(list(weights), list(weights.values()))[0], house, rng)


def first_four(player: tuple[Card, Card], banker: tuple[Card, Card]) -> list[Entry]:
    return [Deal(cards[n], hand) for n in (0, 1) for hand, cards in ((Hand.PLAYER, player), (Hand.BANKER, banker))]


def _judged(house: House, entries: list[Entry]) -> Judgement:
    return judgement(play_all(Game(house), [Say("close"), *entries]))


def _total(skill: str, cards: list[Card]) -> DrillQuestion:
    points = total(cards)
    working = " + ".join(str(card.value) for card in cards) + f" = {sum(card.value or 0 for card in cards)}"
    prompt = Prompt(
        ask=Text("What is this hand worth?"),
        hands={"hand": tuple(map(str, cards))},
        options=_TOTALS,
        limit_ms=LIMIT_MS,
    )
    why = Text("{working}. Only the last digit counts: {points}.", working=working, points=points)
    return DrillQuestion(drill="draw", skill=skill, prompt=prompt, key=str(points), why=why)


def _player(skill: str, house: House, player: tuple[Card, Card], banker: tuple[Card, Card]) -> DrillQuestion:
    now, points = _judged(house, first_four(player, banker)), total(player)
    hands = {"player": tuple(map(str, player))} | ({} if house.order.calls else {"banker": tuple(map(str, banker))})
    why = words.player_rule(points or 0, now.player_duty) if now.player_duty else words.why(now)
    return _asked(skill, house, Text("What does the Player do?"), hands, now.player_duty, why)


def _banker(
    skill: str, house: House, banker: tuple[Card, Card], player: tuple[Card, Card], third: Card | None
) -> DrillQuestion:
    calls, drawn = house.order.calls, [third] if third else []
    said: list[Entry] = [Say("carte" if third else "non")] if calls else []
    now = _judged(house, [*first_four(player, banker), *said, *(Deal(card, Hand.PLAYER) for card in drawn)])
    first_two = ("XX", "XX") if calls else player
    hands = {"player": tuple(map(str, (*first_two, *drawn))), "banker": tuple(map(str, banker))}
    facts = [Text("The Player said “non”.")] if calls and not third else []
    return _asked(skill, house, Text("What does the Banker do?"), hands, now.banker_duty, words.why(now), *facts)


def _asked(
    skill: str, house: House, ask: Text, hands: dict[str, tuple[str, ...]], duty: Duty | None, why: Text, *facts: Text
) -> DrillQuestion:
    possible = (call for call in CALLS if house.order.calls or call.value != "choose")
    options = tuple(Option(value=call.value, label=worded(call.label, house)) for call in possible)
    ask, why = worded(ask, house), worded(why, house)
    prompt = Prompt(ask=ask, facts=facts, hands=hands, options=options, limit_ms=LIMIT_MS)
    return DrillQuestion(drill="draw", skill=skill, prompt=prompt, key=duty or "natural", why=why)
