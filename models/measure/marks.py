"""Marks what was read against what was there."""

from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import zip_longest

from vision.read.detector import CardSeen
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


def mark_shoe(cards: Sequence[str], read: Sequence[str]) -> Counter[str]:
    """The two runs are lined up by their values, unless they are as long and no worse as they stand."""
    values = [[None if card == UNREAD else value(card) for card in run] for run in (cards, read)]
    runs = [(cards[a:b], read[c:d]) for _, a, b, c, d in SequenceMatcher(None, values[0], values[1]).get_opcodes()]
    ways = [[(cards, read)], runs] if len(cards) == len(read) else [runs]
    return min(map(_mark_runs, ways), key=lambda marks: marks["wrong"] + marks["missed"] + marks["phantom"])


def mark_rig(marks: Counter[str], questions: int) -> Counter[str]:
    """Adds a shoe's doubts and other reports to its marks. A rig is `silent` if it miscounted and raised none."""
    miscounted = int(bool(marks["missed"] or marks["phantom"]))
    marks.update(rigs=1, questions=questions, rigs_miscounting=miscounted, rigs_silent=miscounted * (not questions))
    return marks


def _mark_runs(runs: Sequence[tuple[Sequence[str], Sequence[str]]]) -> Counter[str]:
    marks = Counter[str]()
    for card, seen in (pair for run in runs for pair in zip_longest(*run)):
        marks.update(mark_passage(card, [seen] if seen else []) if card else {"phantom": 1})
    return marks


def mark_photo(cards: Sequence[str], seen: Sequence[CardSeen]) -> Counter[str]:
    """A stated value that no card has is `wrong`, and a card of which nothing is said has `vanished`."""
    faces = [card.card for card in seen if card.side == "face"]
    stated = [card for card in faces if card != UNREAD]
    right = (Counter(map(value, stated)) & Counter(map(value, cards))).total()
    return Counter(
        cards=len(cards),
        exact=(Counter(stated) & Counter(cards)).total(),
        right=right,
        wrong=len(stated) - right,
        vanished=max(0, len(cards) - len(faces)),
        extra=max(0, len(faces) - len(cards)),
    )
