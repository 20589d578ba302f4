"""The five roads of a punto banco scoreboard, as marks on grids of six rows.

The bead plate lists every result. The big road has a column for each streak of wins. The three derived roads say, of
each new mark on the big road, whether it repeats the streak that came one, two or three streaks earlier.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from croupier.game.rules.cards import Hand, Winner
from croupier.game.rules.scores import Both, Score

ROWS = 6

MarkColour = Literal["red", "blue"]
RoadCell = tuple[int, int]
"""A column and a row, each from 0 at the top left."""


@dataclass(frozen=True)
class Bead:
    """A mark on the bead plate or the big road."""

    column: int
    row: int
    coup: int
    winner: Winner
    """On the big road it is a tie only while the shoe has had nothing but ties."""
    ties: int
    """The ties that it stands for. On the big road a tie is noted on the last win, or else on the first."""
    pairs: tuple[Hand, ...]
    natural: bool
    """Whether the winner had an 8 or a 9 on two cards."""


@dataclass(frozen=True)
class Echo:
    """A mark on a derived road: red if the big road repeated itself, blue if it did not."""

    column: int
    row: int
    colour: MarkColour


@dataclass(frozen=True)
class Roads:
    bead_plate: tuple[Bead, ...]
    big_road: tuple[Bead, ...]
    big_eye_boy: tuple[Echo, ...]
    small_road: tuple[Echo, ...]
    cockroach_pig: tuple[Echo, ...]


def roads(scores: Mapping[int, Score]) -> Roads:
    """Draws a shoe from its scores, by coup and in order. A coup with no winner is on no road."""
    results = [(coup, score.winner, score) for coup, score in scores.items() if score.winner]
    beads = tuple(
        Bead(*divmod(at, ROWS), coup, winner, int(winner == "tie"), _pairs(score.pairs), _won_with_natural(score))
        for at, (coup, winner, score) in enumerate(results)
    )
    wins = _wins_with_their_ties(beads)
    streaks = _streaks(win.winner for win, _ in wins)
    big_road = tuple(_big_road_mark(cell, *win) for cell, win in zip(_cells(streaks), wins, strict=True))
    return Roads(beads, big_road, *(_derived(streaks, back) for back in (1, 2, 3)))


def _pairs(pairs: Both[bool | None]) -> tuple[Hand, ...]:
    return tuple(hand for hand in Hand if pairs.of(hand))


def _won_with_natural(score: Score) -> bool:
    return bool(score.naturals.player if score.winner == "player" else score.naturals.banker)


def _wins_with_their_ties(beads: Sequence[Bead]) -> list[tuple[Bead, list[Bead]]]:
    """Each win, with all the coups that share its mark, itself included."""
    if not beads:
        return []
    first = next((bead for bead in beads if not bead.ties), beads[0])
    wins: list[tuple[Bead, list[Bead]]] = [(first, [])]
    for bead in beads:
        if not bead.ties and bead is not first:
            wins.append((bead, []))
        wins[-1][1].append(bead)
    return wins


def _big_road_mark(cell: RoadCell, win: Bead, coups: Sequence[Bead]) -> Bead:
    pairs = tuple(hand for hand in Hand if any(hand in bead.pairs for bead in coups))
    return Bead(*cell, win.coup, win.winner, sum(bead.ties for bead in coups), pairs, win.natural)


def _streaks(marks: Iterable[str]) -> list[int]:
    """The length of each run of like marks."""
    return [len(list(run)) for _, run in groupby(marks)]


def _cells(streaks: Sequence[int]) -> list[RoadCell]:
    """Lays each streak down a new column. At the bottom, or at an earlier tail, it turns right for good: a dragon."""
    taken: dict[RoadCell, None] = {}
    top = 0
    for length in streaks:
        while (top, 0) in taken:
            top += 1
        column, row = top, 0
        for _ in range(length):
            taken[column, row] = None
            if column == top and row + 1 < ROWS and (column, row + 1) not in taken:
                row += 1
            else:
                column += 1
    return list(taken)


def _derived(streaks: Sequence[int], back: int) -> tuple[Echo, ...]:
    colours = list(_colours(streaks, back))
    return tuple(Echo(*cell, colour) for cell, colour in zip(_cells(_streaks(colours)), colours, strict=True))


def _colours(streaks: Sequence[int], back: int) -> Iterator[MarkColour]:
    """Compares each streak with the one `back` before it. A dragon counts as one streak, however it is drawn."""
    for at in range(back, len(streaks)):
        if at > back:  # The streak before this one is over: did it end where its counterpart did?
            yield "red" if streaks[at - 1] == streaks[at - 1 - back] else "blue"
        for length in range(1, streaks[at]):  # This one goes on: had its counterpart ended just there?
            yield "blue" if length == streaks[at - back] else "red"
