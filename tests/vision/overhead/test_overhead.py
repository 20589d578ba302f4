"""From rendered frames, through the real networks, to tracks."""

import time
from dataclasses import replace

import cv2
import numpy as np
import pytest

from models.render.card import Printed, blank, cut
from models.render.room import Room, perspective
from models.render.table import Lying, TableFilm
from tests.vision.scenes import printed, reader
from vision.crops import project
from vision.overhead.events import ALREADY_THERE, UNMOVED, mapped
from vision.overhead.indices import IndexLayout
from vision.overhead.plane import Plane
from vision.overhead.surface import Surface
from vision.overhead.thumbnail import SHRINK, Thumbnail
from vision.overhead.watcher import OverheadWatcher
from vision.read.detector import CardSeen
from vision.sources.camera import OverheadCamera

pytestmark = pytest.mark.slow


class Filmed:
    def __init__(self, room=None, lying=(), detector=None, size=(896, 504), through=None):
        self.film = TableFilm(np.random.default_rng(2), size, room, rate=15)
        self.watcher, self.scenes, self.film.cards = OverheadWatcher(detector or reader()), [], list(lying)
        self.through = through or (lambda frame: frame)
        self.play(self.film.wait(0.2))

    def play(self, frames, then=0.0):
        for frame in frames:
            self.scenes += self.watcher.feed(self.through(frame), self.film.camera.time)
        return self.play(self.film.wait(then)) if then else self

    def move(self, card, x, y=0, **how):
        self.play(self.film.carry([card], np.array([x, y], float), 0.3, **how), then=0.6)
        return card

    def deal(self, code, x, face_up=True, style=None, **how):
        return self.move(Lying(printed(code, **(style or {})), self.film.outside(1), 0, face_up), x, **how)

    @property
    def lying(self):
        """Left to right."""
        return sorted((it for it in self.scenes[-1].tracks if it.presence == "lying"), key=lambda it: it.spot.real)

    @property
    def cards(self):
        return [track.card for track in self.lying]

    @property
    def faces_ever(self):
        return len({track.id for scene in self.scenes for track in scene.tracks if track.card})


@pytest.mark.parametrize(
    "room",
    [
        Room(tilt=50, layout=True, sleeves=True),
        Room(surface="white", flicker=0.12, shadows=True, automatic_exposure=True),
        Room(card_pixels=58, surface="wood", back="plain", sway=1.5),
    ],
    ids=["a tripod", "a white cloth under bad lamps", "far away"],
)
def test_a_coup_from_the_first_back_to_the_bare_table(room):
    table = Filmed(room)
    cards = [table.deal(code, x, face_up=False) for code, x in (("4H", -1), ("KS", 1), ("4H", -1.8), ("6C", 1.8))]
    table.deal("7S", -2.9, turn=np.pi / 2)
    for card in cards:
        table.play(table.film.turn_over(card), then=0.5)
    assert table.cards == ["7S", "4H", "4H", "KS", "6C"]
    assert [it.card for it in sorted(table.lying, key=lambda it: it.laid_at)] == ["4H", "KS", "4H", "6C", "7S"]
    assert table.lying[-1].spot.real - table.lying[0].spot.real == pytest.approx(4.7, rel=0.12)
    table.play(table.film.sweep(), then=0.5)
    assert ({track.presence for track in table.scenes[-1].tracks if track.card}, table.faces_ever) == ({"gone"}, 5)


def test_low_cards_on_a_cloth_of_their_own_colour_are_found_and_stay_until_they_are_swept():
    table = Filmed(Room(card_pixels=64, surface="white", light=0.6, shadows=True, sleeves=True, layout=True))
    for code, x in (("AC", -1), ("2D", 1), ("AH", -2.9), ("4D", 1.95)):
        table.deal(code, x)
    since = len(table.scenes)
    table.play(table.film.wait(3))
    assert {it.presence for scene in table.scenes[since:] for it in scene.tracks if it.card} == {"lying"}
    assert table.cards == ["AH", "AC", "2D", "4D"]
    table.play(table.film.sweep(), then=0.5)
    assert {track.presence for track in table.scenes[-1].tracks if track.card} == {"gone"}


def test_a_face_that_one_look_made_out_of_two_others_is_no_card():
    class Fanciful:
        name, fancies = staticmethod(reader().name), 1

        def read(self, picture, card_length=None):
            cards = reader().read(picture, card_length)
            if len(cards) != 2 or not self.fancies or any(card.corners is None for card in cards):
                return cards
            self.fancies -= 1
            return [*cards, replace(cards[0], card="10H", corners=(cards[0].corners + cards[1].corners) / 2)]

    table = Filmed(detector=(fanciful := Fanciful()))
    for code, x in (("8S", 1), ("JS", 1.75)):
        table.deal(code, x)
    table.play(table.film.wait(2))
    assert (fanciful.fancies, table.cards, table.faces_ever) == (0, ["8S", "JS"], 2)


class Misled:
    """The real reader, with its answers passed through `change`."""

    def __init__(self, change):
        self.change, self.name = change, reader().name

    def read(self, picture, card_length=None):
        return self.change(reader().read(picture, card_length))


@pytest.mark.parametrize("misread", ["QS", "8S"])
def test_a_pip_that_every_look_takes_for_an_index_is_no_card(misread):
    def with_a_mark(cards):
        whole = [card for card in cards if card.card == "8S" and card.corners is not None and len(card.indices)]
        marks = (it.indices[:1] + (it.corners.mean(axis=0) - it.indices[0].mean(axis=0)) / 2 for it in whole)
        return [*cards, *(CardSeen(misread, 1, None, indices=mark) for mark in marks)]

    table = Filmed(detector=Misled(with_a_mark))
    for code, x in (("4H", -1), ("8S", 1)):
        table.deal(code, x)
    table.play(table.film.reach_over(np.array([1, 0]), 0.3), then=1.5)
    assert (table.cards, table.faces_ever) == (["4H", "8S"], 2)


def test_a_value_that_one_look_gave_and_no_other_bore_out_is_not_stated():
    answers = iter(["JH"])
    table = Filmed(detector=Misled(lambda cards: [replace(it, card=next(answers, "??")) for it in cards]))
    table.deal("8H", 1)
    table.play(table.film.wait(2))
    assert (next(answers, None), table.cards) == (None, ["??"])


def test_a_card_laid_on_an_unread_one_does_not_take_its_track():
    table = Filmed(detector=Misled(lambda cards: [replace(it, card="??") if it.card == "5S" else it for it in cards]))
    for code in ("5S", "2H"):
        table.deal(code, 1)
        table.play(table.film.wait(1))
    assert [(it.card, it.presence) for it in table.scenes[-1].tracks] == [("??", "covered"), ("2H", "lying")]


def test_a_card_that_is_pushed_aside_and_then_read_as_the_other_red_suit_is_not_surely_two():
    table = Filmed(Room(sleeves=True), detector=(eyes := Misled(list)))
    table.deal("10C", 1)
    card = table.deal("4H", 1)
    eyes.change = lambda cards: [replace(it, card="4D") if it.card == "4H" else it for it in cards]
    table.move(card, 0.7)
    table.play(table.film.wait(1))
    assert {it.card: it.sure for it in table.scenes[-1].tracks} == {"10C": True, "4H": False, "4D": True}


def test_a_face_that_comes_back_elsewhere_after_a_while_has_not_strayed():
    table = Filmed()
    card = table.deal("8C", -2)
    table.move(card, *table.film.outside(-2))
    table.play(table.film.wait(2))
    table.move(card, 1.7)
    assert [(it.card, round(it.strayed, 1)) for it in table.lying] == [("8C", 0)]


def test_a_plane_learnt_from_a_card_on_edge_is_put_right_by_the_next_cards_indices():
    film = TableFilm(np.random.default_rng(2), (896, 504), Room())
    plane, to_picture = Plane(896, 504), perspective(film.room, 896, 504)
    plane.learn(project(to_picture, np.array([(0.8, -0.4), (1.17, -0.4), (1.17, 0.4), (0.8, 0.4)])))
    flat = project(to_picture, np.array([(-1.35, -0.5), (-0.65, -0.5), (-0.65, 0.5), (-1.35, 0.5)]))
    assert plane.known and not plane.fits(flat)
    indices = np.array([[(-1.28, -0.44), (-1.28, -0.24)], [(-0.72, 0.44), (-0.72, 0.24)]])
    IndexLayout(plane, None).measure(project(to_picture, indices))
    assert plane.fits(flat)


def learnt(film, seconds, surface=None):
    """The table's surface after so long, with no card known to lie on it."""
    for number, frame in enumerate(film.wait(seconds)):
        now = Thumbnail.of(frame)
        surface = surface or Surface(now)
        surface.see(now, film.camera.time, 90)
        if number % 4 == 3:
            surface.learn(now, film.camera.time, np.full(now.shape, 9.0), np.zeros(now.shape, bool), 90)
    return surface


def test_bands_shadows_and_a_thing_that_lay_there_leave_no_mark_on_a_white_cloth():
    room = Room(card_pixels=90, surface="white", layout=True, flicker=0.12, shadows=True)
    film = TableFilm(np.random.default_rng(2), (896, 504), room, rate=5)
    surface = learnt(film, 2)
    film.cards = [Lying(printed("KS"), np.array([1.0, 0]))]
    assert 0.5 < learnt(film, 12, surface).taken.sum() * SHRINK**2 / 90**2 < 1.3  # The card, and its printed box.
    film.cards = []
    assert learnt(film, 0.2, surface).taken.sum() * SHRINK**2 < 0.05 * 90**2


def test_backs_of_the_cloths_own_hue_on_printed_boxes_are_never_learnt_as_cloth():
    film = TableFilm(np.random.default_rng(2), (896, 504), Room(card_pixels=90, layout=True), rate=5)
    surface = learnt(film, 2)
    back = Printed(cut(blank(206, (surface.bare.commonest * 0.6).tolist())), "back")
    film.cards = [Lying(back, np.array([x, 0.0]), 0, True) for x in (1.2, 1.7)]
    learnt(film, 10, surface)
    film.cards = []
    assert not learnt(film, 0.2, surface).taken.any()


def test_a_card_under_an_arm_nudged_turned_or_taken_away_and_put_back_is_one_card():
    table = Filmed(Room(sleeves=True))
    card = table.deal("9D", -1)
    table.play(table.film.reach_over(card.place, 3))
    assert {track.presence for scene in table.scenes for track in scene.tracks} == {"lying", "covered"}
    table.move(card, -0.8, 0.3)
    table.move(card, -2.5, 0, turn=np.pi / 2)
    table.move(card, *table.film.outside(-2))
    table.move(card, -1)
    assert (table.cards, table.faces_ever) == (["9D"], 1)


def test_two_backs_that_leave_on_the_palette_and_come_back_face_up_keep_their_ids():
    table = Filmed()
    two = [table.deal(code, x, face_up=False) for code, x in (("4H", -1.8), ("9S", -1))]
    ids = {track.id for track in table.lying}
    table.play(table.film.carry(two, table.film.outside(-2, below=True), by="palette"), then=2)
    for card in two:
        card.face_up = True
    table.play(table.film.carry(two, np.array([-2.6, 0.3]), by="palette"), then=0.6)
    assert (table.cards, {track.id for track in table.lying}) == (["4H", "9S"], ids)


@pytest.mark.parametrize("layout", [True, False], ids=["printed boxes", "two words and much else"])
def test_a_knock_is_measured_and_loses_no_card(layout):
    table = Filmed(Room(layout=layout, tilt=30))
    for x in () if layout else (-3.4, 0, 3.4):
        table.film.others.append(
            Lying(Printed(cut(blank(400, (20, 140, 240), 400), radius=190), "other"), np.array([x, -1.7]), 0, True)
        )
    for code, x in (("2S", -1), ("JD", 1)):
        table.deal(code, x)
    point, since = table.scenes[-1].point(table.lying[0].spot), len(table.scenes)
    table.film.knock(40)
    table.play(table.film.wait(1))
    knocks = [scene.knock for scene in table.scenes[since:] if scene.knock != UNMOVED]
    for knock in knocks:
        point = mapped(knock, point)
    assert knocks and point == pytest.approx(table.scenes[-1].point(table.lying[0].spot), abs=0.01)
    assert (table.cards, table.faces_ever) == (["2S", "JD"], 2)


def test_a_card_in_the_first_picture_is_one_card_whatever_the_lights_do_and_is_seen_to_go():
    table = Filmed(lying=[Lying(printed("3C", width=170), np.zeros(2), 0.1, True)])
    for _ in range(3):
        table.film.camera.switch_lights()
        table.play(table.film.wait(0.6))
    assert ([(it.card, it.laid_at) for it in table.lying], table.faces_ever) == ([("3C", ALREADY_THERE)], 1)
    table.play(table.film.sweep(), then=1.5)
    assert [track.presence for track in table.scenes[-1].tracks] == ["gone"]


def test_cards_that_lay_on_printed_boxes_in_the_first_picture_are_seen_to_go():
    lying = [Lying(printed(code), np.array([x, 0.0]), 0, True) for code, x in (("6D", 1.0), ("AH", 1.75), ("5S", -1.4))]
    table = Filmed(Room(layout=True), lying, size=(640, 360))
    assert table.cards == ["5S", "6D", "AH"]
    table.play(table.film.sweep(), then=1.5)
    assert {track.presence for track in table.scenes[-1].tracks} <= {"gone"} and not table.scenes[-1].patches


def test_a_printed_card_is_never_new_though_a_bet_is_pushed_across_it():
    table = Filmed(Room(printed_cards=True, surface="white", card_pixels=70, sway=1.9))
    bet = Lying(Printed(cut(blank(300, (230, 230, 235), 260), radius=20), "other"), table.film.outside(1), 0, True)
    for x in (-0.4, 0.3, 3):
        table.move(bet, x, 1.9, by="nothing")
    table.play(table.film.wait(7))
    faces = [it for scene in table.scenes for it in scene.tracks if it.card in ("9H", "KS")]
    assert {(it.card, it.rested_at) for it in faces} == {("9H", ALREADY_THERE), ("KS", ALREADY_THERE)}


def test_a_printed_line_that_sways_beside_a_card_is_no_patch():
    table = Filmed(Room(layout=True, sway=1.9, light=0.7, card_pixels=83))
    for code, x in (("KC", -1.7), ("JD", 1.7), ("8S", -0.9), ("10S", 0.9)):
        table.deal(code, x)
    since = len(table.scenes)
    table.play(table.film.wait(4))
    spare = [it for scene in table.scenes[since:] for it in scene.patches if 0.25 < it.area < 0.5]
    assert spare == []


def test_a_source_that_counts_from_zero_again_loses_no_card():
    table = Filmed()
    table.deal("9D", -1)
    table.scenes += table.watcher.finish()
    table.film.camera.time = 0
    table.deal("2C", 1)
    times = [scene.time for scene in table.scenes]
    assert (table.cards, times) == (["9D", "2C"], sorted(times))


def test_cards_with_no_index():
    table = Filmed()
    for code, x in (("5H", -2), ("QC", 1), ("10S", -1)):
        table.deal(code, x, style={"corners": 0})
    assert table.cards == ["5H", "10S", "0?"]


def test_a_card_that_covers_the_right_hand_index_of_another_like_it():
    table = Filmed()
    for x in (-2, -1.5):
        table.deal("4D", x, style={"corners": 4})
    assert [(track.card, track.sure) for track in table.lying] == [("4D", True)] * 2


def test_what_is_no_card_is_a_patch_until_it_goes():
    table = Filmed()
    table.deal("9D", -1)
    thing = table.deal(Printed(cut(blank(230, (20, 140, 240), 230), radius=110), "other"), -2)
    assert [0.5 < patch.area < 0.9 for patch in table.scenes[-1].patches] == [True]
    table.move(thing, *table.film.outside(-2))
    assert (table.scenes[-1].patches, table.cards) == ((), ["9D"])


def test_the_smallest_cards_in_a_picture_as_tall_as_4k():
    table = Filmed(Room(card_pixels=56), size=(320, 2160))
    table.deal("9D", -1, by="nothing")
    assert table.cards == ["9D"]


def test_cards_that_are_too_far_away_to_read_are_puzzles():
    table = Filmed(Room(card_pixels=22), size=(640, 720))
    for x in (-9, -3, 3):
        table.deal("9D", x, by="nothing")
    assert (table.cards, table.scenes[-1].puzzles) == ([], 1)


class Credulous:
    """Takes whatever is white for a face that it cannot read, as the networks sometimes take a cuff."""

    def name(self, *given):
        return reader().name(*given)

    def read(self, picture, card_length=None):
        white = np.argwhere(picture.min(axis=2) > 180)[:, ::-1]
        if (cards := reader().read(picture, card_length)) or not len(white):
            return cards
        return [CardSeen("??", 0, white.mean(axis=0) + np.array([(-49, -70), (49, -70), (49, 70), (-49, 70)]))]


def test_a_cuff_is_no_card_and_lends_its_past_to_none():
    table = Filmed(Room(sleeves=True, card_pixels=60), detector=Credulous())
    table.deal("9D", -1)
    table.play(table.film.reach_over(np.array([1, 1]), 2), then=1.5)
    since = table.film.camera.time
    table.deal("2C", 1)
    assert (table.cards, table.faces_ever, table.lying[1].laid_at > since) == (["9D", "2C"], 2, True)


def test_the_detector_that_is_given_names_the_cards():
    class Contrary:
        name = staticmethod(reader().name)

        def read(self, picture, card_length=None):
            return [replace(card, card="2C") for card in reader().read(picture, card_length)]

    table = Filmed(detector=Contrary())
    table.deal("9D", -1)
    assert table.cards == ["2C"]


@pytest.mark.parametrize(("tilt", "aspect"), [(0, 0.62), (35, 0.72), (55, 0.66)])
def test_the_plane_and_the_cards_proportions_are_learnt_from_a_coup(tilt, aspect):
    view, plane = perspective(Room(tilt=tilt, roll=0.1), 1280, 720), Plane(1280, 720)
    card = np.array([-aspect - 1j, aspect - 1j, aspect + 1j, -aspect + 1j]) / 2
    for place, turn in ((-1, 1), (1, 1), (-1.8, 1), (1.8, 1), (-3, 1j), (3 + 0.3j, 1j)):
        corners = place + card * turn
        plane.learn(project(view, np.column_stack([corners.real, corners.imag])))
    one, other = project(plane.to_table @ view, np.array([(-2, -1), (1, 1.5)]))
    assert (np.hypot(*one - other), plane.aspect) == pytest.approx((np.hypot(3, 2.5), aspect), rel=0.03)


def test_a_fan_of_identical_cards_with_a_third_across_it():
    table = Filmed(Room(tilt=35, sleeves=True))
    two = [table.deal("7D", x, face_up=False) for x in (-1, -1.27)]
    table.deal("KS", -1.95, turn=np.pi / 2)
    for card in two:
        table.play(table.film.turn_over(card), then=0.6)
    assert (table.cards, table.faces_ever) == (["KS", "7D", "7D"], 3)


def test_two_identical_cards_with_four_indices_each_are_two_in_a_tight_fan():
    table = Filmed(Room(card_pixels=86, tilt=24))
    for code, x in (("9S", -1), ("7C", -2), ("KH", -2.9), ("4S", 2.6), ("2D", 1), ("2D", 1.24)):
        table.deal(code, x, style={"corners": 4})
    assert table.cards.count("2D") == 2


def test_a_card_that_is_given_its_identical_neighbours_index_keeps_its_own_track():
    def borrowing(cards):
        pair = [card for card in cards if card.card == "AH" and card.corners is not None]
        return [replace(pair[0], indices=np.array([it.indices[0] for it in pair]))] if len(pair) == 2 else cards

    table = Filmed(detector=(eyes := Misled(list)))
    for x in (-1, -1.66):
        table.deal("AH", x)
    before = {track.id: round(track.spot.real) for track in table.lying}
    eyes.change = borrowing
    table.play(table.film.reach_over(np.array([-1.3, 0]), 0.3), then=1)
    assert {track.id: round(track.spot.real) for track in table.lying} == before
    assert len(before) == 2


def test_a_card_laid_squarely_on_another_covers_it():
    table = Filmed()
    for code in ("8D", "9D", "2C"):
        table.deal(code, -1)
    told = [(track.card, track.sure) for track in table.scenes[-1].tracks]
    assert (told, table.cards[-1], table.faces_ever) == ([("8D", True), ("9D", True), ("2C", True)], "2C", 3)


def test_a_card_that_the_pictures_edge_cuts_is_read():
    table = Filmed()
    table.move(Lying(printed("7C"), table.film.outside(1), 0.1, True), -1, 2.45)
    assert table.cards == ["7C"]


def test_cards_are_not_told_again_when_a_hand_passes_over_them_as_the_camera_drifts():
    table = Filmed(Room(sleeves=True, surface="wood"))
    table.through = lambda frame: np.roll(frame, max(0, round(6 * (table.film.camera.time - 4))), axis=1)
    for code, x in (("2S", -1), ("JD", -1.8), ("5H", -2.6)):
        table.deal(code, x)
    table.play(table.film.wait(0.5))
    for x in (-1, -2.2):
        table.play(table.film.reach_over(np.array([x, 0]), 1.5), then=0.8)
    assert (table.cards, table.faces_ever) == (["5H", "JD", "2S"], 3)


@pytest.mark.parametrize("axis", [0, 1], ids=["top to bottom", "left to right"])
def test_a_mirrored_camera_reads_a_fan(axis):
    table = Filmed(through=lambda frame: cv2.flip(frame, axis))
    for code, x in (("QH", -1), ("2S", -1.3), ("JD", -1.6)):
        table.deal(code, x)
    assert (sorted(table.cards), table.faces_ever) == (["2S", "JD", "QH"], 3)


@pytest.mark.parametrize(
    "turn", [cv2.ROTATE_180, cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_90_COUNTERCLOCKWISE], ids=["half", "right", "left"]
)
def test_a_picture_that_turns_carries_its_cards_and_its_zones_over(turn):
    table = Filmed(size=(640, 360))
    table.deal("9D", -2)
    point, since = table.scenes[-1].point(table.lying[0].spot), len(table.scenes)
    table.through = lambda frame: cv2.rotate(frame, turn)
    table.deal("2C", 1)
    for scene in table.scenes[since:]:
        point = mapped(scene.knock, point)
    frame = table.through(next(table.film.wait(1)))
    (nine,) = (card.points.mean(axis=0) / frame.shape[1::-1] for card in reader().read(frame) if card.card == "9D")
    assert np.array([point, table.scenes[-1].point(table.lying[0].spot)]) == pytest.approx(
        np.array([nine] * 2), abs=0.01
    )
    assert (table.cards, table.faces_ever, any(scene.lost for scene in table.scenes)) == (["9D", "2C"], 2, False)


def test_a_turned_picture_that_a_decoder_squeezes_into_its_old_shape_is_turned_back():
    table = Filmed(size=(640, 360))
    table.deal("9D", -2)
    table.through = lambda frame: cv2.resize(cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE), (640, 360))
    table.deal("2C", 1)
    assert (table.cards, table.faces_ever) == (["9D", "2C"], 2)
    assert [table.scenes[-1].point(it.spot)[1] < 0.5 for it in table.lying] == [True, False]


def between_bars(frame):
    """Fits a picture into a black one of 960 by 540."""
    zoom = min(960 / frame.shape[1], 540 / frame.shape[0])
    fitted = cv2.resize(frame, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    down, across = (540 - fitted.shape[0]) // 2, (960 - fitted.shape[1]) // 2
    return cv2.resize(np.pad(fitted, ((down, down), (across, across), (0, 0))), (960, 540))


def test_a_turned_picture_that_is_padded_with_black_bars_is_turned_back():
    table = Filmed(Room(card_pixels=130), size=(960, 540))
    table.deal("9D", -2)
    point, since = table.scenes[-1].point(table.lying[0].spot), len(table.scenes)
    table.through = lambda frame: between_bars(cv2.rotate(frame, cv2.ROTATE_90_CLOCKWISE))
    table.deal("2C", 1)
    assert (table.cards, table.faces_ever) == (["9D", "2C"], 2)
    turned = (0.5 + (0.5 - point[1]) * (540 / 960) ** 2, point[0])
    for scene in table.scenes[since:]:
        point = mapped(scene.knock, point)
    assert np.array([point, table.scenes[-1].point(table.lying[0].spot)]) == pytest.approx(
        np.array([turned] * 2), abs=0.01
    )


def test_bars_that_were_always_there_move_no_zone_and_outlast_the_dark():
    table = Filmed(size=(720, 540), through=between_bars)
    table.deal("9D", -2)
    point = table.scenes[-1].point(table.lying[0].spot)
    table.through = lambda frame: between_bars(frame * (np.arange(720) < 300)[:, None].astype(np.uint8))
    table.play(table.film.wait(0.5)).through = between_bars
    table.deal("2C", 1)
    (nine,) = (it for it in reader().read(between_bars(next(table.film.wait(1)))) if it.card == "9D")
    assert point == pytest.approx(nine.points.mean(axis=0) / (960, 540), abs=0.01)
    assert (table.cards, {(scene.knock, scene.lost) for scene in table.scenes}) == (["9D", "2C"], {(UNMOVED, False)})


def by_hand(now):
    """Turns the camera through a half turn in its second second."""
    return cv2.getRotationMatrix2D((300, 190), 180 * min(1, max(0, now - 1)), 1)


@pytest.mark.parametrize(
    "change",
    [
        lambda frame, time: frame[:, 220:420] if time > 1 else frame,
        lambda frame, time: cv2.warpAffine(frame, by_hand(time), (640, 360), borderMode=cv2.BORDER_REFLECT),
        lambda frame, time: frame * (abs(np.arange(640) - 319.5) < (100 if time > 1 else 320))[:, None].view(np.uint8),
    ],
    ids=["cut to portrait", "turned by hand", "cut to portrait between bars"],
)
def test_a_picture_that_cannot_be_matched_is_lost(change):
    table = Filmed(size=(640, 360))
    table.through = lambda frame: change(frame, table.film.camera.time)
    assert [scene.first for scene in table.play(table.film.wait(3)).scenes if scene.lost] == [True]


def test_a_camera_that_keeps_moving_is_said_to_be_until_it_stops():
    table = Filmed(Room(sway=1.5), size=(640, 360))
    assert not table.play(table.film.wait(3)).scenes[-1].moving
    table.through = lambda frame: np.roll(frame, round(15 * np.sin(3 * table.film.camera.time)), axis=1)
    assert table.play(table.film.wait(3)).scenes[-1].moving
    table.through = lambda frame: frame
    assert not table.play(table.film.wait(3)).scenes[-1].moving
    assert not any(scene.lost for scene in table.scenes)


def test_a_webcam_at_seven_frames_a_second_is_not_too_slow():
    film, states = TableFilm(np.random.default_rng(2), (320, 180), rate=7), set()

    class Webcam:
        is_recording = False

        def __iter__(self):
            for frame in film.wait(60):
                time.sleep(1 / 7)
                yield frame, film.camera.time

    camera = OverheadCamera("0", id, lambda now: states.add(now.state), reader=reader, open_source=lambda _: Webcam())
    camera.start()
    while film.camera.time < 3:
        time.sleep(0.1)
    camera.stop()
    assert "live" in states and "slow" not in states


def test_an_ace_that_one_look_misses_is_no_sign_of_a_mirror():
    def blinking(cards):
        return [replace(it, card="??") for it in cards] if cards and next(first, False) else cards

    first, table = iter([True]), Filmed(detector=(eyes := Misled(list)))
    eyes.change = blinking
    for code, x in (("AC", 1), ("8D", 1.8), ("AH", -1), ("KS", -1.8)):
        table.deal(code, x)
    assert (next(first, None), table.cards) == (None, ["KS", "AH", "AC", "8D"])
