"""Compares the cards that were read with the pack, so that one missed card does not make all that follow it wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from vision.crops import RANKS, SUITS
from vision.sighting import UNREAD

PACK = tuple(rank + suit for suit in SUITS for rank in RANKS)
_UNREAD_COST, _WRONG_COST, _GAP_COST = 1, 2, 3
"""Of pairing two cards, and of leaving one unpaired. Two swapped cards then count as two wrong ones."""
_NEARLY_ALL = 0.9
"""A share. In a pack that is badly read, some wrong cards stand for missing ones by chance."""
_FEWEST_STRANGERS = 5
"""Cards that are nothing like those that were due. Fewer may be misreadings."""

Pair = tuple[str | None, str | None]
"""The card that was due and the card that was read. None stands for one too many, or for one that was missed."""


@dataclass(frozen=True)
class Marks:
    """Each card that was counted is right, unread or wrong."""

    counted: int
    right: int
    unread: int
    wrong: int
    missed: int
    extra: int
    slips: tuple[Pair, ...]

    @property
    def is_shuffled(self) -> bool:
        """Most cards were read, and most of those as quite another. A misreading keeps the rank or the suit."""
        pairs = [(due, read) for due, read in self.slips if due and read and read != UNREAD]
        strangers = sum(due[:-1] != read[:-1] and due[-1] != read[-1] for due, read in pairs)
        is_mostly_wrong = self.wrong > max(self.right, self.unread)
        return is_mostly_wrong and strangers >= max(_FEWEST_STRANGERS, len(pairs) / 3)

    @property
    def is_out_of_order(self) -> bool:
        """True if they were shuffled, or if nearly all were read and the wrong ones are missing from their places.

        A card that is misread comes twice instead.
        """
        wrong = [read for _, read in self.slips if read and read != UNREAD]
        displaced = {due for due, _ in self.slips}.intersection(wrong)
        is_telling = self.counted > _NEARLY_ALL * len(PACK) or len(wrong) >= _FEWEST_STRANGERS
        is_all_read = self.right + self.wrong > _NEARLY_ALL * self.counted
        return self.is_shuffled or (is_telling and is_all_read and len(displaced) > _NEARLY_ALL * len(wrong))


def _agrees(due: str | None, read: str | None) -> bool:
    """A card with no index may be read as its value alone, which is all that the game needs."""
    if due is None or read is None:
        return False
    return read in (due, due[:-1] + "?") or (read == "0?" and due[:-1] in ("10", "J", "Q", "K"))


def mark(cards: Sequence[str]) -> Marks:
    @cache
    def cheapest(dealt: int, seen: int) -> tuple[int, tuple[Pair, ...]]:
        """The pairing of the first so many of each, with its cost."""
        steps: list[tuple[int, int, int, Pair]] = []
        if dealt:
            steps.append((dealt - 1, seen, _GAP_COST, (PACK[dealt - 1], None)))
        if seen:
            steps.append((dealt, seen - 1, _GAP_COST, (None, cards[seen - 1])))
        if dealt and seen:
            pair = PACK[dealt - 1], cards[seen - 1]
            cost = 0 if _agrees(*pair) else _UNREAD_COST if pair[1] == UNREAD else _WRONG_COST
            steps.append((dealt - 1, seen - 1, cost, pair))
        ways = ((cheapest(a, b), cost, pair) for a, b, cost, pair in steps)
        return min(
            ((so_far + cost, (*pairs, pair)) for (so_far, pairs), cost, pair in ways),
            key=lambda way: way[0],
            default=(0, ()),
        )

    for seen in range(len(cards) + 1):  # In this order the recursion stays shallow.
        pairs = cheapest(len(PACK), seen)[1]
    slips = tuple(pair for pair in pairs if not _agrees(*pair))
    right, unread = len(pairs) - len(slips), list(cards).count(UNREAD)
    missed, extra = sum(read is None for _, read in slips), sum(due is None for due, _ in slips)
    return Marks(len(cards), right, unread, len(cards) - right - unread, missed, extra, slips)
