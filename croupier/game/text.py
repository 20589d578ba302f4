"""Words that can be said in any language, and the one error that the game raises.

A `Text` is an English message with its values, such as `Text("The bank is {size}.", size=size)`. It becomes a string
only when someone asks for a language, so one table can serve an English console and a French display at once.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from difflib import get_close_matches
from typing import Any, ClassVar, Protocol

Language = str
"""The name of a catalogue, such as "fr", or "en" for the messages as they are written."""

PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Locales(Protocol):
    """The game reads no file, so `croupier/__init__.py` hands it `croupier.locales`."""

    def languages(self) -> tuple[Language, ...]: ...
    def translate(self, message: str, language: Language) -> str: ...
    def number(self, value: Decimal, language: Language) -> str: ...


class Text:
    """`message` is looked up in the catalogues. A mapping in its place gives the wording in each language directly,
    and its first wording serves for any other language. A value may be a `Text`, or a `Decimal` to write as a number.
    """

    __slots__ = ("message", "values")
    locales: ClassVar[Locales]

    def __init__(self, message: str | Mapping[Language, str], /, **values: object) -> None:
        self.message, self.values = message, values

    def say(self, language: Language) -> str:
        def filled(found: re.Match[str]) -> str:
            value = self.values.get(found[1], found[0])
            if isinstance(value, Decimal):
                return self.locales.number(value, language)
            return value.say(language) if isinstance(value, Text) else str(value)

        return PLACEHOLDER.sub(filled, self._pattern(language))

    @property
    def en(self) -> str:
        return self.say("en")

    @property
    def fr(self) -> str:
        return self.say("fr")

    def wordings(self) -> dict[Language, str]:
        """In every language. This is how a text is stored, so that a new catalogue never rewrites the past."""
        return {language: self.say(language) for language in self.locales.languages()}

    def reworded(self, calls: Sequence[tuple[str, "Text"]]) -> "Text":
        """With a house's own words in place of each English message that it names."""
        if not calls:
            return self
        own = next((wording for message, wording in calls if message == self.message), self)
        values = {name: it.reworded(calls) if isinstance(it, Text) else it for name, it in self.values.items()}
        return Text(own.message, **values)

    def _pattern(self, language: Language) -> str:
        if isinstance(self.message, str):
            return self.locales.translate(self.message, language)
        return self.message.get(language) or next(iter(self.message.values()))

    def __add__(self, other: "Text") -> "Text":
        return listed([part for part in (self, other) if part is not SILENCE], " ")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Text) or self.en != other.en:
            return False
        return (self.message, self.values) == (other.message, other.values) or self.wordings() == other.wordings()

    def __hash__(self) -> int:
        return hash(self.en)

    def __repr__(self) -> str:
        return f"Text({self.en!r})"

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> Any:
        """Lets pydantic store a text as its wordings and read it back. A schema is plain data, so needs no import."""
        wordings = handler(dict[str, str])
        read = {"type": "function-after", "function": {"type": "no-info", "function": cls}, "schema": wordings}
        return {
            "type": "json-or-python",
            "json_schema": read,
            "python_schema": {"type": "union", "choices": [{"type": "is-instance", "cls": cls}, read]},
            "serialization": {"type": "function-plain", "function": cls.wordings, "return_schema": wordings},
        }


def verbatim(words: str) -> Text:
    """The same in every language: a name, a figure, or what somebody typed."""
    return Text({"en": words})


SILENCE = verbatim("")


def listed(parts: Iterable[Text], between: Text | str = ", ") -> Text:
    named = {f"part{at}": part for at, part in enumerate(parts)}
    pattern = "{between}".join(f"{{{name}}}" for name in named)
    return Text({"en": pattern}, between=between, **named) if named else SILENCE


def detailed(detail: str, summary: Text) -> Text:
    """For a line from the system or a library, which comes only in English. Other languages get the summary."""
    return Text({"others": "{summary}", "en": "{detail}"}, detail=detail, summary=summary)


def amount(value: Decimal | int) -> Text:
    """With its cents only if it has any."""
    return Text({"en": "{amount}"}, amount=Decimal(f"{Decimal(value):.2f}".removesuffix(".00")))


class Refused(ValueError):
    """An entry or a setting that cannot be taken. The message is one line, and names the cause and the next step."""

    def __init__(self, cause: Text | str) -> None:
        """Whatever a console can be told is a `Text`. What only a file can cause may be a plain English string."""
        self.text = cause if isinstance(cause, Text) else verbatim(cause)
        super().__init__(self.text.en)

    def say(self, language: Language) -> str:
        return self.text.say(language)


def quoted(typed: object) -> str:
    """What the user typed, short and printable enough for a one-line message."""
    text = str(typed)
    return repr(text if len(text) <= 40 else text[:40] + "…")


def nearest(typed: str, valid: Iterable[str]) -> str:
    return get_close_matches(typed.lower()[:60], list(valid), n=1, cutoff=0)[0]
