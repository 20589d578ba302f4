"""Notes what a seeded shoe deals as it is filmed, so that a test can say what makes that shoe a hard one."""

import math
from dataclasses import dataclass, field

from models.measure import passages
from models.render.card import Style
from models.render.lip import LipFilm, LipRig


@dataclass
class Pull:
    codes: list[str] = field(default_factory=list)
    events: set[str] = field(default_factory=set)
    """Its manner, and `carry` or `reach_in` if that came just before it."""
    gap: float = math.inf
    """Millimetres to a second card that left with the first."""

    def has(self, *ranks_and_events):
        return set(ranks_and_events) <= self.events | {code[:-1] for code in self.codes}


@dataclass
class Notes:
    style: Style
    rig: LipRig
    pulls: list[Pull] = field(default_factory=list)

    @property
    def is_whole(self):
        return self.rig.window[1] > 100

    @property
    def is_corner(self):
        return self.rig.aside != 0

    @property
    def is_askew(self):
        return abs(math.sin(2 * self.rig.heading)) > 0.5

    @property
    def is_pale(self):
        """True if the ceiling is within 50 grey levels of white paper under the plinth's lamp."""
        return abs(self.rig.ceiling - 240 * self.rig.light) < 50


def noted(style, rig, monkeypatch):
    """Notes to which each of `passages.pulls` is added. The frames are as they would be without."""
    notes, pulls, coming = Notes(style, rig), passages.pulls, Pull()

    class Film(LipFilm):
        def carry(self, seconds):
            coming.events.add("carry")
            return super().carry(seconds)

        def reach_in(self, seconds):
            coming.events.add("reach_in")
            return super().reach_in(seconds)

        def pull(self, card, manner, pace, behind):
            coming.events.add(manner)
            coming.gap = min((gap for _, gap in behind), default=math.inf)
            return super().pull(card, manner, pace, behind)

    def noting(*shoe):
        nonlocal coming
        for codes, frames in pulls(*shoe):
            if codes:
                coming.codes = codes
                notes.pulls.append(coming)
                coming = Pull()
            yield codes, frames

    monkeypatch.setattr(passages, "LipFilm", Film)
    monkeypatch.setattr(passages, "pulls", noting)
    return notes
