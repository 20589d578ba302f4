"""Where a measure becomes a likely cause of a failed trial. Each limit lies between sound and spoilt video."""

from typing import Literal, NamedTuple

from vision.crops import SHORTEST_CARD
from vision.trial.gauge import Measures

Cause = Literal["dropped", "slow", "hasty", "bands", "dark", "glare", "small", "focus", "smear"]


class _Limits(NamedTuple):
    """In the units of `Measures`."""

    least_rate: float
    most_lost: float
    most_burnt: float
    least_pixels: float
    widest_edge: float
    most_smear: float
    palest_ink: float
    most_repeated: float = 0.12
    least_frames: float = 7
    deepest_bands: float = 0.06
    least_paper: float = 90


_LIMITS = {
    "sabot": _Limits(
        least_rate=23,
        most_lost=0.03,
        most_burnt=0.05,
        least_pixels=120,
        widest_edge=0.032,
        most_smear=1.5,
        palest_ink=90,
    ),
    # A tilted camera alone makes a card's edges wider one way than the other.
    "overhead": _Limits(
        least_rate=5,
        most_lost=0.2,
        most_burnt=0.025,
        least_pixels=SHORTEST_CARD,
        widest_edge=0.036,
        most_smear=2,
        palest_ink=130,
    ),
}
_BLINDING_BANDS = 0.3
"""Bands so deep pass for edges."""
_NEARLY = 0.65
"""How soft is too soft depends on how much of a card is in view. Edges over this share of the limit may be."""


def _over(value: float | None, most: float) -> bool:
    return value is not None and value > most


def _under(value: float | None, least: float) -> bool:
    return value is not None and value < least


def causes(view: str, found: Measures) -> list[Cause]:
    """One fault upsets the measures of others, so those are named only in its absence."""
    limits = _LIMITS[view]
    dropped = _over(found.lost, limits.most_lost) or _over(found.repeated, limits.most_repeated)
    slow = not dropped and _under(found.rate, limits.least_rate)
    bands, small = _over(found.bands, limits.deepest_bands), _under(found.pixels, limits.least_pixels)
    dark, burnt = not small and _under(found.paper, limits.least_paper), _over(found.burnt, limits.most_burnt)
    is_clear = not (dropped or small or dark or burnt or _over(found.bands, _BLINDING_BANDS))
    # Bands come of a short shutter, and smear of a long one.
    smear = is_clear and not bands and _over(found.smear, limits.most_smear)
    focus = is_clear and not smear and _over(found.edge, limits.widest_edge)
    faults: dict[Cause, bool] = {
        "dropped": dropped,
        "slow": slow,
        "bands": bands,
        "dark": dark,
        "glare": burnt or (not (small or focus or smear) and _over(found.ink, limits.palest_ink)),
        "small": small,
        "focus": focus,
        "smear": smear,
        "hasty": not (dropped or slow or dark or burnt or focus) and _under(found.frames, limits.least_frames),
    }
    return [cause for cause, applies in faults.items() if applies]


def is_rather_soft(view: str, found: Measures) -> bool:
    return _over(found.edge, _NEARLY * _LIMITS[view].widest_edge)
