"""The table's own pipeline with no journal, lamps or clock, for recordings."""

from collections.abc import Iterator

from croupier.game.coup import Fault
from croupier.game.entries import Entry, Say
from croupier.game.house import House
from croupier.game.state import Game, Verdict, judgement, verdict
from croupier.game.text import Language
from croupier.table import fold
from croupier.table.inputs.overhead import Overhead
from croupier.table.inputs.sabot import entries_for
from croupier.table.public import public, public_view
from vision.overhead.events import ClothEvent
from vision.sighting import Sighting


class Rehearsal:
    def __init__(self, house: House, language: Language = "en") -> None:
        self._state = fold.State(Game(house, open=False))
        self._language = language
        self._overhead = Overhead()
        self._call = self._current_call()

    @property
    def fault(self) -> Fault | None:
        return judgement(self._state.game).fault

    def _current_call(self) -> str:
        return public_view(public(self._state), self._language).call

    def _play(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._state = fold.step(self._state, entry, "read")

    def sighted(self, sighting: Sighting) -> None:
        self._play(entries_for(sighting, self._state.game))

    def saw(self, events: list[ClothEvent], time: float) -> Iterator[str | Verdict]:
        """Each new call, and the verdict when a coup ends. To be asked at every frame, since time frees held events."""
        for event in events:
            self._overhead.saw(event, time)
        while ready := self._overhead.next_entries(self._state.game, time):
            self._play(ready[1])
            if (call := self._current_call()) != self._call:
                self._call = call
                yield call
            if Say("end") in ready[1]:
                game = self._state.game
                yield verdict(game) if game.coup.ended else game.history[-1]
