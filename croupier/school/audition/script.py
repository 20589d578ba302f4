"""An audition as it is stored, complete with its keys."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field

from croupier.game.rules.house import STANDARD
from croupier.game.rules.order import GameName
from croupier.game.text import Text
from croupier.school.exercise import Beat, Finding, Frozen, Indices, Pace, PassMark, Seed, Wager
from croupier.school.marking import SCENE_MARKS

DueCall = Literal["bank", "hand", "limit", "close", "draw", "points", "cognette", "sabot", "take", "pay"]
Said = tuple[DueCall, str]
"""A call with its value."""
MAX_COUPS = 30
POINTS = "points"
"""What the call of the points asks. Every coup has it once."""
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
    guided: bool = Field(default=False, description="Begins with one more coup, which is prompted and not marked.")


class ScriptedBet(Frozen):
    seat: int = Field(description="0 is a standing guest.")
    says: Text | None = Field(default=None, description="Banco, or avec la table.")
    plaques: Pile = ()


class Stakes(Frozen):
    """The money on the table. A pile lists each kind of plaque and how many of it. No pile is added up for him."""

    banker: int | None = None
    bank: Pile = ()
    bets: tuple[ScriptedBet, ...] = ()
    won: Pile = Field(default=(), description="What the Banker has just won, before the cognette.")
    passed_by: int | None = Field(default=None, description="The seat that passed this bank, as la suite.")
    wagers: tuple[Wager, ...] = Field(default=(), description="Punto banco's bets, one a seat, until taken or paid.")
    hands: dict[str, tuple[str, ...]] = Field(default={}, description="The cards, while those bets are settled.")

    def without(self, seat: int | None) -> "Stakes":
        return self.model_copy(update={"wagers": tuple(it for it in self.wagers if it.seat != seat)})


class CroupierDuty(Frozen):
    call: DueCall
    skill: str
    key: str
    why: Text | None = None
    implied_by: tuple[Said, ...] = ()
    """Later calls that say this one too: whoever calls the points has seen that nobody draws."""
    seat: int | None = None
    """Whose wager it settles."""

    @property
    def said(self) -> Said:
        return self.call, self.key


class ScriptStep(Frozen):
    beat: Beat
    stakes: Stakes
    duties: tuple[CroupierDuty, ...] = ()
    """Due once the beat has been seen, in any order."""
    fair: tuple[Said, ...] = ()
    """The calls that the table bears out now, whether they are due, still to come or already made."""
    faulty: bool = False
    """The misdeal has shown, and has not been mended yet."""


def also_fair(step: ScriptStep, *calls: Said) -> ScriptStep:
    return step.model_copy(update={"fair": tuple(dict.fromkeys((*step.fair, *calls)))})


class ScriptedCoup(Frozen):
    steps: tuple[ScriptStep, ...]
    fault: Finding | None = None
    remedies: tuple[Text, ...] = ()
    """To choose from."""

    @property
    def out_of(self) -> int:
        """A mark for each duty, one for making no call out of turn, and those for vigilance."""
        return sum(len(step.duties) for step in self.steps) + 1 + SCENE_MARKS


def whole_coup(
    opening: Sequence[ScriptStep], played: ScriptedCoup, settling: Sequence[ScriptStep], owed: Sequence[Said]
) -> ScriptedCoup:
    """Puts the money before and after the cards. A call stays fair once it is due, for as long as it is true.

    `owed` are the calls about money that can be made as soon as the cards show who has won.
    """
    steps, standing = [], list[Said]()
    for step in opening:
        standing += [*step.fair, *(duty.said for duty in step.duties)]
        steps.append(also_fair(step, *standing))
    last = played.steps[-1]
    steps += [also_fair(step, *standing, *(owed if last.duties[0].said in step.fair else ())) for step in played.steps]
    standing = [*last.fair, *owed]
    for step in settling:
        standing += [duty.said for duty in step.duties]
        steps.append(also_fair(step, *standing))
    return played.model_copy(update={"steps": tuple(steps)})


class Script(Frozen):
    terms: AuditionTerms
    game: GameName = STANDARD.game
    seats: int
    plaques: tuple[Decimal, ...]
    """Those that the cognette can be made up of."""
    commission: Text
    coups: tuple[ScriptedCoup, ...]
    guided: ScriptedCoup | None = None
    """A coup before the others, in which he is told what to do and nothing is marked."""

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
