"""The one way in to a table. It keeps people's entries and the cameras' in the order in which they happened."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from croupier.config.zones import Zones
from croupier.game.money.bets import Money
from croupier.game.notation.parsing import parse_entry, signed
from croupier.game.play.entries import (
    DOUBT,
    PEDAL,
    REOPEN,
    UNDO,
    Approval,
    Covered,
    Deal,
    Entry,
    Face,
    Missed,
    Place,
    Relief,
    Result,
)
from croupier.game.play.pedal import pedal
from croupier.game.play.seance import is_count
from croupier.game.play.state import judgement
from croupier.game.text import Refused, Text
from croupier.game.wording.questions import awaits_call
from croupier.record.journal import JournalError
from croupier.table.fold import without_card
from croupier.table.inputs.cameras import BlindSpell, CameraQueue, Outages
from croupier.table.inputs.overhead import Overhead
from croupier.table.inputs.presses import LatePresses
from croupier.table.inputs.relay import Relay
from croupier.table.inputs.rights import refuse_overruling
from croupier.table.submission import Submission
from croupier.table.table import Table
from vision.overhead.events import Scene
from vision.sighting import Sighting


class Inputs:
    """Safe to call from any thread."""

    def __init__(self, table: Table, zones: Zones | None = None) -> None:
        self.table, self.overhead = table, Overhead(zones)
        self._cameras, self._outages, self._presses = CameraQueue(self.overhead), Outages(table), LatePresses(table)
        self._blind = BlindSpell()
        self.relay = Relay(table, self._store, self._take, self._after_gap)
        self.before_closing: Callable[[], object] = lambda: None
        self.on_closing: Callable[[], object] = lambda: None
        """Called before a count is stored, and once it is. They must not block."""
        self.stitched: bytes | None = None
        """The picture of the last card to leave the sabot, if it left in open play."""

    def submit(
        self,
        text: str,
        source: str,
        *,
        id: str | None = None,
        by: str = "",
        reason: str = "",
        age: float | None = None,
        coup: int | None = None,
        revision: int | None = None,
    ) -> bool:
        """Stores one entry from a person. False if this id was stored before. `age` is for a press that may be late.

        `coup` is the one that the entry was meant for. It is refused once a later one has begun.
        `revision` is that of the view which it was made from. It is refused if anything has been entered since.
        Raises Refused if the game cannot take it, and JournalError if the disk cannot; either way nothing has changed.
        A pedal that comes before the call is refused too, but is kept, since it shows where the coup had come to.
        """
        entry = parse_entry(text)
        if isinstance(entry, Face | Place | Missed | Result | Covered) or entry in (UNDO, REOPEN):
            signed(Relief(), by, reason)  # Only to refuse what is no name: the override's own row keeps them.
        elif (by or reason) and entry != PEDAL:
            entry = signed(entry, by, reason)
        sent = Submission(entry, source, id=id, by=by, reason=reason)
        pressed = self.relay.wait(entry, age)
        with self.table.lock:
            if id is not None and self._is_repeat(entry, id):
                return False
            if coup is not None and coup < self.table.game.number:
                raise Refused(Text("that was for coup {coup}, and the next has begun. Nothing was entered", coup=coup))
            if revision not in (None, self.table.view().revision):
                raise Refused(Text("something else was entered meanwhile, so nothing was done. Look again"))
            if not self.relay.holds(sent, pressed):
                # A card or a bet that names its coup may have waited behind the very card that began it.
                self._take(sent, None if coup and isinstance(entry, Deal | Money) else age)
                with suppress(JournalError):  # This entry is stored, and `retry` brings those that are still held.
                    self.relay.carry_on()
            return True

    def sighted(self, sighting: Sighting) -> None:
        """From the sabot camera."""
        with self.table.lock:
            self.stitched = sighting.picture if self.table.game.open else None
            self._cameras.waiting.append(sighting)
            self.retry()

    def saw(self, scene: Scene) -> None:
        """From the overhead camera."""
        with self.table.lock:
            self.overhead.saw(scene)
            self.retry()

    def camera_changed(self, view: str, text: str, state: str, failing: bool, *, catches_up: bool = False) -> None:
        """A cordless sabot `catches_up`: it sends later whatever left while it was out of touch."""
        with self.table.lock:
            self.overhead.interrupt(self.table.secret_game)
            self._outages.changed(view, text, state, failing)
            if self._blind.ends_with(view, state == "live") and not catches_up:
                self._doubt_the_count()

    def retry(self) -> None:
        """Stores what the cameras saw and was held back by a full disk."""
        with self.table.lock, suppress(JournalError):
            self._catch_up()
            self.relay.carry_on()

    def health(self) -> dict[str, Any]:
        return self.table.health() | {"waiting": len(self._cameras.waiting), "held": len(self.table.held)}

    def _take(self, sent: Submission, age: float | None = None) -> None:
        entry = sent.entry
        self._catch_up()
        if age is not None:
            self._presses.refuse_if_overtaken(entry, age)
        refuse_overruling(self.table, entry, sent.source)
        meant = self._pedal() if entry == PEDAL else entry
        self._write(sent._replace(entry=meant))
        if meant == PEDAL and awaits_call(judgement(self.table.game).turn):
            raise Refused(Text("the Player's call comes first: carte, non, or show:P for a natural"))

    def _after_gap(self) -> None:
        if not self._blind.is_watched_from_above:
            self._doubt_the_count()

    def _doubt_the_count(self) -> None:
        """Nobody was counting for a while, so the table asks if a card may have left in that time.

        The next deal may have begun unseen too. The Player's call would show that, but not every game has one.
        """
        game = self.table.game
        if game.cloth_is_clear:
            is_in_doubt = not (game.order.calls or game.between_shoes or game.next_id == 1 or DOUBT in game.ahead)
        else:
            is_in_doubt = not judgement(game).turn.complete and game.coup.doubt is None
        if is_in_doubt:
            self._cameras.waiting.append(Submission(DOUBT, "sabot", "read"))
            with suppress(JournalError):
                self._catch_up()

    def _store(self, sighting: Sighting | None) -> None:
        self._cameras.waiting.extend([sighting] if sighting else [])
        self._catch_up()

    def _is_repeat(self, entry: Entry, id: str) -> bool:
        row = self.table.journal.with_id(id)
        stands_for_another = entry == PEDAL or isinstance(entry, Approval)
        stored = parse_entry(row.data["entry"]) if row and row.kind == "entry" and not stands_for_another else entry
        # Cards are left out of the comparison, or a refusal could confirm a guess at a sealed one.
        if without_card(entry) != without_card(stored):
            raise Refused(Text("this id was used for another entry. Give each entry its own"))
        return row is not None

    def _pedal(self) -> Entry:
        """The journal keeps what the pedal meant, so that a later change in its rules cannot rewrite the past."""
        if entry := pedal(self.table.game):
            return entry
        raise Refused(Text("there is nothing to show or to end. Deal first"))

    def _catch_up(self) -> None:
        while sent := self._cameras.first(self.table.secret_game):
            try:
                self._write(sent)
            except Refused as refusal:
                if not self.table.note(Text("card not taken:") + refusal.text, sent.source):
                    raise JournalError(self.table.health()["problem"]) from None
            self._cameras.waiting.popleft()

    def _write(self, sent: Submission) -> None:
        if is_count(sent.entry):
            self.before_closing()
        self.table.write(sent)
        self._presses.stored(sent)
        self.relay.stored(sent)
        self._blind.stored(sent)
        self._outages.mark_coup()
        if is_count(sent.entry):
            self.on_closing()
