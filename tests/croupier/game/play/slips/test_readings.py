"""The rule for slips: act on what the readings with the fewest slips agree on, and ask where they differ."""

from dataclasses import replace

import pytest

from croupier.game.house import HOUSES
from croupier.game.play.presses import MAX_PRESSES
from croupier.game.play.slips.window import readings_of
from croupier.game.rules.house import House
from croupier.game.text import Refused
from croupier.table.public import public, public_view
from tests.croupier.game.sessions import stepped
from tests.croupier.game.stories import discreet
from tests.croupier.table.test_slips import W, hands, results, state_after, told

SQUEEZED = HOUSES["punto-banco"]
FACE_UP = replace(SQUEEZED, dealing="face-up")
TIE, SIX = "7H 3S KD 4C", "4H KS AD 6C 7S 3D"
"""Two whole coups of punto banco. The Banker wins the second."""


def lots(entries):
    """Each likeliest reading as its coups, with a letter for each card: its hand, or a for astray."""
    readings = readings_of(state_after(entries).game)
    return {"/".join("".join(lot[0] for _, lot in course.cards) for course in it.courses) for it in readings}


def test_play_with_no_slip_has_one_reading():
    assert lots("4H KS AD 6C carte show:B 7S 3D show:P") == {"pbpbpb"}


def test_cards_after_a_result_are_a_new_deal_or_astray_until_a_call_tells():
    assert lots(f"{W} 2H 3S 2D 3C") == {"pbpb/pbpb", "pbpbaaaa"}
    assert told(f"{W} 2H 3S 2D 3C carte").coup == 2


def test_the_readings_do_not_depend_on_a_face_down_card():
    one, other = (readings_of(discreet(f"{cards} carte 7S")) for cards in ("4H KS AD 6C", "9H 9S KD KC"))
    assert one == other and len(one) > 1


def test_a_forgotten_showing_by_pedal_asks_once_and_loses_no_result():
    words, asked = ["2H", "3S", "2D", "3C", "carte", "7S", "2D", "next", "next", "4H", "KS", "AD", "6C"], []
    for count in range(len(words)):
        asked.append(told(" ".join(words[: count + 1])).question is not None)
    assert asked == [False] * 5 + [True] * 2 + [False] * 6
    assert results(told(" ".join(words))) == [("clean", "banker")]


def test_a_hand_is_not_turned_up_on_a_supposition_alone():
    view = told("2H 3S 2D 3C carte 7S 2D show:P end")
    assert (hands(view), view.question.kind) == (("2H 2D", "XX XX"), "result")


def test_a_showing_that_comes_after_the_end_still_decides_the_coup():
    assert results(told("2H 3S 2D 3C carte show:B 7S 2D end show:P")) == [("clean", "banker")]


def test_a_showing_that_may_be_either_coups_turns_up_nothing_of_the_next():
    view = told("KS 9S 6S KD non show:B 2H 3S 2D 3C show:P end")
    assert (view.coup, hands(view), results(view)) == (2, ("XX XX", "XX XX"), [("clean", "banker")])


def test_a_doubt_that_nobody_answers_costs_one_coup_and_no_more():
    view = told(f"{W} 8H end {W} end {W} end")
    assert results(view) == [("clean", "banker"), ("unresolved", None), ("clean", "banker")]


def test_the_players_key_turns_him_up_after_a_pedal_that_did_not():
    assert hands(told("7D 4S 6D 7C non show:B next show:P")) == ("7D 6D", "4S 7C")


def test_a_call_after_a_pedal_that_came_too_soon_is_the_players():
    assert told("5H JD 10C AD next carte").said == "carte"
    chooses = House(banker_5_after_stand="chooses")
    assert [told(f"5H JD 10C AD next {words}", house=chooses).said for words in ("carte", "carte carte")] == [
        None,
        "carte",
    ]


def test_a_word_that_is_put_right_and_repeated_is_the_players():
    assert told("JH JC 9S 2S non carte carte", house=House(banker_5_after_stand="chooses")).said == "carte"


def test_a_short_coup_with_a_result_by_hand_can_be_ended():
    assert told(f"{W} 2H to:5=new 3S result:player end").ended


@pytest.mark.slow
def test_a_stuck_key_is_refused_and_the_end_is_still_taken():
    stuck = "4H KS AD 6C" + " next" * MAX_PRESSES
    with pytest.raises(Refused, match="answer the question first"):
        discreet(f"{stuck} next")
    assert discreet(f"{stuck} end").coup.ended


@pytest.mark.parametrize(
    ("entries", "house"),
    [
        (f"{TIE} {SIX} next", FACE_UP),
        (f"{TIE} next next {SIX} next", FACE_UP),
        (f"{TIE} 4H next KS AD 6C 7S 3D next", FACE_UP),
        (f"{TIE} 4H KS AD next 6C 7S 3D next", FACE_UP),
        (f"{TIE} next 4H KS AD 6C 7S next 3D next", FACE_UP),
        (f"{TIE} next 4H KS AD 6C next 7S 3D next", SQUEEZED),
        (f"{TIE} next next 4H KS AD 6C 7S 3D next next", SQUEEZED),
        (f"{TIE} next 4H KS next AD 6C next 7S 3D next", SQUEEZED),
    ],
)
def test_one_slip_in_punto_banco_leaves_two_clean_coups(entries, house):
    state = state_after("", house=house)
    for entry in entries.split():
        state = stepped(state, entry)
    view = public_view(public(state), "en")
    assert (results(view), view.question) == ([("clean", "tie"), ("clean", "banker")], None)


def test_dealt_face_up_the_third_card_proves_a_forgotten_press_and_the_draws_are_called():
    assert told(f"{TIE} 4H KS", house=FACE_UP).question.kind == "destination"
    view = told(f"{TIE} 4H KS AD 6C", house=FACE_UP)
    assert (view.coup, view.turn.step, view.turn.hand) == (2, "draw", "player")


def test_an_ignored_overdraw_is_a_misdeal_once_the_next_coup_proves_it():
    view = told(f"{TIE} 2C next {SIX} next", house=FACE_UP)
    assert (results(view), view.fault) == ([("misdeal", None), ("clean", "banker")], "banker_drew_must_stand")


def test_where_both_readings_give_a_whole_coup_only_an_answer_tells():
    entries = "3D AS KC 7S 3S next 8S 4S 7C 4D next"
    view = told(entries, house=FACE_UP)
    assert (view.coup, view.fault, view.question.kind) == (1, None, "destination")
    assert [past.verdict for past in told(f"{entries} to:5=new", house=FACE_UP).history] == ["clean", "clean"]
    assert told(f"{entries} to:5=B", house=FACE_UP).fault == "draw_after_natural"


def test_a_showing_with_three_cards_counted_turns_up_nothing_in_a_squeezed_game():
    view = told("4H KS AD next 7S", house=SQUEEZED)
    assert (hands(view), view.question.kind) == (("XX XX", "XX XX"), "missed")
