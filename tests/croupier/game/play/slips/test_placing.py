"""What a sabot camera cannot know, told as stories. `visible` is checked against what really lies face up."""

from itertools import permutations

import pytest

from croupier.game.play.state import judgement, verdict
from croupier.game.rules.cards import Hand
from croupier.game.text import Refused
from croupier.game.wording.questions import question
from tests.croupier.game.stories import discreet, fault, live, then

FINISHED = "6H 7S KD KC non show:B show:P"


def visible(game):
    return [str(dealt.card) for dealt in game.coup.cards + game.coup.burnt + game.strays if dealt.public]


def asks(game):
    return (asked := question(game)) and asked.kind


def hand(game, whose):
    return " ".join(map(str, game.coup.faces(whose)))


def test_cards_become_public_step_by_step():
    game, seen = discreet(""), []
    for entry in ["4H", "KS", "AD", "6C", "carte", "show:B", "7S", "3D", "show:P"]:
        game = then(game, entry)
        seen.append(" ".join(visible(game)))
    assert seen == ["", "", "", "", "", "KS 6C", "KS 6C 7S", "KS 6C 7S 3D", "4H KS AD 6C 7S 3D"]


@pytest.mark.parametrize("late", list(permutations(["carte", "show:B", "show:P"])))
def test_presses_may_come_late_and_in_any_order(late):
    game = discreet("4H KS AD 6C 7S 3D")
    assert (visible(game), asks(game), fault(game)) == ([], "destination", None)
    closing = verdict(then(game, " ".join(late) + " end"))
    assert (closing.status, closing.winner) == ("clean", "banker")


@pytest.mark.parametrize(
    "before",
    [
        FINISHED,
        "4H 9S KD KC carte",  # The Banker may have a natural, and so may have ended the coup.
        "4H 9S KD KC carte show:B",
        "4H 3S KD KC carte show:B 9D",  # He may have chosen to stand.
        "6H 7S KD KC show:B",
    ],
)
def test_a_card_that_is_not_due_stays_sealed_and_is_asked_about(before):
    game = discreet(f"{before} 2C")
    assert "2C" not in visible(game)
    assert (asks(game), fault(game)) == ("destination", None)


def test_a_live_table_asks_where_there_was_no_call():
    game = live("4H 3S KD KC 8S")
    assert (asks(game), fault(game)) == ("destination", None)
    assert judgement(then(game, "to:5=P")).winner == "banker"
    assert fault(then(game, "to:5=B")) == "player_stood_must_draw"


@pytest.mark.parametrize("out", range(1, 5))
@pytest.mark.parametrize("press", ["end", "to:5=new"])
def test_a_forgotten_end_loses_no_card(out, press):
    deal = ["2C", "9D", "3C", "QH"]
    game = discreet(" ".join([FINISHED, *deal[:out], press, *deal[out:], "carte show:B"]))
    assert (game.number, visible(game), hand(game, Hand.PLAYER)) == (2, ["9D", "QH"], "2C 3C")
    assert (game.history[0].status, asks(game)) == ("clean", None)


def test_a_stray_card_does_not_shift_the_next_coup():
    game = discreet(f"{FINISHED} 8H end 2C 9D 3C QH carte show:B")
    assert (visible(game), asks(game)) == (["6H", "7S", "KD", "KC"], "destination")
    game = then(game, "to:5=burn")
    assert (visible(game), [str(dealt.card) for dealt in game.history[0].sealed]) == (["9D", "QH"], ["8H"])


def test_the_next_coups_presses_do_not_open_its_cards_as_third_cards():
    game = discreet("9H 3S KD KC 2C 9D 3C QH carte show:B")
    assert (visible(game), asks(game)) == ([], "destination")
    assert visible(then(game, "to:5=new")) == ["9D", "QH"]


def test_a_new_coups_card_entered_to_a_hand_after_the_result_stays_sealed():
    game = discreet(f"{FINISHED} P:2C B:9D")
    assert (fault(game), visible(game)) == ("card_against_call", ["6H", "7S", "KD", "KC"])


def test_a_missed_card_reveals_nothing_and_spoils_only_its_coup():
    game = discreet("KS AD 6C carte show:B 7S")
    assert (visible(game), asks(game), fault(game)) == ([], "missed", None)
    mended = then(game, "missed:1")
    assert visible(mended) == ["KS", "6C", "7S"]
    assert judgement(then(mended, "3D show:P fix:P1=4H")).winner == "banker"
    ignored = then(game, f"3D show:P end {FINISHED} end")
    assert [ignored.history[0].status, verdict(ignored).status] == ["unresolved", "clean"]


def test_an_unread_card_is_asked_about_only_once_it_is_face_up():
    game = discreet("?? KS AD 6C carte show:B 7S 3D")
    assert asks(game) is None
    assert asks(then(game, "show:P")) == "unread"


def test_a_wrong_card_is_corrected_in_one_step():
    game = live("6H KS KD 5C carte 7S 3D")
    assert fault(game) == "player_drew_must_stand"
    assert judgement(then(game, "fix:P1=5H")).winner == "banker"


def test_a_phantom_card_is_taken_back():
    assert hand(live("4H 4H KS AD 6C fix:2=none"), Hand.BANKER) == "KS 6C"


def test_hands_that_were_never_shown_stay_sealed_and_the_croupier_can_give_the_result():
    game = discreet("bank:100 banco:2 4H 9S KD KC carte show:B end")
    assert (visible(game), asks(game), verdict(game).status) == (["9S", "KC"], "result", "unresolved")
    assert str(verdict(then(game, "result:banker")).settlement.bank.amount) == "195.00"
    assert fault(then(game, "result:banker flag:dropped_card")) == "dropped_card"


@pytest.mark.parametrize("text", ["carte", "show:B", "P:4H show:P", f"{FINISHED} end show:P", "4H fix:9=2H", "undo"])
def test_what_cannot_be_is_refused(text):
    with pytest.raises(Refused):
        discreet(text)
