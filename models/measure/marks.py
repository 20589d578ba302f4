"""Marks what was read against what was there."""

from collections import Counter
from collections.abc import Sequence

from vision.sighting import UNREAD


def value(card: str) -> int:
    rank = card[:-1]
    return 1 if rank == "A" else int(rank) % 10 if rank.isdigit() else 0


def mark_passage(card: str, read: Sequence[str]) -> Counter[str]:
    marks = Counter(cards=1, missed=int(not read), phantom=max(0, len(read) - 1))
    if read:
        outcome = "unread" if read[0] == UNREAD else "right" if value(read[0]) == value(card) else "wrong"
        marks.update([outcome] + ["exact"] * (read[0] == card))
    return marks
