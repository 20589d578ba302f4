"""Punto banco at a live table, squeezed and dealt face up."""

from dataclasses import replace

import pytest

from croupier.game.house import HOUSES
from croupier.game.play.state import verdict, with_rules
from croupier.game.text import Refused
from tests.croupier.game.stories import discreet, one, then
from tests.croupier.table.test_slips import hands, results, told

SQUEEZED = HOUSES["punto-banco"]
FACE_UP = replace(SQUEEZED, dealing="face-up")
COUP = "4H KS AD 6C 7S 3D"
OVERDRAW = "No card was due. That card: new coup, Player, Banker or burn?"
SHORT = "A card is due to the Banker. Did he really stand?"


@pytest.mark.parametrize(
    ("entries", "house", "open_play"),
    [
        ("4H KS AD 6C show:P show:B 7S 3D end", SQUEEZED, False),
        ("4H KS AD 6C show:P next 7S 3D next", SQUEEZED, False),
        ("4H KS AD 6C next 7S 3D next", SQUEEZED, False),
        (f"{COUP} next", SQUEEZED, True),
        (f"{COUP} next", FACE_UP, False),
    ],
)
def test_a_coup_needs_no_call(entries, house, open_play):
    view = told(entries, open_play, house)
    assert (hands(view), results(view), view.question) == (("4H AD 7S", "KS 6C 3D"), [("clean", "banker")], None)


def test_a_log_needs_none_either():
    assert one("4H KS AD 6C show:P show:B 7S 3D end", SQUEEZED)["winner"] == one(COUP, SQUEEZED)["winner"] == "banker"


def test_a_squeezed_game_keeps_its_secrets_until_the_showing():
    view = told("4H KS AD 6C", house=SQUEEZED)
    assert (hands(view), view.turn.step, view.turn.hand) == (("XX XX", "XX XX"), "show", "player")
    assert hands(told("4H KS AD 6C show:P 7S", house=SQUEEZED)) == ("4H AD", "XX XX")


@pytest.mark.parametrize(("entries", "kind"), [(f"{COUP} 9C", "destination"), ("4H KS AD 6C 7S next", "due")])
def test_an_overdraw_or_a_short_coup_is_raised_at_once(entries, kind):
    view = told(entries, house=FACE_UP)
    assert (view.call_kind, view.question.kind) == ("question", kind)


@pytest.mark.parametrize(
    ("entries", "asked", "answer", "code"),
    [
        (f"{COUP} 9C", OVERDRAW, "Banker", "extra_card"),
        ("9H KS KD 6C 2D", OVERDRAW, "Player", "draw_after_natural"),
        ("4H KS AD 6C 7S next", SHORT, "He stood", "banker_stood_must_draw"),
        ("4H KS AD next", "Four cards are not yet out. Is the coup really over?", "It is over", "short_deal"),
    ],
)
def test_the_question_says_what_is_wrong_and_one_answer_makes_it_the_misdeal(entries, asked, answer, code):
    view = told(entries, house=FACE_UP)
    assert (view.call, view.fault) == (asked, None)
    entry = next(each.entry for each in view.question.answers if each.label == answer)
    assert told(f"{entries} {entry}", house=FACE_UP).fault == code


@pytest.mark.parametrize(("house", "open_play"), [(FACE_UP, False), (SQUEEZED, True)])
@pytest.mark.parametrize("dealt", [1, 2, 3])
def test_a_press_in_mid_deal_never_makes_a_coup_of_the_rest(house, open_play, dealt):
    cards = COUP.split()
    entries = [*cards[:dealt], "next", *cards[dealt:]]
    for count in range(dealt + 1, len(entries) + 1):
        view = told(" ".join(entries[:count]), open_play, house)
        assert (view.coup, view.fault) == (1, None)
        if view.question:
            view = told(" ".join([*entries[:count], "continue", *entries[count:]]), open_play, house)
            assert (hands(view), view.winner, view.question) == (("4H AD 7S", "KS 6C 3D"), "banker", None)


def test_a_deal_that_was_really_left_is_a_misdeal_once_the_next_coup_proves_it():
    view = told("4H KS next KH 2S 2D 3C 9H next", house=FACE_UP)
    assert (view.fault, hands(view), view.winner) == ("short_deal", ("KH 2D 9H", "2S 3C"), "banker")


def test_a_remedys_basis_is_this_games_own():
    basis = {code: SQUEEZED.irregularity(code).basis_text.en for code in SQUEEZED.faults}
    assert basis["extra_card"] == "law (France, arrêté du 14 mai 2007, art. 55-14); house custom"
    assert basis["dealt_after_stop_card"] == "analogy (Chemin de Fer, arrêté du 14 mai 2007, art. 58)"
    assert not any("analogy (punto banco" in words for words in basis.values())


@pytest.mark.parametrize("entry", ["carte", "non", "bank:1000", "bet:3=100", "banco:3", "pass"])
def test_it_takes_no_call_and_no_bet(entry):
    with pytest.raises(Refused, match="punto banco"):
        discreet(f"4H KS AD 6C {entry}", SQUEEZED)


def test_a_bank_ends_when_the_game_changes():
    game = with_rules(discreet("bank:3=1000 banco:4 KS 9S 6S KD"), SQUEEZED, open_play=False)
    game = then(game, "non show:B show:P end KS 9S 6S KD show")
    assert (str(game.history[0].cognette), game.bank.amount, verdict(game).cognette) == ("50.00", None, None)
