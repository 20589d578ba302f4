"""Call the draw: totals, and every cell of the tableau."""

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
from croupier.school.exercise import Option, Prompt, Question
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
    return 4 if on_an_edge else 1.5 if tableau.banker_against_any(points) is None else 0.3


def skills(house: House) -> dict[str, float]:
    """Each with its share of the questions."""
    return {
        "total of 2": 10,
        "total of 3": 14,
        **{f"player {points}": 4 if 4 <= points <= 6 else 1.5 for points in range(10)},
        **{banker_cell(b, third): banker_weight(house.tableau, b, third) for b in range(8) for third in THIRDS},
        "banker natural": 3,
    }


def make(skill: str, house: House, rng: Random) -> Question:
    pack = Pack(rng, house.decks)
    match skill.split():
        case ["total", _, count]:
            return _total(skill, [pack.take() for _ in range(int(count))])
        case ["player", points]:
            return _player(skill, house, pack.hand(int(points)), pack.hand(7))
        case ["banker", points, _, third] if third != "stood":
            card = pack.worth(int(third))
            return _banker(skill, house, pack.hand(int(points)), pack.hand(0), card)
        case ["banker", points, _, _]:
            return _banker(skill, house, pack.hand(int(points)), pack.hand(7), None)
    return _banker(skill, house, pack.hand(rng.choice((8, 9))), pack.hand(7), None)


def another(house: House, rng: Random, instead_of: str) -> Question:
    """On another skill, so that knowing the first question is no help."""
    weights = {skill: weight for skill, weight in skills(house).items() if skill != instead_of}
    return make(rng.choices(list(weights), list(weights.values()))[0], house, rng)


def first_four(player: tuple[Card, Card], banker: tuple[Card, Card]) -> list[Entry]:
    return [Deal(cards[n], hand) for n in (0, 1) for hand, cards in ((Hand.PLAYER, player), (Hand.BANKER, banker))]


def _judged(house: House, entries: list[Entry]) -> Judgement:
    return judgement(play_all(Game(house), [Say("close"), *entries]))


def _total(skill: str, cards: list[Card]) -> Question:
    points = total(cards)
    working = " + ".join(str(card.value) for card in cards) + f" = {sum(card.value or 0 for card in cards)}"
    prompt = Prompt(
        ask=Text("What is this hand worth?"),
        hands={"hand": tuple(map(str, cards))},
        options=_TOTALS,
        limit_ms=LIMIT_MS,
    )
    why = Text("{working}. Only the last digit counts: {points}.", working=working, points=points)
    return Question(drill="draw", skill=skill, prompt=prompt, key=str(points), why=why)


def _player(skill: str, house: House, player: tuple[Card, Card], banker: tuple[Card, Card]) -> Question:
    now, points = _judged(house, first_four(player, banker)), total(player)
    prompt = Prompt(
        ask=Text("What does the Player do?"),
        hands={"player": tuple(map(str, player))},
        options=CALLS,
        limit_ms=LIMIT_MS,
    )
    why = words.player_rule(points or 0, now.player_duty) if now.player_duty else words.why(now)
    return Question(drill="draw", skill=skill, prompt=prompt, key=now.player_duty or "natural", why=why)


def _banker(
    skill: str, house: House, banker: tuple[Card, Card], player: tuple[Card, Card], third: Card | None
) -> Question:
    played: list[Entry] = [Say("carte"), Deal(third, Hand.PLAYER)] if third else [Say("non")]
    now = _judged(house, first_four(player, banker) + played)
    prompt = Prompt(
        ask=Text("What does the Banker do?"),
        facts=() if third else (Text("The Player said “non”."),),
        hands={"player": ("XX", "XX", *([str(third)] if third else [])), "banker": tuple(map(str, banker))},
        options=CALLS,
        limit_ms=LIMIT_MS,
    )
    return Question(drill="draw", skill=skill, prompt=prompt, key=now.banker_duty or "natural", why=words.why(now))
