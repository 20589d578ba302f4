import numpy as np
import pytest

from models.render.card import Printed, blank, cut
from models.render.table import Lying, TableFilm
from tests.vision.scenes import printed, reader
from vision.overhead.events import BackLaid, Cleared, Doubted, FaceShown, Zones
from vision.overhead.watcher import OverheadWatcher


class Cloth:
    """A film and its watcher. `told` is what the watcher has said since it was last asked."""

    def __init__(self, zones=Zones, lying=()):
        self.film, self.watcher = TableFilm(np.random.default_rng(2), (896, 504)), OverheadWatcher(reader(), zones)
        self._time, self._events, self.film.cards = 0, [], list(lying)
        self.play(self.film.wait(0.2))

    def play(self, frames):
        for frame in frames:
            self._time += 1 / 30
            self._events += self.watcher.feed(frame, self._time)

    def move(self, card, x, y=250, **how):
        self.play(self.film.carry([card], np.array([x, y], float), 0.3, **how))
        self.play(self.film.wait(0.5))
        return card

    def deal(self, code, x, face_up=True, style=None, **how):
        return self.move(Lying(printed(code, **(style or {})), self.film.outside(500), 0, face_up), x, **how)

    def told(self):
        events, self._events = self._events, []
        return [
            f"{e.side[0]}:{e.card}"
            if isinstance(e, FaceShown)
            else f"{e.side[0]}:back"
            if isinstance(e, BackLaid)
            else e
            for e in events
        ]


@pytest.fixture
def cloth():
    return Cloth()


def test_a_coup_from_the_first_back_to_the_bare_cloth(cloth):
    cards = [cloth.deal(code, x, face_up=False) for code, x in (("4H", 90), ("KS", 540), ("4H", 160), ("6C", 650))]
    assert cloth.told() == ["p:back", "b:back", "p:back", "b:back"]
    cloth.play(cloth.film.turn_over(cards[1::2]))
    cloth.deal("7S", 310, turn=np.pi / 2)
    assert sorted(cloth.told()) == ["b:6C", "b:KS", "p:7S"]
    cloth.play(cloth.film.turn_over(cards[::2]))
    cloth.play(cloth.film.wait(0.3))
    assert cloth.told() == ["p:4H", "p:4H"]
    cloth.play(cloth.film.sweep())
    cloth.play(cloth.film.wait(1.2))
    assert cloth.told() == [Cleared()]


def test_a_card_under_an_arm_nudged_turned_or_taken_away_and_put_back_is_one_card(cloth):
    card = cloth.deal("9D", 120)
    cloth.play(cloth.film.reach_over(card.place, 6))
    cloth.move(card, 135, 280)
    cloth.move(card, 300, 200, turn=np.pi / 2)
    cloth.move(card, 300, -200)
    cloth.move(card, 150)
    assert cloth.told() == ["p:9D"]


def test_a_back_that_is_always_in_view_is_in_no_hand_and_holds_no_coup_open():
    cloth = Cloth(lying=[Lying(printed("2C"), np.array([800.0, 400]))])
    for _ in range(2):
        cards = [cloth.deal(code, x) for code, x in (("4H", 90), ("KS", 540), ("5H", 200), ("6C", 650))]
        cloth.play(cloth.film.carry(cards, np.array([90.0, -300]), by="nothing"))
        cloth.play(cloth.film.wait(1))
        assert cloth.told() == ["p:4H", "b:KS", "p:5H", "b:6C", Cleared()]


def test_cards_with_no_index(cloth):
    for code, x in (("5H", 90), ("QC", 540), ("10S", 200)):
        cloth.deal(code, x, style={"corners": 0})
    assert cloth.told() == ["p:5H", "b:0?", "p:10S"]


def test_paper_that_is_no_known_card_is_doubted(cloth):
    cloth.deal("9D", 120)
    paper = cloth.deal(Printed(cut(blank(150, (245, 245, 245), 130)), "other"), 240)
    assert cloth.told() == ["p:9D", Doubted()]
    cloth.move(paper, 240, -200)
    cloth.play(cloth.film.wait(0.5))
    assert cloth.told() == [Doubted(still=False)]


def test_a_card_that_covers_the_right_hand_index_of_another(cloth):
    for code, x in (("4D", 120), ("9D", 120 + 0.56 * cloth.film.card_height)):
        cloth.deal(code, x, style={"corners": 4})
    assert cloth.told() == ["p:4D", "p:9D"]


def test_zones_say_whose_a_card_is_and_what_is_not_in_play():
    cloth = Cloth(lambda: Zones(player=(0.6, 0, 1, 1), banker=(0, 0, 0.3, 1)))
    for code, x in (("2S", 700), ("3S", 400), ("4S", 100)):
        cloth.deal(code, x)
    assert [told for told in cloth.told() if isinstance(told, str)] == ["p:2S", "b:4S"]
