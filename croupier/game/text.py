"""Words in both languages, and the one error that the game raises."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

Language = Literal["en", "fr"]


class Refused(ValueError):
    """An entry or a setting that cannot be taken. The message is one line, and names the cause and the next step."""

    def __init__(self, en: str, fr: str | None = None) -> None:
        """Whatever a console can be told needs its French. What only a file can cause does not."""
        super().__init__(en)
        self.text = Text(en, fr or en)

    def say(self, language: Language) -> str:
        return self.text.say(language)


@dataclass(frozen=True, slots=True)
class Text:
    en: str
    fr: str

    def say(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    def __add__(self, other: "Text") -> "Text":
        return Text(f"{self.en} {other.en}".strip(), f"{self.fr} {other.fr}".strip())


SILENCE = Text("", "")


def quoted(typed: object) -> str:
    """What the user typed, short and printable enough for a one-line message."""
    text = str(typed)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def nearest(typed: str, valid: Iterable[str]) -> str:
    return get_close_matches(typed.lower()[:60], list(valid), n=1, cutoff=0)[0]
