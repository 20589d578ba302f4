"""What the phones at a real table send."""

from typing import Annotated, Literal

from pydantic import Field

from croupier.school.exercise import Frozen


class _Tap(Frozen):
    coup: Annotated[int, Field(ge=1, description="As the page showed it, so that a resend cannot reach the next.")]
    value: Annotated[str, Field(max_length=60)] = ""
    time: Annotated[int, Field(ge=0, lt=2**53)] | None = Field(None, description="Of the tap, by the school's clock.")


class Press(_Tap):
    """The trainee's. `stop` stops play; `challenge` names the fault, and stops play too if that was not done."""

    kind: Literal["stop", "challenge", "remedy", "end", "entry", "banker", "winner", "discard", "undo"]
    id: Annotated[str, Field(min_length=1, max_length=100)] | None = None


class Telling(_Tap):
    """A classmate's. `done` and `not_done` answer a cue. `saw` reports the fault in `value`, or that there was none."""

    kind: Literal["done", "not_done", "saw", "end", "seat"]
    late: bool = Field(False, description="With no `time`: play was stopped, but not at once.")
