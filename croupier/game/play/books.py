"""What a séance's sheet must say besides its own coups: the debts that stand, and why its box may differ.

A coup's cognette counts in the séance of that coup, and a closed sheet never changes. So cognette that is paid in or
given back later, or that stays in the box though its coup was cancelled, gets a line on the sheet of that evening.
"""

from decimal import Decimal
from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING
from croupier.game.money.postings import Posting, summed
from croupier.game.play.entries import Entry, Squared
from croupier.game.play.state import Game, Verdict, verdict, verdict_on

AdjustmentKind = Literal["settled", "waived", "corrected", "due_back"]


class Debt(NamedTuple):
    coup: int
    owed: Posting
    due_back: Decimal


class Adjustment(NamedTuple):
    coup: int
    kind: AdjustmentKind
    size: Decimal
    """What the cognette gains by it, or would have gained had it not been waived."""
    in_box: Decimal
    """What this séance's box holds because of it, over the calculated cognette."""


def debts(game: Game) -> tuple[Debt, ...]:
    """All that stand, of whichever séance."""
    owing = (each for each in (*game.history, verdict(game)) if each.owing)
    return tuple(Debt(each.number, summed(each.postings, "owed"), _due_back(each)) for each in owing)


def still_in_the_box(game: Game, first_coup: int) -> tuple[Adjustment, ...]:
    """Cognette that was paid for a coup from this one on, then cancelled, and has not been given back."""
    own = (each for each in (*game.history, verdict(game)) if each.number >= first_coup and each.due_back)
    return tuple(Adjustment(each.number, "due_back", -each.due_back, each.due_back) for each in own)


def adjustment(before: Game, after: Game, entry: Entry, about: int) -> Adjustment | None:
    """What an entry about that coup does to the box, beyond what the calculated cognette shows."""
    is_earlier = about < after.session_since
    if not (is_earlier or isinstance(entry, Squared)):
        return None
    if (was := verdict_on(before, about)) is None or (now := verdict_on(after, about)) is None:
        return None
    if not isinstance(entry, Squared):
        size = (now.cognette or NOTHING) - (was.cognette or NOTHING)
        return Adjustment(about, "corrected", size, _unpaid(after) - _unpaid(before)) if size else None
    size = summed(was.postings, "owed").cognette - was.due_back
    if entry.how == "settled":
        return Adjustment(about, "settled", size, size) if is_earlier and size else None
    kept = NOTHING if is_earlier else was.due_back
    return Adjustment(about, "waived", size, kept) if size or kept else None


def _due_back(closing: Verdict) -> Decimal:
    """Nothing is asked back for a misdeal that may yet be ruled to stand."""
    return NOTHING if closing.pending else closing.due_back


def _unpaid(game: Game) -> Decimal:
    return verdict(game).settlement.bank.cognette - game.cognette_paid
