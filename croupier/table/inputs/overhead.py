"""Turns the overhead camera's scenes into entries. What its tracks mean for the coup is decided here, and only here.

in_play    which tracks are this coup's cards, and when they have been cleared
reading    the ways in which those can be the two hands, each with its cost
matching   the entries that bring the table into line with one of them

The table is told the best reading. It is a misdeal only if all the likely readings have that fault, and a question if
they differ, or if something on the cloth is unaccounted for.
"""

from collections import deque
from typing import NamedTuple

from croupier.config.zones import Zones
from croupier.game.play.entries import Say
from croupier.game.play.state import Game, judgement, next_coup
from croupier.game.rules.cards import UNREAD, Hand
from croupier.game.rules.coup import DEAL_ORDER
from croupier.game.rules.tableau import Duty
from croupier.game.text import Refused
from croupier.table.inputs.in_play import InPlay
from croupier.table.inputs.matching import Draft, Entered, Told
from croupier.table.inputs.offer import offered_zones
from croupier.table.inputs.reading import Laid, Reading, likely_readings
from vision.overhead.events import ALREADY_THERE, UNMOVED, Scene

_CLEAR_LEAD = 1.5
"""By how much the best reading must cost less than the next, for the table to be told of it during play."""

# All in seconds.
_GRACE = 1.0
"""What would be a misdeal is held back this long: the card may be on its way elsewhere."""
_PATIENCE = 3.5
"""And this long for evidence, before it becomes a question."""
_ABANDONED = 60.0
"""Backs that have all gone for this long, with no face ever shown, were not a deal."""

_PUZZLES = (4, 20)
"""Things that rest unrecognised before the camera is said to see nothing: before its first card, and after."""
_BACKLOG = 2000
"""Scenes kept while the disk cannot be written: several minutes' worth."""


class Shown(NamedTuple):
    """A face, when it is first read; or when its coup is over, if it never was."""

    card: str
    hand: Hand
    confidence: float


class _Coup:
    """All that is remembered from one scene of a coup to the next."""

    def __init__(self, since: float = ALREADY_THERE) -> None:
        self.in_play, self.entered = InPlay(since), Entered()
        self.interrupted = False
        """A camera failed during it."""
        self.number: int | None = None
        """The table's number for it, once both have cards."""
        self.doubted_since: float | None = None
        self.seen_at = since
        self.announced: set[int] = set()


class Overhead:
    def __init__(self, zones: Zones | None = None) -> None:
        self.zones = zones or Zones()
        """They follow the table if the camera is knocked."""
        self.offer: Zones | None = None
        self.shown: deque[Shown] = deque(maxlen=100)
        self.sees_nothing = self.is_moving = False
        self.doubts_zones = False
        """The picture has changed in a way that the zones could not follow. Each coup is asked about meanwhile."""
        self._scenes: deque[Scene] = deque(maxlen=_BACKLOG)
        self._coup = _Coup()
        self._has_read = False
        self._unseen_coup: int | None = None

    @property
    def troubles(self) -> list[str]:
        """A line for the terminal on each thing that is amiss with the camera's place."""
        moving = "the overhead camera keeps moving, so cards may be missed; fix it to something steady"
        turned = "the overhead picture turned or changed shape, so coups are asked about; check the zones in set-up"
        return [moving] * self.is_moving + [turned] * self.doubts_zones

    def saw(self, scene: Scene) -> None:
        self._scenes.append(scene)

    def pass_over(self, scene: Scene) -> None:
        """For set-up: nothing that lies on the table now is ever a card of a coup."""
        self._follow_the_camera(scene)
        self._coup = _Coup(scene.time)

    def interrupt(self, game: Game) -> None:
        self._coup.interrupted = not game.cloth_is_clear or bool(self._coup.in_play.faces)

    def finish(self) -> None:
        """Adds to `shown` the faces that are still unread."""
        unread = (card for card in self._coup.in_play.faces if card.track.id not in self._coup.announced)
        self.shown.extend(Shown(str(UNREAD), card.hand, 0) for card in unread)

    def next_entries(self, game: Game) -> list[Told]:
        """Those of the oldest scene that makes any. The caller must play them before asking again."""
        while self._scenes:
            if told := self._take(self._scenes.popleft(), game):
                return told
        return []

    def _take(self, scene: Scene, game: Game) -> list[Told]:
        if scene.first:
            self._coup = _Coup()
            if not game.cloth_is_clear:
                self._coup.in_play.resume(scene, self.zones, game.coup.masked().cards)
                self.interrupt(game)
        coup, in_play = self._coup, self._coup.in_play
        self._follow_the_camera(scene)
        out = () if game.coup.ended else game.coup.cards + (() if game.strays_came_first else game.strays)
        counted = sum(dealt.id not in coup.entered.added for dealt in out)
        decided = len(coup.entered.faces) == len(out) > 0 and judgement(game).winner is not None
        decided |= game.coup.ended and game.number == coup.number
        in_play.see(scene, self.zones, max(0, counted - len(DEAL_ORDER)) if counted else None, decided)
        self._announce(scene)
        self._notice_blindness(scene, game)
        coup.seen_at = max((card.lay_until for card in in_play.cards.values()), default=coup.seen_at)
        cleared = in_play.is_cleared(scene.time)
        if coup.number is not None and (game.number != coup.number or game.coup.ended):
            # The croupier has ended it himself.
            return self._begin_again(scene.time, []) if cleared or not in_play.faces else self._late_switch(game, scene)
        game = next_coup(game)
        abandoned = coup.entered.added and not in_play.faces and scene.time - coup.seen_at > _ABANDONED
        if abandoned or (cleared and len(in_play.faces) < 2):
            # One card shown and taken away is a burnt card or a joke, and no coup.
            return self._begin_again(scene.time, Draft(game, coup.entered).withdraw().told)
        if cleared:
            return self._begin_again(scene.time, self._end(game, scene.time))
        return self._carry_on(game, scene.time) if in_play.cards and in_play.leaving_since is None else []

    def _follow_the_camera(self, scene: Scene) -> None:
        if scene.knock != UNMOVED:
            try:
                self.zones = self.zones.following(scene.knock)
            except Refused:
                self.doubts_zones = True
        self.doubts_zones |= scene.lost
        self.is_moving, self.offer = scene.moving, offered_zones(scene) or self.offer

    def _announce(self, scene: Scene) -> None:
        """A face that lay in the first picture is in no hand, but has been seen."""
        coup = self._coup
        for track in scene.tracks:
            card = coup.in_play.cards.get(track.id)
            first = track.printed and coup.in_play.since == ALREADY_THERE
            hand = card.hand if card else self.zones.hand_at(scene.point(track.spot)) if first else None
            if hand and track.card and track.card != str(UNREAD) and track.id not in coup.announced:
                coup.announced.add(track.id)
                self.shown.append(Shown(track.card, hand, track.confidence))

    def _notice_blindness(self, scene: Scene, game: Game) -> None:
        """Things come and go and none is a card, or a whole coup has been played and none of it was seen."""
        if any(card.card is not UNREAD for card in self._coup.in_play.faces):
            self._has_read, self._unseen_coup, self.sees_nothing = True, None, False
            return
        if self._unseen_coup is None and not game.cloth_is_clear and self._coup.number in (None, game.number):
            self._unseen_coup = game.number
        played = self._unseen_coup is not None and game.number + game.coup.ended > self._unseen_coup
        self.sees_nothing |= played or scene.puzzles >= _PUZZLES[self._has_read]

    def _drafts(self, game: Game, readings: list[Reading], asking: bool = False) -> list[Draft]:
        roles = [{(card.track.id, card in reading.later) for card in reading.faces} for reading in readings]
        certain = {id for id, _ in set.intersection(*roles)}
        out = _dealt(list(self._coup.in_play.cards.values()), readings[0])
        return [Draft(game, self._coup.entered, asking=asking).match(reading, out, certain) for reading in readings]

    def _may_accuse(self, best: Reading, drafts: list[Draft]) -> bool:
        coup = self._coup
        agreed = len({draft.fault for draft in drafts}) == 1 and drafts[0].entered.out == len(DEAL_ORDER)
        agreed &= all(len(own) != 1 for own in best.own.values())  # His second card may yet change everything.
        seen = coup.in_play.is_accounted_for or any(card.was for card in best.faces)
        seen &= all(card.track.sure for card in best.faces)
        return agreed and seen and not (coup.interrupted or self.doubts_zones or self.is_moving)

    def _carry_on(self, game: Game, time: float) -> list[Told]:
        coup = self._coup
        best, *rivals = readings = likely_readings(list(coup.in_play.cards.values()), time, over=False)
        self.doubts_zones &= best.order != DEAL_ORDER  # A deal that is seen to go as it should bears them out.
        draft, *others = drafts = self._drafts(game, readings)
        differ = any(other.fault != draft.fault and it.is_whole for other, it in zip(others, rivals, strict=True))
        if differ or draft.fault != Draft(game, coup.entered).fault:
            coup.doubted_since = max([coup.doubted_since or time, *(card.shown_at for card in best.faces)])
            proved, waits = self._may_accuse(best, drafts), not all(reading.is_whole for reading in readings)
            if time - coup.doubted_since < (_GRACE if proved else _PATIENCE) or (waits and not proved):
                return []
            if not proved:
                draft = self._drafts(game, readings, asking=True)[0].ask(differ)
        elif any(it.cost < best.cost + _CLEAR_LEAD and it.own != best.own for it in rivals):
            return []
        draft.ask(self.doubts_zones and judgement(draft.game).winner is not None)
        coup.entered, coup.doubted_since = draft.entered, None
        if draft.game.coup.cards and (draft.told or best.faces):
            coup.number = game.number
        return draft.told

    def _late_switch(self, game: Game, scene: Scene) -> list[Told]:
        """After a pressed `end` cards come and go freely, so only this counts: one is replaced, and no other stirs."""
        coup = self._coup
        if game.number != coup.number or judgement(game).winner is None:
            return []
        readings = likely_readings(list(coup.in_play.cards.values()), scene.time, over=True)
        best = readings[0]
        new = [face.track for face in best.faces if face.was]
        all_told = len(best.faces) == len(coup.entered.faces) == len(game.coup.cards)
        if not (len(new) == 1 and all_told and coup.in_play.lie_untouched(best.faces)):
            return []
        draft, *_ = drafts = self._drafts(game, readings)
        has_stayed = scene.time - new[0].rested_at >= _GRACE
        if not (has_stayed and draft.fault == "card_switched" and self._may_accuse(best, drafts)):
            return []
        coup.entered = draft.entered
        return draft.told

    def _end(self, game: Game, time: float) -> list[Told]:
        in_play = self._coup.in_play
        readings = likely_readings(in_play.before_the_sweep(), time, over=True)
        drafts, best = [draft.enter(Say("end")) for draft in self._drafts(game, readings)], readings[0]
        if drafts[0].fault and best.is_whole and self._may_accuse(best, drafts):
            return drafts[0].told
        draft = self._drafts(game, readings, asking=True)[0]
        now, last = judgement(draft.game), max((card.shown_at for card in best.faces), default=time)
        duties = {Hand.PLAYER: now.player_duty, Hand.BANKER: now.banker_duty}
        # What is pushed beside a hand once the coup is decided is the winnings.
        stray = any(since < last or duties[hand] is Duty.CHOOSE for hand, (since, _) in in_play.strays.items())
        differ = len({(it.fault, judgement(it.game).winner) for it in drafts}) > 1
        return draft.ask(not draft.fault and (stray or differ or self.doubts_zones)).enter(Say("end")).told

    def _begin_again(self, time: float, told: list[Told]) -> list[Told]:
        self.finish()
        self._coup = _Coup(self._coup.in_play.leaving_since or time)
        return told


def _dealt(cards: list[Laid], reading: Reading) -> int:
    """How many of the first four have been dealt. One back by itself may be anything."""
    backs = [card for card in cards if not card.track.card and card.track.presence == "lying" and card.belief > 0]
    player, banker = (min(2, len(reading.own[hand]) + sum(it.hand is hand for it in backs)) for hand in Hand)
    if reading.later or any(card.turned for card in reading.faces):
        return len(DEAL_ORDER)
    return max(2 * player - 1, 2 * banker) if reading.faces or len(backs) > 1 else 0
