"""Spaced repetition: Leitner's boxes, with gaps counted in answers within a sitting and in days between sittings."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from croupier.school.exercise import Drill
from croupier.school.marking import Mark

GAPS = (3, 7, 16, 40)
DAYS = (0.5, 1, 3, 7)
"""By box. A skill that climbs out of the last box is known."""
KNOWN = len(GAPS)
SLOW_MS: dict[Drill, int] = {"draw": 4000, "spot": 4000, "bank": 30_000}
_REPEATS = 0.7
"""The most of a sitting that repeats may take, so that a struggling trainee still meets new cells."""
_DAY_MS = 86_400_000


class Memory(NamedTuple):
    box: int
    step: int
    """How many answers the trainee had given in this drill when he last met the skill."""
    time: int

    def overdue(self, step: int, now: int) -> float:
        """1 or more once it is due."""
        if self.box >= KNOWN:
            return 0
        return max((step - self.step) / GAPS[self.box], (now - self.time) / (DAYS[self.box] * _DAY_MS))


def remember(before: Memory | None, drill: Drill, mark: Mark, step: int, now: int) -> Memory:
    box = before.box if before else KNOWN
    if mark.points < mark.out_of:
        box = 0
    elif (mark.ms or 0) > SLOW_MS[drill]:
        box = min(box, 1)
    elif mark.outcome != "passed" or (before and before.box):
        # Letting a clean twin pass does not make up for the misdeal that was missed.
        box = min(box + 1, KNOWN)
    return Memory(box, step, now)


def pick(weights: Mapping[str, float], memories: Mapping[str, Memory], step: int, now: int, rng: Random) -> str:
    due = {skill: memory.overdue(step, now) for skill, memory in memories.items() if skill in weights}
    if due and max(due.values()) >= 1 and rng.random() < _REPEATS:
        return max(due, key=due.__getitem__)
    # Unmet skills first, and never the last one again.
    shares = [
        weight * (1 if skill not in memories else 0.4 if memories[skill].step < step else 0)
        for skill, weight in weights.items()
    ]
    return rng.choices(list(weights), shares if any(shares) else None)[0]
