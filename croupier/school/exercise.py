"""Exercises as they are stored: complete with their keys, so that new house rules never re-mark an old answer."""

import secrets
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from croupier.game.money.payouts import Bet
from croupier.game.rules.house import STANDARD
from croupier.game.rules.order import GameName
from croupier.game.text import Text

Drill = Literal["draw", "spot", "bank"]
Indices = Literal["en", "fr", "none"]
Speaker = Literal["croupier", "player", "banker"]
Spot = Literal["sabot", "mouth", "player", "banker", "floor", "aside", "gone"]
"""Where a card can lie."""
Seed = Annotated[int, Field(ge=0, lt=10**12, default_factory=lambda: secrets.randbelow(10**9))]
Pace = Annotated[int, Field(ge=300, le=5000, description="How long each beat lasts, in milliseconds.")]
PassMark = Annotated[int, Field(ge=1, le=100, description="Per cent.")]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Option(Frozen):
    value: str
    label: Text
    heading: Text | None = None
    """Begins a group, in a list too long to scan."""


class Seat(Frozen):
    seat: int
    """0 is a standing guest."""
    label: Text
    banker: bool = False


class Wager(Frozen):
    """A punto banco bet, as it lies on the cloth."""

    seat: int
    on: Bet
    label: Text
    chips: tuple[int, ...]
    asked: bool = False
    """The question is about this one."""
    done: Text | None = None
    """What has been done with it, once it has gone."""

    @property
    def stake(self) -> Decimal:
        return Decimal(sum(self.chips))


class Prompt(Frozen):
    """All that the trainee is shown of a question."""

    ask: Text
    facts: tuple[Text, ...] = ()
    hands: dict[str, tuple[str, ...]] = {}
    seats: int | None = None
    guests: tuple[Seat, ...] = ()
    wagers: tuple[Wager, ...] = ()
    options: tuple[Option, ...] = ()
    """With none, the answer is an amount."""
    limit_ms: int | None = None


class DrillQuestion(Frozen):
    drill: Literal["draw", "bank"]
    skill: str
    prompt: Prompt
    key: str
    why: Text


class Move(Frozen):
    card: int
    to: Spot
    slot: int = 0
    face: str | None = None
    """None while it is face down."""
    askew: bool = False


class Beat(Frozen):
    """What is seen and heard at one moment. Every beat lasts as long as every other."""

    who: Speaker | None = None
    says: Text | None = None
    moves: tuple[Move, ...] = ()
    bets_open: bool = False
    left: int | None = None
    """Cards in the sabot, once they are few enough to see."""


class Finding(Frozen):
    code: str
    visible_at: int
    """The first beat at which the table could know."""
    what: Text
    remedy: Text
    basis: Text


class Scene(Frozen):
    """A coup to watch."""

    drill: Literal["spot"] = "spot"
    game: GameName = STANDARD.game
    skill: str
    note: Text | None
    """What a croupier would remember of the shoe."""
    beats: tuple[Beat, ...]
    fault: Finding | None
    rule: Text
    remedies: dict[str, Text]
    """Wordings to choose from, by the code of a fault that has them."""
    offers: dict[str, tuple[str, ...]]
    """Which of them are offered for each fault."""


Exercise = Annotated[DrillQuestion | Scene, Field(discriminator="drill")]
