"""A press that is forgotten, doubled, late or early, as the table then shows it. Play is discreet unless said."""

import pytest

from croupier.game.notation.parsing import parse_line
from croupier.game.play.entries import PEDAL
from croupier.game.play.pedal import pedal
from croupier.game.play.state import Game
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Refused
from croupier.table import fold
from croupier.table.public import public, public_view

W = "KS 9S 6S KD non show:B show:P"
"""The Banker wins with a natural nine."""


def state_after(text, open_play=False, house=STANDARD):
    state = fold.State(Game(house, open=open_play))
    for entry in parse_line(text):
        state = fold.step(state, pedal(state.game) if entry == PEDAL else entry, "entered")
    return state


def told(text, open_play=False, house=STANDARD):
    return public_view(public(state_after(text, open_play, house)), "en")


def hands(view):
    return tuple(" ".join(card.card or "XX" for card in hand.cards) for hand in (view.player, view.banker))


def results(view):
    return [(past.verdict, past.winner) for past in view.history]


@pytest.mark.parametrize(
    ("entries", "question", "shown"),
    [
        ("2H 3S 2D KC carte next next", "due", ("XX XX", "3S KC")),
        ("AH KS 2D 3C carte next 9S next", "call", ("XX XX 9S", "KS 3C")),
        ("KS 7S 6S KD non show:B show:P AS end 7H 4S KH 4D carte show:B", "destination", ("KS 6S", "7S KD")),
        ("4H KS AD 3C carte show:B result:banker 9H", "destination", ("XX XX", "KS 3C")),
        (f"{W} 2H 3S 2D 3C 7S carte next", "destination", ("KS 6S", "9S KD")),
        ("AH KS 2D 3C show:B 9S carte", "call", ("XX XX 9S", "KS 3C")),
    ],
)
def test_in_doubt_the_table_asks_and_turns_up_nothing(entries, question, shown):
    view = told(entries)
    assert (view.call_kind, view.question.kind, view.fault, hands(view)) == ("question", question, None, shown)
    assert not any(card.card for card in view.unplaced)


def test_a_ruling_waits_for_the_cards_in_doubt():
    misdeal = "4H KS KD 7C non show:B show:P 9H 8D 2C 2D"
    with pytest.raises(Refused, match="say first where"):
        told(f"{misdeal} rule:restore")
    view = told(f"{misdeal} to:5=new rule:void@1")
    assert (view.coup, hands(view), view.burnt) == (2, ("XX XX", "XX XX"), [])


def test_the_old_shoes_count_leaves_out_cards_in_doubt():
    one, other = (told(f"shoe {W} {cards} end shoe").shoe.previous for cards in ("4H 5D", "2C JH"))
    assert one == other and (one.dealt, one.remaining["4H"]) == (4, 6)


@pytest.mark.parametrize(
    "entries",
    [
        f"{W} 2H 3S 2D 3C carte next 7S 2D next next",
        f"{W} 2H 3S end 2D 3C carte next 7S 2D next next",
        f"{W} 2H 3S 2D 3C end carte next 7S 2D next next",
        f"{W} end end 2H 3S 2D 3C carte carte next 7S 2D next next",
        f"{W} 2H to:5=new 3S 2D 3C next carte next 7S 2D next next",
        f"{W} end 2H 3S 2D 3C next carte 7S 2D next next",
        f"{W} end 2H 3S 2D 3C next 7S 2D next carte next",
        f"{W} end 2H 3S 2D 3C carte 7S 2D next next next",
        f"{W} end 2H 3S 2D 3C carte next next 7S 2D next next",
    ],
)
def test_one_slip_leaves_two_clean_coups(entries):
    view = told(entries)
    assert (hands(view), results(view), view.question) == (("2H 2D 7S", "3S 3C 2D"), [("clean", "banker")] * 2, None)


def test_a_missing_end_is_recorded_as_inferred():
    assert state_after(f"{W} 2H 3S 2D 3C carte").game.history[0].final.end_inferred
    assert not state_after(f"{W} end 2H").game.history[0].final.end_inferred


@pytest.mark.parametrize("between", ["shoe", "rule:void"])
def test_four_cards_and_a_call_are_the_next_coup_whatever_came_between(between):
    view = told(f"{W} 2H 3S 2D 3C {between} carte show:B")
    assert (view.coup, hands(view), view.question) == (2, ("XX XX", "3S 3C"), None)


def test_a_pedal_before_the_call_shows_nothing_until_a_third_card_proves_it():
    assert hands(told("2H 3S 2D 3C next next carte")) == ("XX XX", "XX XX")
    assert hands(told("2H 3S 2D 3C next carte 7S")) == ("XX XX 7S", "3S 3C")


def test_one_answer_mends_a_forgotten_showing():
    asked = told("2H 3S 2D 3C carte 7S 2D").question.answers[0]
    assert hands(told(f"2H 3S 2D 3C carte 7S 2D {asked.entry}")) == ("XX XX 7S", "3S 3C 2D")


@pytest.mark.parametrize(
    ("entries", "open_play", "banker"),
    [
        ("AH KS 2D 3C 9S non", True, "KS 3C"),
        ("AH KS 2D 3C carte next 9S non next", False, "KS 3C"),
        ("AH KS 2D 3C carte next 9S carte 2C next", False, "KS 3C 2C"),
        ("AH KS 2D 3C carte 9S non next next", False, "KS 3C"),
        ("AH KS 2D 3C carte 9S carte 2C next next", False, "KS 3C 2C"),
    ],
)
def test_at_his_choice_the_word_is_the_bankers(entries, open_play, banker):
    view = told(entries, open_play)
    assert (hands(view), view.winner, view.fault) == (("AH 2D 9S", banker), "banker", None)


def test_the_bankers_word_too_soon_is_no_misdeal():
    assert told("AH KS 2D 3C carte non", open_play=True).fault is None
    assert told("AH KS 2D 3C carte non B:9S", open_play=True).fault == "player_stood_must_draw"


@pytest.mark.parametrize("drawn", ["B:2C", "2C to:5=B"])
def test_a_forgotten_non_and_then_the_bankers_carte_is_no_misdeal(drawn):
    seen_from_above = f"6H KS KD 5C saw:2=KS saw:4=5C carte {drawn} saw:1=6H saw:3=KD end"
    view = told(seen_from_above, house=House(banker_5_after_stand="chooses"))
    assert (view.fault, view.winner, view.said) == (None, "banker", "non")


def test_no_totals_are_called_while_a_card_is_in_no_hand():
    view = told("JD KS 5C 5H carte next 4C 9H next next result:player")
    assert (view.call, view.banker.total) == ("Player wins. The sabot passes.", None)


@pytest.mark.parametrize("end", ["", "end"])
@pytest.mark.parametrize("early", ["bet:5=400", "banco:5", "bank:6=300", "bank:3=1500", "pass"])
def test_money_after_the_result_is_the_next_coups(early, end):
    cognette = told(f"bank:3=1000 bet:4=600 {W} paid {early} {end}").cognette
    assert (cognette.coup, cognette.total, cognette.due) == ("30.00", "30.00", False)


def test_an_early_bet_plays_in_its_own_coup():
    view = told(f"bank:3=1000 bet:4=600 {W} paid bet:5=400 end {W}")
    assert (view.cognette.coup, view.bank.amount) == ("20.00", "1950.00")


@pytest.mark.parametrize("then", ["end paid", "end paid 4H 5D", "paid 4H 5D", "paid banco:5"])
def test_an_incident_in_the_new_deal_leaves_the_win_alone(then):
    view = told(f"bank:3=1000 banco:4 {W} {then} flag:stuck_cards rule:void")
    assert (results(view)[0], view.bank.amount, view.cognette.total) == (("clean", "banker"), "1950.00", "50.00")
    assert (view.coup, view.fault) == (2, None)


def test_the_bank_is_unknown_until_the_result_is_given():
    unshown = "bank:3=1000 banco:4 KS 9S 6S KD non show:B end banco:5"
    view = told(unshown)
    assert (view.call, view.bank.amount, view.bank.unknown) == ("A hand was not shown. Who won?", None, True)
    assert told(f"{unshown} result:banker").bank.amount == "1950.00"
    assert told(f"{unshown} bank:3=1950").bank.amount == "1950.00"
    assert told(f"{unshown} {W} end result:banker@1").cognette.total == "147.50"


def test_a_win_with_no_bets_asks_how_much_was_covered():
    view = told(f"bank:3=1000 {W} end")
    assert (view.call, view.bank.amount) == ("How much was covered in coup 1?", None)
    assert told(f"bank:3=1000 {W} end covered:600").bank.amount == "1570.00"


def test_a_bank_entered_again_keeps_the_bets():
    assert told(f"bank:3=100 bet:4=600 bet:5=400 bank:3=1000 {W}").cognette.coup == "50.00"


def test_each_standing_guests_bet_is_his_own():
    assert told("bank:2=500 bet:0=100 bet:0=150 bet:5=200").bank.holds_cards == 5


@pytest.mark.parametrize("flagged", ["flag:face_up_in_sabot", "4H flag:face_up_in_sabot=1"])
def test_burning_a_face_up_card_takes_one_from_the_count(flagged):
    assert told(f"shoe {flagged} rule:burn").shoe.left == 311


@pytest.mark.parametrize("call", ["carte", "non"])
def test_a_late_end_after_a_natural_is_proved_by_the_next_call(call):
    view = told(f"9H 3S KD QC show:P show:B 7H 2S end KD 3C {call}")
    assert (view.coup, hands(view), view.question, view.said) == (2, ("XX XX", "XX XX"), None, call)
