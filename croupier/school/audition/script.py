"""An audition as it is stored, complete with its keys."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from croupier.game.text import Text
from croupier.school.exercise import Beat, Finding, Frozen, Indices, Pace, PassMark, Seed
from croupier.school.marking import SCENE_MARKS

Call = Literal["bank", "hand", "limit", "close", "draw", "points", "cognette", "sabot"]
MAX_COUPS = 30
ORDER = "order of play"
"""The skill of making each call, and at its time."""
PLAQUES = tuple(
    map(Decimal, ("10000", "5000", "1000", "500", "100", "50", "20", "10", "5", "1", "0.50", "0.10", "0.05", "0.01"))
)
Pile = tuple[tuple[Decimal, int], ...]
"""Each kind of plaque, and how many of it."""


class AuditionTerms(Frozen):
    coups: Annotated[int, Field(ge=1, le=MAX_COUPS)] = 8
    pace_ms: Pace = 1400
    pass_mark: PassMark = 80
    indices: Indices = "en"
    seed: Seed


class Bet(Frozen):
    seat: int = Field(description="0 is a standing guest.")
    says: Text | None = Field(default=None, description="Banco, or avec la table.")
    plaques: Pile = ()


class Stakes(Frozen):
    """The money on the table. A pile lists each kind of plaque and how many of it. No pile is added up for him."""

    banker: int | None = None
    bank: Pile = ()
    bets: tuple[Bet, ...] = ()
    won: Pile = Field(default=(), description="What the Banker has just won, before the cognette.")
    passed_by: int | None = Field(default=None, description="The seat that passed this bank, as la suite.")


class Duty(Frozen):
    call: Call
    skill: str
    key: str
    why: Text | None = None


class Step(Frozen):
    beat: Beat
    stakes: Stakes
    duties: tuple[Duty, ...] = ()
    """Due once the beat has been seen, in any order."""
    faulty: bool = False
    """The misdeal has shown, and has not been mended yet."""


class ScriptedCoup(Frozen):
    steps: tuple[Step, ...]
    fault: Finding | None = None
    remedies: tuple[Text, ...] = ()
    """To choose from."""

    @property
    def out_of(self) -> int:
        """A mark for each duty, one for making no call out of turn, and those for vigilance."""
        return sum(len(step.duties) for step in self.steps) + 1 + SCENE_MARKS


class Script(Frozen):
    terms: AuditionTerms
    seats: int
    plaques: tuple[Decimal, ...]
    """Those that the cognette can be made up of."""
    commission: Text
    coups: tuple[ScriptedCoup, ...]

    @property
    def out_of(self) -> int:
        return sum(coup.out_of for coup in self.coups)


def pile(size: Decimal | None) -> Pile:
    """The fewest plaques that make this amount."""
    counts, rest = [], size or Decimal(0)
    for plaque in PLAQUES:
        count, rest = divmod(rest, plaque)
        counts.append((plaque, int(count)))
    return tuple((plaque, count) for plaque, count in counts if count)
