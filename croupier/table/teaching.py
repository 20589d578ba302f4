"""Learns the house's deck through one of the table's own cameras, for the set-up page.

The camera is borrowed from the table meanwhile, so that the pack is not refereed. That is allowed only while the
record is paused, and it is given back as soon as it resumes. Only that pack's own pictures leave here.
"""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal

from croupier.game.text import Refused, Text, detailed
from croupier.table.practice import NOT_NOW
from croupier.table.setup import Setup, View
from croupier.table.station import Station
from vision.errors import VisionError

if TYPE_CHECKING:
    from vision.crops import Image
    from vision.learn.likeness import Shown
    from vision.sources.camera import Camera

FILE_NAME = "house-deck.npz"
_CHECK_S = 0.2
_LONGEST_S = 900
"""A pack takes a few minutes to deal. After this the page has been left, and the table wants its camera."""
_READS_FOR_ITSELF = Text("a cordless sabot has its own reader. Run croupier trial on its computer")

Stage = Literal["idle", "watching", "learning", "checking", "kept", "ended"]


@dataclass(frozen=True)
class Status:
    stage: Stage = "idle"
    cards: int = 0
    """Seen so far."""
    done: float = 0
    """The share of the learning."""
    outcome: Text | None = None
    rows: bytes | None = None
    """While it is `checking`, a JPEG of the pack as it was taken. The reader could not check its order."""


class Teaching:
    def __init__(self, station: Station, setup: Setup) -> None:
        self.status = Status()
        self._station, self._setup = station, setup
        self._starting, self._dealt, self._given_up = threading.Lock(), threading.Event(), threading.Event()

    def start(self, view: View) -> None:
        from vision.sources.camera import Camera

        if view not in self._station.cameras:
            raise Refused(Text("choose that camera first"))
        if not isinstance(camera := self._station.cameras[view], Camera):
            raise Refused(_READS_FOR_ITSELF)
        self._begin("watching", lambda: self._watch(view, camera))

    def start_from_the_trial(self) -> None:
        from vision.sources.address import cordless_view

        practice = self._station.practice
        if practice.is_trying or not (trial := practice.trial) or not trial.result("en").can_learn:
            raise Refused(Text("that needs a finished trial in which all 52 cards were counted"))
        if cordless_view(trial.source) == "sabot":
            raise Refused(_READS_FOR_ITSELF)
        self._begin("learning", lambda: (trial.cards_to_learn(), None))

    def _begin(self, stage: Stage, gather: "Callable[[], tuple[list[Shown], Image | None]]") -> None:
        with self._starting:
            if self.status.stage in ("watching", "learning", "checking"):
                raise Refused(Text("a deck is being learnt already"))
            self._station.practice.begin()
            self._dealt.clear()
            self._given_up.clear()
            self.status = Status(stage)
            threading.Thread(target=self._run, args=(gather,), daemon=True).start()

    def finish(self) -> None:
        """The whole pack has been shown, or its picture has been found to be in order."""
        self._dealt.set()

    def give_up(self) -> None:
        self._given_up.set()

    def _run(self, gather: "Callable[[], tuple[list[Shown], Image | None]]") -> None:
        from vision.learn.order import OutOfOrder

        ending = Status("ended", outcome=Text("Learning failed, so nothing is kept."))
        try:
            ending = self._learn(*gather())
        except Refused as refusal:
            ending = replace(ending, outcome=refusal.text)
        except OutOfOrder as error:
            wrong = Text(
                "Card {place} is out of order, so nothing is kept. Sort the pack, and try again.", place=error.place
            )
            ending = replace(ending, outcome=wrong)
        except VisionError as error:
            summary = Text("The pack could not be made out. Show all 52 cards, in order, and try again.")
            ending = replace(ending, outcome=detailed(str(error), summary))
        finally:
            self.status = replace(ending, cards=self.status.cards)

    def _watch(self, view: View, camera: "Camera[Any]") -> "tuple[list[Shown], Image | None]":
        """The cards that were dealt, and the last picture if that may show them in rows."""
        from vision.learn.dealt import OnTheTable, PastTheSabot
        from vision.learn.gather import MOST_CARDS
        from vision.read.reader import Reader

        cards: list[Shown] = []
        watcher = PastTheSabot(Reader()) if view == "sabot" else OnTheTable(Reader(), camera.frame())

        def take(card: "Shown") -> None:
            if len(cards) <= MOST_CARDS:
                cards.append(card)
                self.status = replace(self.status, cards=len(cards))

        with camera.lent(watcher, take):
            self._wait()
            return cards, camera.frame() if view == "overhead" else None

    def _wait(self) -> None:
        """For `finish`. Raises Refused if the table is wanted for play first, or nobody is there."""
        deadline = time.monotonic() + _LONGEST_S
        while not self._dealt.wait(_CHECK_S):
            if not self._station.practice.is_on:
                raise Refused(NOT_NOW)
            self._station.practice.renew()
            if self._given_up.is_set() or time.monotonic() > deadline:
                raise Refused(Text("Stopped, so nothing is kept."))

    def _learn(self, cards: "list[Shown]", picture: "Image | None") -> Status:
        from croupier.table.advice import why_not_kept
        from vision.learn import gather, lessons
        from vision.learn.order import in_four_rows
        from vision.learn.pack import learn
        from vision.read.reader import Reader
        from vision.sources.photos import jpeg

        def progress(done: float) -> None:
            self.status = replace(self.status, stage="learning", done=done)

        progress(0)
        reader = Reader()
        outcome = learn("camera", gather.on_camera("camera", cards, picture, reader), reader, progress)
        marks = Text(
            "Of {views} test views, {before} were read exactly before and {after} now.",
            views=outcome.after.frames,
            before=outcome.before.exact,
            after=outcome.after.exact,
        )
        if not outcome.better:
            return Status("ended", outcome=marks + why_not_kept(outcome))
        if not outcome.is_order_checked:
            self._dealt.clear()
            self.status = replace(
                self.status, stage="checking", rows=jpeg(in_four_rows(outcome.lessons.portraits), 2000)
            )
            self._wait()
        lessons.save(outcome.lessons, path := self._station.data / FILE_NAME)
        unsaved = self._setup.choose_deck(self._station, path, outcome.lessons.detector())
        kept = Text("The table uses this deck until it stops.") if unsaved else Text("The table now uses this deck.")
        return Status("kept", done=1, outcome=marks + kept)
