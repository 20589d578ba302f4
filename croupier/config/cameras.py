"""A camera's controls as people type them. Each may also be "keep", which leaves the camera as it is."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import BeforeValidator

from croupier.game.notation.keywords import shown, word
from croupier.game.text import Refused

_MOST_PIXELS = 8192
_MOST_RATE = 1000
_MOST_STEPS = 65535
"""USB gives a gain or a focus sixteen bits."""
_SHUTTERS = Fraction(1, 20_000), Fraction(1, 10)
"""The shortest and the longest, in seconds."""
_SECONDS: dict[str, int | Fraction] = {"": 1, "s": 1, "sec": 1, "ms": Fraction(1, 1000)}


def _size(typed: str) -> tuple[int, int] | None:
    found = re.fullmatch(r"[\[(]?([0-9]{2,4})[x×*,]([0-9]{2,4})[\])]?(?:px)?", typed)
    size = (int(found[1]), int(found[2])) if found else (0, 0)
    return size if 0 < min(size) <= max(size) <= _MOST_PIXELS else None


def _shutter(typed: str) -> float | None:
    if found := re.fullmatch(r"(1/[0-9]{1,5}|[0-9]{0,3}[.,]?[0-9]{1,6})(s|sec|ms|)", typed):
        with suppress(ZeroDivisionError):
            seconds = Fraction(found[1].replace(",", ".")) * _SECONDS[found[2]]
            return float(seconds) if _SHUTTERS[0] <= seconds <= _SHUTTERS[1] else None
    return None


def _whole(least: int, most: int, unit: str = "") -> Callable[[str], int | None]:
    def read(typed: str) -> int | None:
        found = re.fullmatch(rf"([0-9]{{1,5}})(?:[.,]0+)?(?:{unit})?", typed)
        return int(found[1]) if found and least <= int(found[1]) <= most else None

    return read


def _control(read: Callable[[str], object], expected: str, *, automatic: bool = False) -> BeforeValidator:
    words = {"keep": None} | ({"auto": "auto"} if automatic else {})

    def check(value: object) -> object:
        if word(value) in words:
            return words[word(value)]
        if (found := read("".join(str(value).lower().split()))) is None:
            others = " or ".join(f'"{each}"' for each in words)
            raise Refused(f"expected {expected}, or {others}, not {shown(value)}")
        return found

    return BeforeValidator(check)


_STEPS = _whole(0, _MOST_STEPS), "a whole number in the camera's own steps"
Size = Annotated[tuple[int, int] | None, _control(_size, 'a width and a height such as "640x480"')]
Rate = Annotated[int | None, _control(_whole(1, _MOST_RATE, "fps|hz|i/s"), f"1 to {_MOST_RATE} frames a second")]
Shutter = Annotated[
    float | Literal["auto"] | None, _control(_shutter, 'a time from "1/20000" to "1/10" of a second', automatic=True)
]
Gain = Annotated[int | None, _control(*_STEPS)]
Focus = Annotated[int | Literal["auto"] | None, _control(*_STEPS, automatic=True)]
