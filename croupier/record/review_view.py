"""The supervisor's view. A card that is still sealed is XX in it."""

from typing import Literal

from croupier.game.rules.cards import How, Winner
from croupier.parts import Choice, Part
from croupier.record.overrides import OverrideView


class CoupSummary(Part):
    coup: int
    time: str | None
    verdict: Literal["clean", "misdeal", "unresolved"]
    fault: str | None
    winner: Winner | None
    ruling: str | None
    player: list[str]
    banker: list[str]
    cognette: str | None
    in_play: bool
    void: bool
    by_hand: bool
    """The cards did not decide it, and someone gave its result."""
    owing: bool
    camera_failed: bool
    overrides: list[OverrideView]


class CoupList(Part):
    coups: list[CoupSummary]
    """The newest first."""
    older: int | None
    """The `last` that gives the next page."""
    newer: int | None
    """The `last` that gives the page before."""


class ReviewStep(Part):
    time: str
    text: str
    source: str
    how: How | None = None
    card_id: int | None = None
    card: str | None = None
    hand: str | None = None
    placed: How | None = None
    confidence: float | None = None
    picture: Literal["kept", "sealed", "none"] = "none"
    camera_failed: bool = False


class Reckoning(Part):
    player: list[str]
    banker: list[str]
    left_over: list[str]
    winner: Winner | None
    cognette: str | None
    """This and the next two are what each gains, and null while the winner is unknown."""
    to_banker: str | None
    to_bettors: str | None


class Difference(Part):
    """Restored, less played."""

    cognette: str
    to_banker: str
    to_bettors: str


class PostingView(Part):
    """What each party gains."""

    cognette: str
    banker: str
    guests: str
    state: str
    """moved, owed, settled or waived."""


class Guidance(Part):
    what: str
    remedy: str
    basis: str


class ClipView(Part):
    """The overhead camera's video of a coup."""

    start: dict[Literal["time"], str]
    end: dict[Literal["time"], str]
    """When its first and its last frame were taken."""
    sealed: bool


class CoupReview(CoupSummary):
    title: str
    """The name of its game."""
    has_bank: bool
    """If not, the table kept no bets, and its sums mean nothing."""
    croupier: str
    staked: str
    steps: list[ReviewStep]
    misdeal: Guidance | None
    played: Reckoning
    restored: Reckoning | None
    difference: Difference | None
    decisions: list[str]
    rulings: list[Choice]
    """Those that can be recorded now."""
    moves_money: bool
    """Whether a ruling now may still move the bank. If not, its difference stands as owed."""
    postings: list[PostingView]
    money: str
    """The postings in words."""
    due_back: str | None
    squarings: list[Choice]
    """The entries that mark what is owed as settled or waived."""
    end_inferred: bool
    sealed: int
    """Cards that have not been opened."""
    clip: ClipView | None
    may_keep_clip: bool = False
    """It has no clip, and its video is still in memory."""
