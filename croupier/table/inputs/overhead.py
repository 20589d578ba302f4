"""Turns the overhead camera's scenes into entries. What its tracks mean for the coup is decided here, and only here.

in_play    which tracks are this coup's cards, and when they have been cleared
hands      whose card is which
matching   the entries that bring the table into line with that
evidence   whether those entries may be a misdeal, or must be a question
"""

from collections import deque
from typing import NamedTuple

from croupier.config.zones import Zones
from croupier.game.cards import UNREAD, Hand
from croupier.game.coup import DEAL_ORDER
from croupier.game.state import Game, judgement, next_coup
from croupier.game.tableau import Duty
from croupier.table.inputs.evidence import Evidence
from croupier.table.inputs.hands import Hands, Laid, members, read_hands
from croupier.table.inputs.in_play import InPlay
from croupier.table.inputs.matching import Claims, Matching, Told
from croupier.table.inputs.offer import offered_zones
from vision.overhead.events import ALREADY_THERE, UNMOVED, Scene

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
        self.in_play, self.evidence, self.claims = InPlay(since), Evidence(), Claims()
        self.number: int | None = None
        """The table's number for it, once both have cards."""
        self.accusing_since: float | None = None
        self.seen_at = since
        self.announced: set[int] = set()


class Overhead:
    def __init__(self, zones: Zones | None = None) -> None:
        self.zones = zones or Zones()
        """They follow the table if the camera is knocked."""
        self.offer: Zones | None = None
        self.shown: deque[Shown] = deque(maxlen=100)
        self.sees_nothing = False
        self._scenes: deque[Scene] = deque(maxlen=_BACKLOG)
        self._coup = _Coup()
        self._has_read = False
        self._unseen_coup: int | None = None

    def saw(self, scene: Scene) -> None:
        self._scenes.append(scene)

    def pass_over(self, scene: Scene) -> None:
        """For set-up: nothing that lies on the table now is ever a card of a coup."""
        if scene.knock != UNMOVED:
            self.zones = self.zones.following(scene.knock)
        self.offer, self._coup = offered_zones(scene) or self.offer, _Coup(scene.time)

    def interrupt(self, game: Game) -> None:
        self._coup.evidence.interrupted = not game.cloth_is_clear or bool(self._coup.in_play.faces)

    def finish(self) -> None:
        """Adds to `shown` the faces that are still unread."""
        self.shown.extend(Shown(str(UNREAD), card.hand, 0) for card in self._coup.in_play.unread)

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
        coup = self._coup
        self._follow(scene, game)
        cards = list(coup.in_play.cards.values())
        if any(card.track.presence == "lying" for card in cards):
            coup.seen_at = scene.time
        cleared = coup.in_play.is_cleared(scene.time)
        if coup.number is not None and (game.number != coup.number or game.coup.ended):
            # The croupier has ended it himself.
            if cleared or not coup.in_play.faces:
                self._begin_again(scene.time)
            return []
        game = next_coup(game)
        if cleared:
            return self._end(game, scene.time)
        if coup.in_play.leaving_since is not None:
            return []
        if coup.claims.added and not coup.in_play.faces and scene.time - coup.seen_at > _ABANDONED:
            return self._withdraw(game, scene.time)
        return self._carry_on(game, read_hands(cards, scene.time, over=False), scene.time)

    def _follow(self, scene: Scene, game: Game) -> None:
        coup, in_play = self._coup, self._coup.in_play
        if scene.knock != UNMOVED:
            self.zones = self.zones.following(scene.knock)
        out = () if game.coup.ended else game.coup.cards + (() if game.strays_came_first else game.strays)
        counted = [dealt for dealt in out if dealt.id not in coup.claims.added]
        in_play.see(scene, self.zones, len(counted) > len(DEAL_ORDER) if counted else None)
        backs = [back for hand in Hand for back in members(list(in_play.cards.values()), hand)[1]]
        coup.evidence.see(scene, self.zones, in_play.faces, backs, in_play.since)
        self._announce(scene)
        self.offer = offered_zones(scene) or self.offer
        self._notice_blindness(scene, game)

    def _announce(self, scene: Scene) -> None:
        """A face that lay in the first picture is in no hand, but has been seen."""
        coup = self._coup
        for track in scene.tracks:
            card = coup.in_play.cards.get(track.id)
            first = coup.in_play.since == track.laid_at == ALREADY_THERE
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

    def _carry_on(self, game: Game, hands: Hands, time: float) -> list[Told]:
        coup = self._coup
        draft = self._draft(game, hands, asking=False)
        if not draft.accuses:
            coup.accusing_since = None
        else:
            coup.accusing_since = time if coup.accusing_since is None else coup.accusing_since
            held = time - coup.accusing_since
            proved = self._is_proved(hands)
            if held < (_GRACE if proved else _PATIENCE) or not (proved or hands.faces):
                return []
            draft = draft if proved else self._draft(game, hands, asking=True)
        coup.claims = draft.claims
        if draft.game.coup.cards and (draft.told or hands.faces):
            coup.number = game.number
        return draft.told

    def _is_proved(self, hands: Hands) -> bool:
        return hands.certain and hands.out == len(DEAL_ORDER) and self._coup.evidence.is_enough(hands.faces)

    def _draft(self, game: Game, hands: Hands, asking: bool) -> Matching:
        draft = Matching(game, self._coup.claims, asking=asking)
        draft.match(hands)
        return draft

    def _end(self, game: Game, time: float) -> list[Told]:
        coup = self._coup
        coup.in_play.drop_the_fleeting(coup.evidence.whole_at)
        if len(coup.in_play.faces) < 2:
            # One card shown and taken away is a burnt card or a joke, and no coup.
            return self._withdraw(game, time)
        hands = read_hands(list(coup.in_play.cards.values()), time, over=True)
        complete = all(len(own) == 2 for own in hands.own.values())
        draft = self._draft(game, hands, asking=not (complete and self._is_proved(hands)))
        draft.end(card_missed=self._may_have_missed_a_card(draft.game, hands.faces))
        self._begin_again(time)
        return draft.told

    def _may_have_missed_a_card(self, game: Game, faces: tuple[Laid, ...]) -> bool:
        """What is pushed beside a hand once the coup is decided is the winnings."""
        now, decided_at = judgement(game), max(card.shown for card in faces)
        duties = {Hand.PLAYER: now.player_duty, Hand.BANKER: now.banker_duty}
        strays = self._coup.evidence.stray_since.items()
        return not now.fault and any(since < decided_at or duties[hand] is Duty.CHOOSE for hand, since in strays)

    def _withdraw(self, game: Game, time: float) -> list[Told]:
        draft = Matching(game, self._coup.claims, asking=True)
        draft.withdraw()
        self._begin_again(time)
        return draft.told

    def _begin_again(self, time: float) -> None:
        self.finish()
        self._coup = _Coup(self._coup.in_play.leaving_since or time)
