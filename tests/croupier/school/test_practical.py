import queue
import time
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from croupier.game.house import STANDARD
from croupier.school.errors import BadInput, SchoolError
from croupier.school.practical import Practical
from croupier.school.stack import Order, stack
from croupier.table.station import Options, open_station
from models.render.own import own_card
from models.render.passage import RATE, Rig, SabotFilm
from tests.croupier.school.cameras import HandCamera
from vision.camera import SabotCamera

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
    """Rendered frames, as a live source that rests between pulls."""

    is_recording = False

    def __init__(self):
        self.film, self.pulls = SabotFilm(Rig(), np.random.default_rng(1)), queue.SimpleQueue()

    def __iter__(self):
        count = 0
        while True:
            pull = [] if self.pulls.empty() else self.film.pull(own_card(self.pulls.get()), "steady", 1.5)
            for frame in (*self.film.idle(0.3), *pull):
                yield frame, (count := count + 1) / RATE
            time.sleep(0.02)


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
