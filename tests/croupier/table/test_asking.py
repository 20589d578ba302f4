"""Where an entry may be a slip or the truth, the table asks: an early `end`, a late bet, a bank at a new shoe."""

import pytest

from croupier.game.play.entries import Say
from croupier.game.play.fold import play
from croupier.game.rules.house import House
from croupier.game.text import Refused
from tests.croupier.game.stories import fault, one
from tests.croupier.table.test_slips import W, hands, results, state_after, told

DUE = "bank:3=1000 banco:4 6H 3S KD KC non show:B show:P end"
"""The Player has six and the Banker three, so the Banker must draw."""


def answers(view):
    return [choice.entry for choice in view.question.answers]


@pytest.mark.parametrize("open_play", [False, True])
@pytest.mark.parametrize("doubled", ["", " end"])
def test_a_pressed_end_with_a_card_due_asks_and_accuses_only_on_the_answer(open_play, doubled):
    view = told(DUE + doubled, open_play)
    assert (view.fault, view.call_kind, answers(view)) == (None, "question", ["stood", "continue"])
    assert view.call == "A card is due to the Banker. Did he really stand?"
    assert told(f"{DUE}{doubled} stood", open_play).fault == "banker_stood_must_draw"
    assert told(f"{DUE}{doubled} continue", open_play).call == "Banker has three. Card for the Banker."


@pytest.mark.parametrize("rest", ["continue 5S end", "B:5S end", "5S end", "5S to:5=B end", "5S next"])
def test_after_an_early_end_the_coup_is_played_out(rest):
    view = told(f"{DUE} {rest}")
    assert (results(view), view.cognette.total, view.question) == ([("clean", "banker")], "50.00", None)


def test_the_next_deal_is_not_turned_up_as_the_card_that_was_due_and_proves_the_misdeal():
    assert hands(told(f"{DUE} 5S")) == ("6H KD", "3S KC")
    assert (hands(view := told(f"{DUE} 5S 2H 3D 4C")), view.fault) == (("6H KD", "3S KC"), None)
    view = told(f"{DUE} 5S 2H 3D 4C non")
    assert (view.coup, hands(view), view.fault) == (2, ("XX XX", "XX XX"), "banker_stood_must_draw")


def test_a_card_for_a_player_who_was_owed_one_may_as_well_begin_the_next_coup():
    view = told("2H 7S 2D KC end P:5S", open_play=True)
    assert (view.fault, view.question.kind) == (None, "destination")
    assert told("2H 7S 2D KC end P:5S to:5=P", open_play=True).winner == "player"


def test_a_second_end_asks_again_while_the_banker_s_card_is_due():
    view = told("2H 3S 2D KC carte show:B end 5S end")
    assert (view.fault, view.call) == (None, "A card is due to the Banker. Did he really stand?")


def test_so_does_an_end_after_the_banker_has_asked_for_a_card_at_his_choice():
    chose = "2H 3S 2D KC carte 9H carte end"
    assert (told(chose, open_play=True).winner, told(chose, open_play=True).question.kind) == (None, "due")
    assert [told(f"{chose} {rest}", open_play=True).winner for rest in ("5S end", "stood")] == ["banker", "tie"]


def test_a_cleared_cloth_or_a_ruling_needs_no_question():
    assert fault(play(state_after(DUE.removesuffix(" end")).game, Say("end"), "read")) == "banker_stood_must_draw"
    assert results(told(f"{DUE} rule:stand")) == [("misdeal", "player")]


LATE = "bank:3=1000 bet:4=600 close bet:5=400"


@pytest.mark.parametrize(("answer", "cognette"), [("bet:stands", "50.00"), ("bet:returned", "30.00")])
@pytest.mark.parametrize("order", ["{answer} {W} end", "{W} {answer} end", "{W} end {answer}"])
@pytest.mark.parametrize("before", ["", "KS KH 7S 7D non show:B show:P"])
def test_a_bet_after_no_more_bets_counts_only_if_it_is_said_to_stand(answer, cognette, order, before):
    view = told(f"{before} {LATE}")
    assert (view.question.kind, view.bank.covered, answers(view)) == ("bet", "600.00", ["bet:stands", "bet:returned"])
    view = told(f"{before} {LATE} {'end' if before else ''} " + order.format(answer=answer, W=W))
    assert (view.cognette.total, view.question, view.bank.unknown) == (cognette, None, False)


def test_a_late_bet_that_nobody_answers_for_is_not_guessed_at():
    view = told(f"{LATE} {W} end")
    assert (view.winner, view.cognette.coup, view.bank.unknown, view.question.kind) == ("banker", None, True, "bet")
    view = told(f"{LATE} {W} end 2H covered:1000@1")
    assert (view.cognette.total, view.bank.amount) == ("50.00", "1950.00")


def test_a_doubled_banco_after_no_more_bets_and_the_next_coup_s_bets_raise_no_question():
    assert told("bank:3=1000 banco:4 close banco:4").question is None
    view = told(f"bank:3=1000 banco:4 close {W} bet:5=400")
    assert (view.question, view.bank.covered) == (None, "400.00")


def test_a_log_counts_every_bet_on_its_line_and_takes_no_answers():
    assert one(f"{LATE} {W}")["cognette"] == "50.00"
    with pytest.raises(Refused, match="Leave it out of a log"):
        one(f"{LATE} bet:returned {W}")


OUTLIVED = f"shoe bank:3=1000 banco:4 {W} end shoe"


def test_a_new_shoe_asks_once_whether_the_bank_stands():
    view = told(OUTLIVED)
    assert (view.call, answers(view)) == ("New shoe. Does the bank still stand?", ["bank:stands", "bank:none"])
    assert told(f"{OUTLIVED} bank:stands").call == "The bank is 1,950. Place your bets."
    ended = told(f"{OUTLIVED} bank:none")
    assert (ended.question, ended.bank.amount, ended.cognette.total) == (None, None, "50.00")
    assert [told(f"{OUTLIVED} {entry}").question for entry in ("bank:5=300", "bank:3=1950", "pass")] == [None] * 3
    ignored = told(f"{OUTLIVED} banco:4 {W} end")
    assert (ignored.question, ignored.cognette.coup) == (None, "97.50")


def test_the_question_holds_up_neither_the_burn_nor_the_deal_and_spares_a_bank_that_was_just_entered():
    assert told(OUTLIVED.replace("shoe", "", 1), house=House(opening_burn=2)).call == "Cards to burn: 2."
    assert told(f"{OUTLIVED} 2H").call == "Card for the Banker."
    assert told("bank:3=1000 shoe").question is None
