"""`python -m croupier.locales [NEW]` brings every catalogue up to date with the source, and can begin a new one.

The files are sorted, and hold no dates, line numbers or wrapped lines, so that changes to them merge.
"""

from typing import Annotated

import typer
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import write_po

from croupier.locales import ENGLISH, FOLDER, catalogue, languages
from croupier.locales.source import every_message

_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'


def update(language: str, messages: set[str]) -> list[str]:
    """Gives the messages that are still to be translated."""
    old, new = catalogue(language) if language in languages() else Catalog(), Catalog()
    for context, _, english in sorted((message.rpartition("|") for message in messages), key=lambda it: it[::-1]):
        known = old.get(english, context or None)
        added = new.add(english, known.string if known else "", context=context or None)
        added.flags = {"fuzzy"} if known and known.fuzzy else set()
        added.user_comments = known.user_comments if known else []
    with (FOLDER / f"{language}.po").open("wb") as file:
        file.write(_HEADER.encode())
        write_po(file, new, width=0, omit_header=True)
    return [str(it.id) for it in new if it.id and (it.fuzzy or not it.string)]


def main(new: Annotated[str | None, typer.Argument(help="A language to begin, such as de or pt-BR.")] = None) -> None:
    try:
        begun = str(Locale.parse(new or ENGLISH, sep="-")).replace("_", "-")
    except (ValueError, UnknownLocaleError):
        raise typer.BadParameter(f"{new} is not a language's code. Give one such as de or pt-BR") from None
    messages = every_message()
    for language in sorted({*languages(), begun} - {ENGLISH}):
        missing = update(language, messages)
        print(f"{language}.po: {len(missing)} of {len(messages)} to translate", *missing[:30], sep="\n  ")


if __name__ == "__main__":
    typer.run(main)
