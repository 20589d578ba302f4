"""One real table's cameras: what they saw and when, and the few entries that the school makes at their table."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from croupier.game.play.entries import STOOD, Entry, Place, Ruling, Say
from croupier.game.play.state import judgement
from croupier.game.rules.cards import HIDDEN, UNREAD, Hand
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.referee import DEPARTURES
from croupier.game.text import Refused
from croupier.record.journal import JournalError
from croupier.school.errors import BadInput, StoreError
from croupier.school.tables.facts import Seen, SeenCard
from croupier.table.station import Station
from croupier.table.view import PublicView

_BACKLOG = 2000
"""Reports kept while no phone asks: every entry of the longest turn."""


class Report(NamedTuple):
    """The table just after one of its entries."""

    time: int
    coup: int
    ended: bool
    seen: Seen
    """With this report's time on every card."""

    def added_to(self, earlier: Seen) -> Seen:
        """Each card keeps the times when it was first seen and read, and a camera that has failed stays in doubt."""
        before = {card.id: card for card in earlier.cards}

        def timed(card: SeenCard) -> SeenCard:
            was = before.get(card.id, card)
            return card.model_copy(update={"time": was.time, "read": was.read if was.card == card.card else card.read})

        cards = tuple(map(timed, self.seen.cards))
        cameras = self.seen.cameras & earlier.cameras if earlier.cards else self.seen.cameras
        interrupted = self.seen.interrupted or cameras != self.seen.cameras
        shown = self.seen.shown and (earlier.shown or self.seen.shown)
        return self.seen.model_copy(
            update={"cards": cards, "cameras": cameras, "interrupted": interrupted, "shown": shown}
        )

    def adds_only_to(self, earlier: Seen) -> bool:
        """Whether every card of the earlier coup is still where it was."""
        now = {card.id: card for card in self.seen.cards}
        return all(it.id in now and (not it.placed or now[it.id].hand is it.hand) for it in earlier.cards)


class Watch:
    def __init__(self, station: Station, clock: Callable[[], int]) -> None:
        self.station, self._clock = station, clock
        self.reports: deque[Report] = deque(maxlen=_BACKLOG)
        """The oldest first. The table's listener must not block, so they wait here until someone asks."""
        self.entries = 0
        """How many the school has made."""
        station.table.listen(lambda view: self.reports.append(self._report()))

    @property
    def view(self) -> PublicView:
        return self.station.table.view()

    @property
    def states(self) -> dict[str, str]:
        """By camera. One that is live but makes out no cards is `blind`."""
        is_blind = self.station.inputs.overhead.sees_nothing
        states = {view: str(camera.health().state) for view, camera in self.station.cameras.items()}
        return states | ({"overhead": "blind"} if is_blind and states.get("overhead") == "live" else {})

    def now(self) -> Report:
        with self.station.table.lock:
            return self._report()

    def enter(self, entry: Entry, id: str | None = None) -> None:
        try:
            self.entries += self.station.inputs.submit(str(entry), "school", id=id)
        except Refused as refusal:
            raise BadInput.of(refusal) from None
        except JournalError as error:
            raise StoreError(str(error)) from None

    def clear(self) -> int:
        """Ends the coup in hand, whatever state it is in. Gives the number of the last coup that is over."""
        for stray in self.view.unplaced:
            self._try(Place(stray.id, "burn"))
        view = self.view
        if not self.station.table.game.cloth_is_clear:
            self._try(Say("end"))
            if (asked := self.view.question) and asked.kind == "due":
                self._try(STOOD)
            self.settle(view.coup)
        game = self.station.table.game
        return game.number - (not game.coup.ended and not game.coup.cards)

    def settle(self, coup: int) -> None:
        """Voids a coup that has no result, which the table would keep for ever while it waited for a ruling."""
        view = self.view
        past = next((past for past in view.history if past.coup == coup), None)
        if past is None or past.winner is None:
            self._try(Ruling("void", coup))

    def renew_shoe(self, always: bool = False) -> None:
        """Nobody enters a reshuffle here, so one is assumed after the stop card, or it would spoil each later coup."""
        shoe = self.view.shoe
        if shoe.last_coup or (always and (shoe.stop_card or shoe.plain or shoe.number)):
            self._try(Say("shoe"))

    def _try(self, entry: Entry) -> None:
        with suppress(BadInput):
            self.enter(entry)

    def _report(self) -> Report:
        """Only with the table's lock held, as it is for a listener."""
        table, time, states = self.station.table, self._clock(), self.states
        game, on_show = table.secret_game, table.game
        live = frozenset(camera for camera, state in states.items() if state == "live")
        fault, mishaps = judgement(on_show).fault, tuple(flag.code for flag in game.coup.flags)
        cards = []
        for at, dealt in enumerate(game.coup.cards + tuple(stray._replace(hand=None) for stray in game.strays)):
            # An overhead camera tells the table where a third card went only if the table has it elsewhere.
            is_placed = dealt.placed != "inferred" or ("overhead" in live and dealt.public and at >= len(DEAL_ORDER))
            face = HIDDEN if dealt.card is UNREAD and not (dealt.public or "sabot" in live) else dealt.card
            placed = dealt.hand is not None and is_placed
            cards.append(SeenCard(id=dealt.id, card=str(face), hand=dealt.hand, placed=placed, time=time, read=time))
        players = on_show.coup.faces(Hand.PLAYER)[:2]
        seen = Seen(
            cards=tuple(cards),
            call=game.coup.call,
            shown=time if "overhead" in live and len(players) == 2 and HIDDEN not in players else None,
            mishaps=mishaps,
            noticed=fault.code if fault and fault.code not in (*DEPARTURES, *mishaps) else None,
            cameras=live,
            interrupted=len(live) < len(states),
            doubtful=game.coup.unsure,
        )
        return Report(time, game.number, game.coup.ended, seen)
