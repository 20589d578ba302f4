import queue
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from croupier.app import open_school, open_station
from croupier.game.rules.house import STANDARD
from croupier.school import roster
from croupier.school.errors import BadInput, SchoolError
from croupier.school.practical import Practical
from croupier.school.stack import Order, stack
from croupier.school.turns import finished_turns
from croupier.table.station import Options
from models.render.lip import WHOLE, LipFilm
from models.render.own import own_card
from tests.croupier.school.cameras import HandCamera
from tests.croupier.table.scenes import Cloth
from vision.sighting import Sighting
from vision.sources.camera import SabotCamera

BANKER_MUST_STAND = "2H 3S KD QC carte 8D P"


class Dealer:
    """Tells a coup: a card passes the camera, P or B says who got it, and `kind=value` is any other press."""

    def __init__(self, room, station, pull, script=None):
        self.practical, self.pull, self.me = Practical(room.school, station), pull, room.join()
        self.practical.start(self.me, script)

    @property
    def now(self):
        return self.practical.status(self.me).dealing

    def tell(self, story):
        for word in story.split():
            if word in ("P", "B"):
                self.practical.press(self.me, self.now.coup, "entry", f"to:{self.now.place}={word}")
            elif word in ("carte", "non") or ":" in word:
                self.practical.press(self.me, self.now.coup, "entry", word)
            elif word.islower() or "=" in word:
                self.practical.press(self.me, self.now.coup, *word.split("="))
            else:
                self.pull(word)

    def debrief(self):
        self.practical.finish(self.me)
        return self.practical.status(self.me).debrief


@contextmanager
def table(room, script=None):
    with open_station(Options(room.folder / "table", open_play=True, sabot=HandCamera)) as station:
        dealer = Dealer(room, station, station.cameras["sabot"].sees, script)
        dealer.camera = station.cameras["sabot"]
        yield dealer


@pytest.mark.parametrize(
    ("story", "outcome", "code", "points"),
    [
        (f"{BANKER_MUST_STAND} end", "passed", None, 2),
        (f"{BANKER_MUST_STAND} 5C B end", "missed", "banker_drew_must_stand", 0),
        (f"{BANKER_MUST_STAND} 5C B challenge=banker_drew_must_stand", "caught", "banker_drew_must_stand", 2),
        (f"{BANKER_MUST_STAND} 5C B challenge=extra_card", "caught", "banker_drew_must_stand", 1),
        (f"{BANKER_MUST_STAND} challenge=banker_stood_must_draw", "false_alarm", None, 0),
        ("2H 3S KD QC carte 7D P challenge=banker_stood_must_draw", "caught", "banker_stood_must_draw", 2),
        ("2H 3S KD QC carte 7D P challenge=player_drew_must_stand", "false_alarm", None, 0),
        ("6H 3S KD QC carte challenge=player_drew_must_stand", "caught", "player_drew_must_stand", 2),
        ("2H ?? KD QC fix:B1=3S carte 8D P end", "passed", None, 2),
    ],
)
def test_challenges_are_marked_and_the_next_coup_starts_clean(room, story, outcome, code, points):
    with table(room) as dealer:
        dealer.tell(f"{story} 9H 3S KD QC winner=player end")
        first, second = dealer.debrief()
    assert (first.mark.outcome, first.code, first.mark.points, first.planted) == (outcome, code, points, False)
    assert (second.mark.outcome, [call.mark.points for call in second.calls]) == ("passed", [1])


def test_calls_are_marked_and_reach_the_heat_map(room):
    with table(room) as dealer:
        dealer.tell(f"{BANKER_MUST_STAND} banker=draw banker=stand winner=banker end")
        (coup,) = dealer.debrief()
    assert [(call.given, call.key) for call in coup.calls] == [("draw", "stand"), ("banker", "banker")]
    assert room.report(dealer.me).cells["banker 3 v 8"].model_dump() == {"tries": 1, "right": 0, "ms": None}


def test_the_assistant_says_the_same_whether_the_deal_is_right_or_wrong(room):
    told = []
    with table(room) as dealer:
        for third in ("7D", "8D"):
            for word in f"2H 3S KD QC carte {third} P 5C B".split():
                dealer.tell(word)
                told.append((dealer.now.model_dump(exclude={"coup", "marked", "place"}), bool(dealer.now.place)))
            dealer.tell("end")
        assert told[:9] == told[9:]
        assert [coup.code for coup in dealer.debrief()] == [None, "banker_drew_must_stand"]


def test_what_the_camera_cannot_settle_is_not_marked(room):
    with table(room) as dealer:
        dealer.tell(f"2H ?? KD QC carte 8D P end {BANKER_MUST_STAND} challenge=dropped_card 2H 4C discard")
        dealer.camera.state = "absent"
        dealer.tell("2H 3S KD QC carte 7D P end")
        assert [coup.mark for coup in dealer.debrief()] == [None] * 3
    assert room.report(dealer.me).figures.answers == 0


def test_presses_count_once_and_only_from_the_trainee_at_the_table(room):
    with table(room) as dealer:
        dealer.tell("2H 3S KD QC carte 8D")
        coup = dealer.now.coup
        with pytest.raises(SchoolError, match="where the last card went"):
            dealer.tell("end")
        with pytest.raises(BadInput):
            dealer.tell("rule:void")
        with pytest.raises(SchoolError, match="not called you"):
            dealer.practical.press(room.join("Another"), coup, "end")
        dealer.tell("P end 4H")
        dealer.practical.press(dealer.me, coup, "end")
        assert (dealer.now.marked, dealer.now.cards) == (1, 1)


def test_a_turn_goes_on_after_a_restart(room):
    with table(room) as dealer:
        dealer.tell(f"{BANKER_MUST_STAND} end {BANKER_MUST_STAND} banker=stand")
    room.restart()
    with open_station(Options(room.folder / "table", open_play=True, sabot=HandCamera)) as station:
        dealer.practical = Practical(room.school, station)
        dealer.tell("winner=banker end")
        assert [[call.given for call in coup.calls] for coup in dealer.debrief()] == [[None, None], ["stand", "banker"]]


def test_a_house_that_closes_bets_and_burns_and_an_earlier_stop_card_raise_no_false_alarm(tmp_path):
    cameras = []

    def camera(*callbacks):
        cameras.append(HandCamera(*callbacks))
        return cameras[0]

    house = replace(STANDARD, close_bets=True, opening_burn=3)
    with open_school(tmp_path, 0, house=house, sabot=camera) as it:
        with it.room.school.store.work() as db:
            me = roster.join(db, "Trainee", 0)[0].id
        practical, codes = it.room.practical, []
        for _ in range(3):
            practical.start(me, None)
            for card in ("9H", "3S", "KD", "QC"):
                cameras[0].sees(card)
            cameras[0].tells(Sighting("??", 1, 0, None, "stop card"))
            practical.press(me, practical.status(me).dealing.coup, "end")
            practical.finish()
            codes += [(coup.mark.outcome, coup.player) for coup in practical.status(me).debrief]
    assert codes == [("passed", ["9H", "KD"])] * 3


@contextmanager
def under_the_overhead_camera(room, script=None, sabot=None):
    with open_station(Options(room.folder / "table", open_play=True, sabot=sabot, overhead=HandCamera)) as station:
        dealer, cloth = Dealer(room, station, None, script), Cloth(station.cameras["overhead"].tells)

        def lay(player, banker, player_shows=True):
            """Face down, then in the order of play. Each third card leaves the sabot just before it lands."""
            player, banker = player.split(), banker.split()
            leaves = station.cameras["sabot"].sees if sabot else lambda card: None
            for at in (0, 1):
                for side, cards in (("P", player), ("B", banker)):
                    leaves(cards[at])
                    cloth.lay(f"{side}{at + 1}")
            turns = [("banker", 1), ("banker", 2), ("player", 3), ("banker", 3), ("player", 1), ("player", 2)]
            for side, place in turns if player_shows else turns[:-2]:
                for card in (player if side == "player" else banker)[place - 1 : place]:
                    if place == 3:
                        leaves(card)
                    cloth.lay(f"{side[0].upper()}{place}:{card}").wait(1)
                    assert (dealer.now.place, dealer.now.unread) == (None, None)

        dealer.lay, dealer.clear = lay, cloth.sweep
        yield dealer


@pytest.mark.parametrize("sabot", [None, HandCamera], ids=["alone", "with the sabot camera"])
def test_an_overhead_camera_places_the_cards_and_ends_each_coup(room, sabot):
    with under_the_overhead_camera(room, sabot=sabot) as dealer:
        dealer.lay("2H KD 8D", "3S QC 5C")
        dealer.tell("banker=draw")
        dealer.clear()
        dealer.lay("2H KD 7D", "3S QC 5C")
        dealer.tell("banker=draw winner=player")
        dealer.clear()
        dealer.lay("6H KD 5D", "3S QC")
        dealer.tell("challenge=player_drew_must_stand")
        dealer.clear()
        dealer.lay("9H KD", "3S QC")
        dealer.clear()
        coups = dealer.debrief()
    assert [(coup.mark.outcome, coup.code) for coup in coups] == [
        ("missed", "banker_drew_must_stand"),
        ("passed", None),
        ("caught", "player_drew_must_stand"),
        ("passed", None),
    ]
    assert [[call.mark.outcome for call in coup.calls] for coup in coups] == [["wrong"], ["right"] * 2, [], ["late"]]


@pytest.mark.parametrize("sabot", [None, HandCamera], ids=["alone", "with the sabot camera"])
def test_a_challenge_before_the_player_shows_is_marked_with_its_calls(room, sabot):
    with under_the_overhead_camera(room, sabot=sabot) as dealer:
        for third, banker, challenge in (
            ("8D", "3S QC 5C", "drew_must_stand"),
            ("7D", "3S QC", "stood_must_draw"),
            ("7D", "3S QC 5C", "drew_must_stand"),
        ):
            dealer.lay(f"2H KD {third}", banker, player_shows=False)
            dealer.tell(f"banker=stand challenge=banker_{challenge}")
            dealer.clear()
        coups = dealer.debrief()
    assert [(coup.mark.outcome, coup.mark.points) for coup in coups] == [
        ("caught", 2),
        ("caught", 2),
        ("false_alarm", 0),
    ]
    assert [[call.mark.outcome for call in coup.calls] for coup in coups] == [["right"], ["wrong"], ["wrong"]]


@pytest.mark.parametrize(
    ("story", "code", "own", "points"),
    [
        ("6H 7S KD QC carte 5C P end", "player_drew_must_stand", False, 0),
        ("2H 7S KD QC non end", "player_stood_must_draw", False, 0),
        (f"{BANKER_MUST_STAND} banker=stand 5C B end", "banker_drew_must_stand", False, 0),
        (f"{BANKER_MUST_STAND} 5C B end", "banker_drew_must_stand", False, 0),
        (f"{BANKER_MUST_STAND} banker=draw 5C B end", "banker_drew_must_stand", True, 0),
        ("5H 7S KD QC non 5C P end", "card_against_call", True, 0),
        ("8H 3S KD QC carte 5C P banker=draw 2C B end", "draw_after_natural", False, 0),
        ("8H 3S KD QC non banker=draw 2C B end", "draw_after_natural", False, 0),
        ("8H 3S KD QC banker=draw 2C B end", "draw_after_natural", True, 0),
        ("2H 9S KD QC carte 5C P end", "draw_after_natural", True, 0),
        ("2H 7S KD QC non 5C B challenge=banker_drew_must_stand", "banker_drew_must_stand", False, 2),
    ],
)
def test_he_is_blamed_only_for_what_he_did_or_could_see(room, story, code, own, points):
    with table(room) as dealer:
        dealer.tell(story)
        (coup,) = dealer.debrief()
    assert (coup.code, coup.own, coup.mark.points) == (code, own, points)


def test_a_call_is_marked_by_the_cards_on_show_though_the_player_hid_a_natural(room):
    with table(room) as dealer:
        dealer.tell("8H 3S KD QC carte 5C P banker=draw 2C B end 8H 7S KD QC non banker=stand end")
        dealer.tell("8H 3S KD QC banker=draw end")
        assert [coup.calls[0].key for coup in dealer.debrief()] == ["draw", "stand", "natural"]


@pytest.mark.parametrize("sabot", [None, HandCamera], ids=["alone", "with the sabot camera"])
def test_a_banker_who_must_draw_after_a_stand_is_stopped_though_nobody_pressed_non(room, sabot):
    with under_the_overhead_camera(room, sabot=sabot) as dealer:
        for banker, call in (("3S QC", "draw"), ("6S QC", "stand")):
            dealer.lay("7H KD", banker, player_shows=False)
            dealer.tell(f"banker={call} challenge=banker_stood_must_draw")
            dealer.clear()
        marked = [(coup.mark.outcome, [call.mark.outcome for call in coup.calls]) for coup in dealer.debrief()]
    assert marked == [("caught", ["right"]), ("false_alarm", ["right"])]


@pytest.mark.parametrize("sabot", [None, HandCamera], ids=["alone", "with the sabot camera"])
def test_a_coup_that_is_cleared_unshown_is_listed_with_its_own_calls_and_no_blame(room, sabot):
    with under_the_overhead_camera(room, sabot=sabot) as dealer:
        dealer.lay("6H KD 5D", "3S QC 2C", player_shows=False)
        dealer.tell("banker=draw")
        dealer.clear()
        dealer.lay("8H KD", "3S QC")
        dealer.tell("winner=player")
        dealer.clear()
        marked = [(coup.mark and coup.mark.outcome, [call.given for call in coup.calls]) for coup in dealer.debrief()]
    assert marked == [(None, ["draw"]), ("passed", ["player"])]


def test_a_coup_whose_end_was_forgotten_is_marked_once_the_next_is_called(room):
    with table(room) as dealer:
        dealer.tell(f"9H 3S KD QC winner=player {BANKER_MUST_STAND} banker=stand winner=banker end")
        marked = [(coup.mark.outcome, [call.given for call in coup.calls]) for coup in dealer.debrief()]
    assert marked == [("passed", ["player"]), ("passed", ["stand", "banker"])]


@pytest.mark.parametrize("slip", ["banker=draw", "winner=tie", "end", "challenge=extra_card", "discard"])
def test_the_last_press_can_be_undone_with_its_marks(room, slip):
    with table(room) as dealer:
        dealer.tell(f"2H 3S KD QC non undo carte 8D B undo P {slip} undo undo banker=stand winner=banker end")
        (coup,) = dealer.debrief()
    assert [(mark.points, mark.out_of) for _, mark in coup.marks] == [(1, 1), (1, 1), (2, 2)]
    assert room.report(dealer.me).figures.answers == 3


def test_undo_never_takes_back_a_card_that_the_camera_saw(room):
    with table(room) as dealer:
        dealer.tell(f"{BANKER_MUST_STAND} end 4H")
        with pytest.raises(SchoolError, match="Too late"):
            dealer.tell("undo")
        assert (dealer.now.marked, dealer.now.cards) == (1, 1)


def test_finishing_marks_a_coup_that_was_played_out_and_lists_one_that_was_not(room):
    with table(room) as dealer:
        dealer.tell(f"{BANKER_MUST_STAND} banker=stand")
        assert [coup.mark.outcome for coup in dealer.debrief()] == ["passed"]
        dealer.practical.start(dealer.me, None)
        dealer.tell("2H 3S KD")
        assert [(coup.cut_short, coup.mark) for coup in dealer.debrief()] == [(True, None)]
    with room.school.store.work() as db:
        assert [turn.debrief[0].cut_short for turn in finished_turns(db, dealer.me)] == [True, False]


def test_a_planted_fault_is_known_whichever_card_of_a_hand_is_turned_first(room):
    sheet = stack(Order(seed=4, coups=25), STANDARD)
    coup = next(it for it in sheet.shoe if it.fault and it.fault.code == "banker_drew_must_stand" and it.cards[5:])
    p1, b1, p2, b2, p3, b3 = coup.cards
    with under_the_overhead_camera(room, sheet) as dealer:
        dealer.lay(f"{p2} {p1} {p3}", f"{b2} {b1} {b3}")
        dealer.clear()
        assert [(it.code, it.planted) for it in dealer.debrief()] == [("banker_drew_must_stand", True)]


def acted(coup):
    """What the guests do when they follow the printed script."""
    words, rest = list(coup.cards[:4]), list(coup.cards[4:])
    for line in (line.en for line in coup.script):
        if "says" in line:
            words.append(line.split("“")[1][:-2])
        if line.startswith(("A card", "Another")):
            words += [rest.pop(0), line.split()[-1][0]]
    assert not rest
    return " ".join(words)


@pytest.mark.slow
def test_a_stacked_shoe_played_to_its_script_has_the_faults_on_its_sheet(room):
    sheet = stack(Order(seed=4, coups=25), STANDARD)
    with table(room, sheet) as dealer:
        for coup in sheet.shoe:
            dealer.tell(f"{acted(coup)} end")
        coups = dealer.debrief()
    assert [coup.code for coup in coups] == [coup.fault and coup.fault.code for coup in sheet.shoe]
    assert {(coup.planted, coup.mark.outcome) for coup in coups} == {(True, "missed"), (False, "passed")}


def test_a_stack_never_needs_more_cards_than_the_shoe_has():
    one_deck = replace(STANDARD, decks=1)
    assert (
        max(Counter(card for coup in stack(Order(seed=1, coups=6), one_deck).shoe for card in coup.cards).values()) == 1
    )
    with pytest.raises(BadInput, match="too few cards"):
        stack(Order(seed=1, coups=20), one_deck)


class Film:
    """Rendered frames, as a recording that rests between pulls. A slow machine then drops none of them."""

    is_recording = True

    def __init__(self):
        self.film, self.pulls = LipFilm(WHOLE, np.random.default_rng(1)), queue.SimpleQueue()

    def __iter__(self):
        count = 0
        while True:
            pull = [] if self.pulls.empty() else self.film.pull(own_card(self.pulls.get()), "steady", 1.5)
            for frame in (*self.film.idle(0.3), *pull):
                yield frame, (count := count + 1) / WHOLE.rate


@pytest.mark.slow
def test_rendered_cards_go_through_the_real_reader_to_the_debrief(room):
    film = Film()

    def pull(code):
        before, deadline = dealer.now.cards, time.monotonic() + 90
        film.pulls.put(code)
        while dealer.now.cards == before or dealer.now.camera != "live":
            assert time.monotonic() < deadline, dealer.now
            time.sleep(0.05)

    camera = partial(SabotCamera, "film", open_source=lambda name: film)
    with open_station(Options(room.folder / "table", open_play=True, sabot=camera)) as station:
        dealer = Dealer(room, station, pull)
        dealer.tell(f"{BANKER_MUST_STAND} banker=draw 5C B end")
        (coup,) = dealer.debrief()
    assert [card[0] for card in coup.player + coup.banker] == list("2K83Q5")
    assert (coup.code, coup.planted, coup.mark.outcome) == ("banker_drew_must_stand", False, "missed")
