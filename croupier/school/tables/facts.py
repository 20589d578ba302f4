"""What is known of one coup at a real table. Times are the school's, in milliseconds since 1970."""

from typing import Literal

from pydantic import BaseModel, Field

from croupier.game.rules.cards import Hand
from croupier.game.rules.coup import Call
from croupier.game.text import Text
from croupier.school.exercise import Frozen

Topic = Literal["banker", "winner"]
"""What a trainee's call is about."""
Ending = Literal["trainee", "classmate", "camera", "set aside", "cut short"]
"""Who ended a coup, or why it has no end."""

SABOT_LAG_MS = 1500
"""The sabot's camera tells of a card once it has passed, which is within this time of its being seen at the table."""
OVERHEAD_LAG_MS = 4000
"""An overhead camera holds back what looks like a misdeal for up to 3.5 seconds, while it waits for proof."""


class SeenCard(Frozen):
    id: int
    card: str
    hand: Hand | None
    placed: bool
    """A camera saw it go to that hand, or the trainee said so. Otherwise the hand is only the table's inference."""
    time: int
    read: int
    """When its face became known. From above, that may be long after it came."""


class Seen(Frozen):
    """A coup as the cameras have it."""

    cards: tuple[SeenCard, ...] = ()
    """In the order in which they left the sabot."""
    call: Call | None = None
    shown: int | None = None
    """When the Player's first two cards were seen to be turned up."""
    mishaps: tuple[str, ...] = ()
    """Irregularities that a camera saw happen, such as a card that was pushed back."""
    noticed: str | None = None
    """One that the table worked out from more than this coup's play, such as by counting the shoe."""
    cameras: frozenset[str] = frozenset()
    """Each of `sabot` and `overhead` that has had a good picture since the coup's first card."""
    interrupted: bool = False
    """A camera has been without a good picture during the coup."""
    doubtful: bool = False
    """The table doubts the count, or the order."""

    @property
    def is_trusted(self) -> bool:
        """Whether it is good enough to accuse anybody. A card that was missed looks like one that was never dealt."""
        return bool(self.cameras) and not (self.interrupted or self.doubtful)

    @property
    def lag_ms(self) -> int:
        return OVERHEAD_LAG_MS if "overhead" in self.cameras else SABOT_LAG_MS

    def until(self, time: int) -> "Seen":
        """As it stood at that time."""
        shown = self.shown if self.shown is not None and self.shown <= time else None
        return self.model_copy(update={"cards": tuple(it for it in self.cards if it.time <= time), "shown": shown})


class Plant(Frozen):
    """What the guests are to do in one coup."""

    fault: str | None = None
    """None if they are to play it rightly."""
    lines: tuple[Text, ...] = ()
    """The cue. Only the accomplice is told it."""
    cards: tuple[str, ...] = ()
    """A stacked coup's, in their order."""
    cards_out: int = 0
    """How many cards have left the sabot when the fault shows, if that is known."""
    with_card: bool = False
    """It shows as the last of those lands, so the sabot's camera can time it."""


class Word(Frozen):
    """What a classmate says of a coup."""

    fault: str | None
    """None if it did not happen, or could not yet be seen when play was stopped."""
    time: int | None = None
    """When it showed, if he tapped at that moment."""
    late: bool = False
    """With no time: play was stopped, but not at once."""


class Stop(BaseModel):
    time: int
    named: str | None = None
    offer: tuple[str, ...] = ()
    """The remedies to choose from, each by the code of a fault that has it."""
    remedy: str | None = None


class Facts(BaseModel):
    began: int
    seen: Seen = Seen()
    table_coup: int | None = None
    """The camera's table's own number for it, once it has a card."""
    plant: Plant | None = None
    """None until it is chosen, and in a turn where nothing is planted."""
    done: Word | None = None
    """The accomplice's word on the plant."""
    witnessed: Word | None = None
    """The inspector's word on the whole coup, or the accomplice's where there is no inspector."""
    calls: dict[Topic, str] = Field(default_factory=dict)
    stop: Stop | None = None
    ending: Ending | None = None
    ended: int | None = None

    @property
    def is_untouched(self) -> bool:
        """Nothing yet shows that it has begun."""
        return not (self.seen.cards or self.stop or self.witnessed or (self.done and self.done.fault))
