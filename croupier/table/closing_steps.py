"""Which buttons of the séance's page may be pressed, and which is due."""

from croupier.parts import Part
from croupier.record.seances import Seance
from croupier.table.view import PublicView


class ClosingSteps(Part):
    """Each button is known by its name on the page."""

    allowed: list[str]
    absent: list[str]
    """Those that this séance has no use for."""
    due: str
    is_paused: bool


def closing_steps(seance: Seance, view: PublicView, *, is_latest: bool) -> ClosingSteps:
    """Only the latest séance can be changed. The calculated cognette is written down before the box is opened."""
    is_open, is_counted = is_latest and not seance.closed, is_latest and seance.counted is not None
    allowed = {
        "open": is_latest and (seance.closed or not seance.opened),
        "staff": is_open,
        "tip": is_open,
        "tips": is_open,
        "pause": is_open and seance.opened,
        "write": is_open and not seance.written,
        "count": seance.written if is_open else is_counted,
        "close": is_open and seance.opened,
        "reopen": is_counted and view.can_reopen,
        "print": True,
    }
    step = "close" if not seance.has_cognette else "count" if seance.written else "write"
    absent = ["close"] if seance.has_cognette else ["write", "count"]
    return ClosingSteps(
        allowed=[name for name, is_allowed in allowed.items() if is_allowed and name not in absent],
        absent=absent if seance.is_french else [*absent, "changeur", "chef"],
        due="print" if seance.closed else step,
        is_paused=bool(seance.interruptions) and seance.interruptions[-1].end is None,
    )
