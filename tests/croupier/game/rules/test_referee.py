from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.game.house import HOUSES
from croupier.game.play.presses import card_due
from croupier.game.play.state import judgement
from croupier.game.rules.cards import Hand
from croupier.game.rules.house import House
from croupier.game.rules.referee import Step
from croupier.game.wording.words import announce, why
from tests.croupier.game.stories import RANK, discreet, fault, four, live, one, then

THIRDS = [None, *range(10)]


def banker_may(banker, third):
    """Whether he may (draw, stand). Written from the rules, and not from the product's table."""
    if third is None:
        return banker <= 5, banker > 5
    if (banker, third) in ((3, 9), (5, 4)):
        return True, True
    draws = (
        banker <= 2
        or (banker == 3 and third != 8)
        or (banker == 4 and 2 <= third <= 7)
        or (banker == 5 and 4 <= third <= 7)
        or (banker == 6 and third in (6, 7))
    )
    return draws, not draws


def oracle(player, banker, p3, b3):
    if player >= 8 or banker >= 8:
        return None if p3 is None and b3 is None else "draw_after_natural"
    if p3 is not None and player >= 6:
        return "player_drew_must_stand"
    if p3 is None and player <= 4:
        return "player_stood_must_draw"
    may_draw, may_stand = banker_may(banker, p3)
    if b3 is None:
        return None if may_stand else "banker_stood_must_draw"
    return None if may_draw else "banker_drew_must_stand"


def line(player, banker, p3, b3):
    return four(player, banker) + "".join(f" {h}:{RANK[v]}C" for h, v in (("P", p3), ("B", b3)) if v is not None)


def winner(player, banker, p3, b3):
    lead = (player + (p3 or 0)) % 10 - (banker + (b3 or 0)) % 10
    return "tie" if lead == 0 else "player" if lead > 0 else "banker"


@pytest.mark.slow
def test_every_pair_of_totals_with_every_third_card():
    for coup in product(range(10), range(10), THIRDS, THIRDS):
        got, expected = one(line(*coup)), oracle(*coup)
        wanted = ("misdeal", expected, None) if expected else ("clean", None, winner(*coup))
        assert (got["verdict"], got["fault"], got["winner"]) == wanted, coup
        if again := got["restored"]:
            dealt = [f"{h}:{again[hand][n]}" for n in range(3) for h, hand in (("P", "player"), ("B", "banker"))
                     if n < len(again[hand])]  # fmt: skip
            assert [word[2:] for word in dealt] + again["left_over"] == [word[2:] for word in line(*coup).split()]
            assert one(" ".join(dealt))["winner"] == again["winner"] is not None


def test_a_fifth_card_with_no_call_takes_the_only_legal_reading():
    for player, banker, card in product(range(10), repeat=3):
        legal = [r for r in ((card, None), (None, card)) if oracle(player, banker, *r) is None]
        got = one(f"{four(player, banker)} {RANK[card]}C".replace("P:", "").replace("B:", ""))
        assert got["verdict"] == ["misdeal", "clean", "unresolved"][len(legal)]
        assert got["winner"] == (winner(player, banker, *legal[0]) if len(legal) == 1 else None)
        assert bool(got["inferred"]) == (len(legal) < 2)


@pytest.mark.slow
@pytest.mark.parametrize("start", [live, discreet])
def test_a_legal_coup_never_raises_an_alarm_and_a_fault_never_goes_away(start):
    for coup in product(range(10), range(10), THIRDS, (None, 3)):
        player, _, p3, _ = coup
        words = line(*coup).split()
        words[4:4] = ["show:P" if player >= 8 else "non" if p3 is None else "carte", "show:B"]
        words += ["show:P", "end"]
        game, faults = start(""), []
        for word in words:
            game = then(game, word)
            faults.append(fault(game))
        faults += [fault(then(game, "stood"))] if card_due(game) else []
        assert faults[-1] == oracle(*coup), coup
        raised = [found is not None for found in faults]
        assert raised == sorted(raised), coup


@given(st.integers(0, 9), st.integers(0, 9), st.sampled_from(THIRDS), st.sampled_from(THIRDS), st.data())
def test_an_unread_card_leaves_a_legal_coup_unresolved(player, banker, p3, b3, data):
    words = line(player, banker, p3, b3).split()
    at = data.draw(st.integers(0, len(words) - 1))
    words[at] = words[at][:2] + "??"
    got = one(" ".join(words))
    assert got["winner"] is None
    assert got["verdict"] == "unresolved" or oracle(player, banker, p3, b3)


@pytest.mark.parametrize(
    ("start", "before", "entry", "code"),
    [
        (live, "P:4H", "P:5H", "wrong_order"),
        (live, four(8, 3), "B:5H", "draw_after_natural"),
        (live, four(6, 3) + " carte", "5H", "player_drew_must_stand"),
        (live, four(6, 3), "P:??", "player_drew_must_stand"),
        (live, four(4, 3), "non", "player_stood_must_draw"),
        (live, four(4, 3), "B:5H", "player_stood_must_draw"),
        (live, four(4, 7), "end", "player_stood_must_draw"),
        (live, four(4, 3) + " P:8H", "B:2H", "banker_drew_must_stand"),
        (live, four(6, 3) + " non show:B show:P", "end", "banker_stood_must_draw"),
        (live, four(5, 3) + " non", "P:2H", "card_against_call"),
        (live, four(5, 3) + " carte", "B:2H", "card_against_call"),
        (live, four(5, 3) + " B:2H", "P:2H", "wrong_order"),
        (live, four(4, 3) + " P:2H", "P:2H", "extra_card"),
        (live, "4H KS AD", "end", "short_deal"),
        (live, four(4, 3), "saw:P1=9H", "card_switched"),
        (discreet, four(6, 3) + " carte show:B 5H 2D", "show:P", "player_drew_must_stand"),
        (discreet, four(4, 7) + " non show:B", "show:P", "player_stood_must_draw"),
        (discreet, four(6, 7) + " non show:B", "B:2H", "banker_drew_must_stand"),
        (discreet, four(6, 3) + " non show:B show:P", "end", "banker_stood_must_draw"),
        (discreet, four(4, 9) + " carte P:2H", "show:B", "draw_after_natural"),
        (discreet, four(9, 3) + " non show:B 2H", "show:P", "draw_after_natural"),
    ],
)
def test_a_fault_is_flagged_when_it_becomes_certain_and_public(start, before, entry, code):
    assert fault(start(before)) is None
    if entry == "end" and code != "short_deal":
        assert fault(start(f"{before} end")) is None
        entry = "end stood"
    assert fault(start(f"{before} {entry}")) == code


def test_a_false_call_costs_nothing_when_the_banker_has_a_natural():
    assert one(four(4, 9) + " non")["verdict"] == one(four(6, 9) + " carte")["verdict"] == "clean"


@pytest.mark.parametrize(
    ("game", "code"),
    [
        (live(four(6, 4) + " carte B:3H end"), None),
        (live(four(6, 7) + " carte end"), None),
        (discreet(four(7, 6) + " carte show:B show:P end"), None),
        (live(four(6, 4) + " carte end stood"), "banker_stood_must_draw"),
        (live(four(6, 7) + " carte B:3H"), "banker_drew_must_stand"),
        (live(four(5, 7) + " carte end stood"), "card_against_call"),
    ],
)
def test_refusing_a_card_as_the_table_said_is_no_misdeal(game, code):
    assert fault(game) == code


def test_cards_known_only_by_value_are_enough():
    assert one("P:7? B:0? P:0? B:6?")["winner"] == "player"


@pytest.mark.parametrize(
    ("text", "restored"),
    [
        ("P:6H B:3S P:KD B:KC P:5S", (["6H", "KD"], ["3S", "KC", "5S"], "banker", [])),
        ("P:6H B:7S P:KD B:KC P:5S", (["6H", "KD"], ["7S", "KC"], "banker", ["5S"])),
        ("P:9H P:3S B:KD B:KC", (["9H", "KD"], ["3S", "KC"], "player", [])),
        ("P:5H B:3S P:KD B:KC carte B:8S", (["5H", "KD", "8S"], ["3S", "KC"], "tie", [])),
        ("P:4H B:3S P:KD B:KC B:5S", None),  # The Banker would need another card.
        ("P:4H B:3S P:KD B:KC B:9S", None),  # The Banker would have a choice.
        ("P:5H P:7S B:KD B:KC non", None),  # The Player would have a choice, on other cards.
    ],
)
def test_restored(text, restored):
    got = one(text)["restored"]
    assert (got and tuple(got.values())) == restored


def test_the_bankers_duty_is_announced_while_the_players_cards_are_hidden():
    now = judgement(discreet("4H KS AD 6C carte show:B 7S"))
    assert now.turn[:2] == (Step.DRAW, Hand.BANKER)
    assert announce(now).en == "Banker has six. Card for the Banker."
    assert why(now).fr == "À 6, contre une troisième carte de 7, la banque doit tirer."


def test_house_tableaux():
    assert one(four(5, 7), HOUSES["punto-banco"])["fault"] == "player_stood_must_draw"
    assert one(four(4, 3) + " P:9C", HOUSES["punto-banco"])["fault"] == "banker_stood_must_draw"
    assert one(four(6, 5), House(banker_5_after_stand="chooses"))["verdict"] == "clean"
    loose = House(tableau_binding="not-head-to-head")
    assert one("bank:100 banco:2 " + four(2, 1), loose)["verdict"] == "clean"
    assert one("bank:100 bet:2=100 " + four(2, 1), loose)["verdict"] == "misdeal"


def test_a_pass_that_is_entered_after_the_next_banco_makes_no_misdeal():
    loose = House(tableau_binding="not-head-to-head")
    assert one("bank:4=100 banco:2 pass " + four(2, 1), loose)["verdict"] == "clean"
    assert one("bank:4=100 pass take:5 bet:2=50 " + four(2, 1), loose)["verdict"] == "misdeal"
