"""Who draws. The referee, `croupier rules`, the odds and the school all read this one table."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache


class Duty(StrEnum):
    DRAW = "draw"
    STAND = "stand"
    CHOOSE = "choose"


_DUTIES = {"D": Duty.DRAW, "-": Duty.STAND, "?": Duty.CHOOSE}
_STOOD = 10

# By the Player's total, 0 to 7.
_PLAYER = "DDDDD?--"
# A row for each Banker total. Columns: the Player's third card, 0 to 9, then "the Player stood".
_BANKER = (
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDDDDD",
    "DDDDDDDD-?D",
    "--DDDDDD--D",
    "----?DDD--D",
    "------DD---",
    "-----------",
)


@dataclass(frozen=True, slots=True)
class Tableau:
    """Duties on two-card totals of 0 to 7. After a natural nobody has one."""

    player_row: str = _PLAYER
    banker_rows: tuple[str, ...] = _BANKER

    def player(self, total: int) -> Duty:
        return _DUTIES[self.player_row[total]]

    def banker(self, total: int, third: int | None) -> Duty:
        """`third` is the value of the Player's third card, or None if he stood."""
        return _DUTIES[self.banker_rows[total][_STOOD if third is None else third]]

    def banker_against(self, total: int, third: int | None) -> Duty | None:
        """The duty after the Player drew. `third` is None for a card that is not known, which may leave it open."""
        duties = set(self.banker_rows[total][:_STOOD] if third is None else self.banker_rows[total][third])
        return _DUTIES[duties.pop()] if len(duties) == 1 else None

    def has_a_choice(self, *, drew: bool) -> bool:
        """Whether the Banker has a choice on any total, after the Player drew or after he stood."""
        return any("?" in (row[:_STOOD] if drew else row[_STOOD]) for row in self.banker_rows)

    def lets_the_banker_choose(self, total: int) -> bool:
        """Whether he can have a choice on this total, whatever the Player does."""
        return total < len(self.banker_rows) and "?" in self.banker_rows[total]

    def with_banker_drawing(self) -> "Tableau":
        return Tableau(self.player_row, tuple(row.replace("?", "D") for row in self.banker_rows))


FREE = Tableau("?" * 8, ("?" * 11,) * 8)
"""Where the tableau does not bind."""


@cache
def tableau_for(*, banker_chooses_on_5: bool, choices_draw: bool) -> Tableau:
    rows = list(_BANKER)
    if banker_chooses_on_5:
        rows[5] = rows[5][:_STOOD] + "?"
    if choices_draw:
        return Tableau(_PLAYER.replace("?", "D"), tuple(rows)).with_banker_drawing()
    return Tableau(_PLAYER, tuple(rows))
