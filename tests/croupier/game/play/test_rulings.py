import pytest

from croupier.game.play.state import judgement, verdict
from croupier.game.rules.cards import Hand
from croupier.game.rules.house import House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.rules.referee import Step
from croupier.game.text import Refused
from tests.croupier.game.stories import discreet, fault, four, live, one, then

DREW_ON_SIX = "bank:1000 banco:3 P:6H B:3S P:KD B:KC carte P:5S B:2D"


@pytest.mark.parametrize(
    ("action", "winner", "bank"),
    [
        ("restore", "banker", "1950.00"),
        ("burn", "player", None),
        ("stand", "banker", "1950.00"),
        ("void", None, "1000.00"),
    ],
)
def test_each_ruling_settles_the_coup_and_keeps_it_as_played(action, winner, bank):
    got = one(f'{DREW_ON_SIX} rule:{action}("pit boss", "seen by all")')
    assert (got["verdict"], got["player"], got["winner"], got["bank"]) == ("misdeal", ["6H", "KD", "5S"], winner, bank)


@pytest.mark.parametrize(
    ("misdeal", "turn", "rest", "winner"),
    [
        (four(4, 3) + " non B:5S", (Step.DRAW, Hand.BANKER), "2D", "player"),
        (four(6, 3) + " non end", (Step.DRAW, Hand.BANKER), "4D", "banker"),
        (four(4, 3) + " B:9S", (Step.CHOOSE, Hand.BANKER), "end", "tie"),
        ("P:9H P:3S", (Step.DEAL, Hand.PLAYER), "KD KC", "player"),
        ("9H 3S end", (Step.DEAL, Hand.PLAYER), "KD KC", "player"),
    ],
)
def test_play_goes_on_from_a_restored_coup(misdeal, turn, rest, winner):
    game = live(f"{misdeal} rule:restore")
    assert (fault(game), judgement(game).turn[:2]) == (None, turn)
    assert (game.number, judgement(then(game, rest)).winner) == (1, winner)


def test_restoring_turns_up_no_card():
    game = discreet("P:4H P:3S B:KD B:KC rule:restore")
    assert [str(card) for card in game.coup.faces(Hand.PLAYER)] == ["4H", "KD"]
    assert not any(dealt.public for dealt in game.coup.cards)


def test_every_card_after_a_natural_is_burnt_at_once():
    assert one(four(8, 3) + " P:5S B:5D rule:burn")["winner"] == "player"


@pytest.mark.parametrize("code", IRREGULARITIES)
def test_every_irregularity_can_be_entered_and_every_ruling_offered_clears_it(code):
    game = live(f"{four(7, 6)} flag:{code}")
    assert fault(game) == code
    for action in IRREGULARITIES[code].actions:
        assert fault(then(game, f"rule:{action}")) is None


def test_a_misdeal_can_be_ruled_after_the_next_coup_has_begun():
    game = live(f"{DREW_ON_SIX} end 4H KS rule:restore")
    assert (game.history[0].winner, game.history[0].pending, str(game.bank.amount)) == ("banker", None, "1950.00")
    touched = live(f"{DREW_ON_SIX} end bank:500 rule:restore")
    assert (touched.history[0].winner, str(touched.bank.amount)) == ("banker", "500.00")


def test_the_banker_loses_his_choice_when_both_player_cards_were_exposed():
    one_card = discreet("4H 3S KD KC flag:exposed_card=P1 rule:stand")
    both = then(one_card, "flag:exposed_card=P2 rule:stand")
    assert [judgement(then(game, "carte show:B 9D")).turn.step for game in (one_card, both)] == [Step.CHOOSE, Step.DRAW]


def test_a_face_up_card_is_discarded_and_the_deal_closes_up():
    assert one("2C flag:face_up_in_sabot=1 9H 3S KD rule:burn KC")["winner"] == "player"


def test_by_house_option_an_overdraw_passes_the_sabot():
    text = f"bank:4=100 banco:5 {four(6, 7)} B:2C rule:burn"
    money = verdict(live(text, House(overdraw_passes_sabot=True))).settlement
    assert (str(money.banker_takes), money.bank.offered_to) == ("195.00", 5)
    assert not verdict(live(text)).settlement.sabot_passes


def test_a_card_is_early_only_where_bets_are_closed_by_an_entry():
    strict = House(close_bets=True)
    assert [fault(live("4H")), fault(live("close 4H", strict)), fault(live("4H", strict))] == [None, None, "early_card"]


@pytest.mark.parametrize("text", ["rule:void", four(7, 6) + " rule:restore", "P:4H P:5H rule:burn", "rule:void@9"])
def test_a_ruling_that_makes_no_sense_is_refused(text):
    with pytest.raises(Refused):
        live(text)
