"""Take and pay. Each key is worked out again from what the trainee is shown."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from croupier.game.house import HOUSES
from croupier.game.log import check_coup
from croupier.school import paying

PUNTO = HOUSES["punto-banco"]
OTHER = replace(PUNTO, tie_pays=9, pair_pays=0, commission=Decimal(0), seats=2, decks=1, dealing="face-up")


def gains(prompt, house):
    """By wager: what it wins before commission, 0 if it stands, and None if it loses."""
    player, banker = prompt.hands["player"], prompt.hands["banker"]
    dealt = [f"P:{player[0]} B:{banker[0]} P:{player[1]} B:{banker[1]}"]
    dealt += [f"P:{card}" for card in player[2:]] + [f"B:{card}" for card in banker[2:]]
    coup = check_coup(" ".join(dealt), house)
    assert coup.status == "clean"
    odds = {"player": 0, "banker": 0, "tie": house.tie_pays} if coup.winner == "tie" else {coup.winner: 1}
    odds |= {f"{hand}_pair": 11 for hand, cards in prompt.hands.items() if cards[0][:-1] == cards[1][:-1]}
    return {it: odds[it.on] * sum(it.chips) if it.on in odds else None for it in prompt.wagers}


def answer(question, house):
    won = gains(question.prompt, house)
    asked = [it for it in won if it.asked]
    if question.skill == "taking order":
        left = sorted((it for it in won if not it.done), key=lambda it: it.seat)
        moves = [f"loses {it.seat}" for it in left if won[it] is None] + [f"wins {it.seat}" for it in left if won[it]]
        return [*moves, "clear"][0]
    if question.skill == "bet fate":
        return {None: "loses", 0: "stands"}.get(won[asked[0]], "wins")
    commission = sum((won[it] or 0) * house.commission / 100 for it in asked if it.on == "banker")
    return f"{commission if question.skill == 'commission' else sum(won[it] or 0 for it in asked) - commission:.2f}"


@pytest.mark.parametrize(
    ("house", "skill"), [(house, skill) for house in (PUNTO, OTHER) for skill in paying.skills(house)]
)
def test_the_key_follows_from_the_cards_and_chips_on_show(house, skill):
    for seed in range(12):
        question = paying.make(skill, house, Random(seed))
        assert question.key == answer(question, house)
        offered = [option.value for option in question.prompt.options]
        assert question.key in offered if offered else Decimal(question.key) > 0
        assert "ponte" not in question.why.fr.lower() and "banque" not in question.why.fr.lower()


@pytest.mark.slow
def test_the_questions_have_ties_pairs_and_cards_that_only_look_like_a_pair():
    fates = [paying.make("bet fate", PUNTO, Random(seed)) for seed in range(80)]
    met = {(next(it.on for it in each.prompt.wagers if it.asked).split("_")[-1], each.key) for each in fates}
    assert met >= {("banker", "stands"), ("tie", "wins"), ("tie", "loses"), ("pair", "wins"), ("pair", "loses")}
    firsts = [{card[0] for card in cards[:2]} for each in fates for cards in each.prompt.hands.values()]
    assert any(len(ranks) == 2 and ranks <= set("1JQK") for ranks in firsts)
    moves = {paying.make("taking order", PUNTO, Random(seed)).key.split()[0] for seed in range(40)}
    assert moves == {"loses", "wins", "clear"}


def test_a_house_with_no_commission_and_no_pair_is_asked_about_neither():
    assert set(paying.skills(PUNTO)) - set(paying.skills(OTHER)) == {"commission", "paying pair"}
