import pytest

from croupier.game.rules.cards import DECK, SUITS
from croupier.game.rules.house import House
from croupier.game.wording.questions import question
from tests.croupier.game.stories import checked, discreet, fault, live, then

ONE_DECK = House(decks=1)
NATURAL = "9H 8S KD KC"


def burning(count):
    return " ".join(f"burn:{card}" for card in sorted(DECK, key=lambda card: SUITS.index(card.suit))[:count])


def test_a_log_is_one_shoe_only_if_it_says_so():
    assert [coup["fault"] for coup in checked(NATURAL, NATURAL, house=ONE_DECK)] == [None, None]
    faults = [coup["fault"] for coup in checked("shoe", NATURAL, NATURAL, "shoe", NATURAL, house=ONE_DECK)]
    assert faults == [None, "foreign_card", None]


def test_a_foreign_card_is_flagged_only_once_both_copies_are_public():
    game = discreet(f"shoe burn:2C {NATURAL} show:P show:B end 9H 2C QD QC carte show:B", ONE_DECK)
    assert fault(game) is None
    assert fault(then(game, "show:P")) == "foreign_card"


@pytest.mark.parametrize(("after", "allowed"), [("finish", 1), ("one-more", 2)])
def test_the_stop_card(after, allowed):
    coups = checked("9H 8S stop KD KC", NATURAL, NATURAL, house=House(after_stop_card=after))
    assert [coup["fault"] for coup in coups] == [None] * allowed + ["dealt_after_stop_card"] * (3 - allowed)


@pytest.mark.parametrize(
    ("burn", "cards"), [(0, ""), (3, "2C 3C 4C"), ("turn", "2C 3C 4C"), ("turn", "QS" + " 2C" * 10)]
)
def test_the_opening_burn(burn, cards):
    game = discreet(f"shoe {cards} {NATURAL}", House(opening_burn=burn))
    assert " ".join(str(dealt.card) for dealt in game.coup.cards) == NATURAL
    assert game.cards_left == 312 - 4 - len(cards.split())
    assert sum(dealt.public for dealt in game.coup.burnt) == (burn == "turn")


def test_too_few_cards_to_finish():
    assert checked(f"shoe {burning(48)} 10C JC QC KC", house=ONE_DECK)[0]["fault"] == "shoe_exhausted"


def test_a_forgotten_new_shoe_is_a_question_and_not_an_alarm():
    game = live(f"shoe {burning(46)} 9C 8C JC QC end {NATURAL}", ONE_DECK)
    assert (fault(game), question(game).kind) == (None, "shoe")
    game = then(game, "shoe")
    assert (fault(game), question(game), game.cards_left) == (None, None, 48)


def test_the_reconciliation_counts_sealed_cards_too():
    done = discreet(f"shoe burn:9H burn:?? {NATURAL} end shoe", ONE_DECK).last_shoe
    assert (done.dealt, done.burnt, done.unread, done.left, done.excess) == (4, 2, 1, 46, {"9H": 1})
    assert (len(done.remaining), done.balanced) == (48, False)
