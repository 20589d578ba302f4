"""House rules as a house writes them: TOML in, and a `House` or the nearest valid spelling out."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from croupier.game.house import HOUSES, LIMITS, SETTINGS
from croupier.game.notation.keywords import (
    FORMAT,
    Mistake,
    ValueReader,
    as_table,
    check_format,
    keyword,
    tidy_table,
    word,
)
from croupier.game.notation.settings import READERS, read_values
from croupier.game.notation.typed_toml import parse_toml
from croupier.game.rules.house import STANDARD, House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.rules.order import GameName
from croupier.game.text import PLACEHOLDER, Refused, Text, nearest, quoted
from croupier.locales import languages, translate, translate_in
from croupier.locales.source import calls

_LONGEST_NAME = 80
KEYS = ("base", "name", *READERS, "remedies", "calls")
"""What a house may write. Only what it does write is used, on top of its `base`."""


def parse_house(text: str, name: str) -> House:
    """House rules from TOML. `name` is used unless the text gives its own."""
    document = parse_toml(text)
    for number in document.ignored:
        raise Refused(f"line {number}: not understood, or set twice. Write one setting a line, such as: decks = 6")
    if not document.tables:
        raise Refused("it holds no setting. Write one a line, such as: decks = 6")
    try:
        return house_from(document.tables, name)
    except Mistake as mistake:
        key = mistake.place[0]
        lines = (n for n, line in enumerate(text.splitlines(), 1) if re.match(rf"[\W_]*{re.escape(key)}", word(line)))
        cause = f"{key}: {mistake}" if key in KEYS else str(mistake)
        raise Refused(f"line {next(lines, 1)}: {cause}") from None


def house_from(table: Mapping[str, object], name: str) -> House:
    """House rules from a table of TOML. Raises a Mistake, which names its key."""
    rules = tidy_table(table)
    check_format(rules.pop("format", FORMAT))
    readers: dict[str, ValueReader] = {"base": keyword(*HOUSES), "name": lambda it: str(it or ""), **READERS}
    given = read_values(rules, readers | {"remedies": _remedies, "calls": as_table})
    given["name"] = (given.get("name") or name)[:_LONGEST_NAME]
    base = HOUSES[given.pop("base", STANDARD.name)]
    if "calls" in given:  # A game may word a call in its own way.
        given |= read_values({"calls": given["calls"]}, {"calls": partial(_calls, given.get("game", base.game))})
    if (most := given.get("maximum_bank")) and most < (given.get("minimum_bank") or 0):
        raise Mistake("is less than minimum_bank. Check both figures", ("maximum_bank",))
    return replace(base, **given)


def _remedies(table: object) -> tuple[tuple[str, Text], ...]:
    remedies = []
    for code, given in tidy_table(table).items():
        if code in SETTINGS + LIMITS:
            raise Refused(f"the setting {code} stands under [remedies]. Move it above that line")
        if code not in IRREGULARITIES:
            raise Refused(f"unknown irregularity {quoted(code)}. Did you mean '{nearest(code, IRREGULARITIES)}'?")
        remedies.append((code, Text(_wordings(given, f"the remedy for {code}"))))
    return tuple(remedies)


def _calls(game: GameName, table: object) -> tuple[tuple[str, Text], ...]:
    """A call is named by its usual words in any language, with or without its full stop."""
    known = calls()
    by_words = {word(translate(call, language)): call for language in reversed(languages()) for call in known}
    by_words |= {word(translate_in(game, call, language)): call for language in reversed(languages()) for call in known}
    reworded: dict[str, Text] = {}
    for typed, given in as_table(table).items():
        if word(typed) in SETTINGS + LIMITS:
            raise Refused(f"the setting {word(typed)} stands under [calls]. Move it above that line")
        if not (call := by_words.get(word(typed)) or by_words.get(word(f"{typed}."))):
            closest = by_words[nearest(word(typed), by_words)]
            raise Refused(f'no call reads {quoted(typed)}. Did you mean "{closest}"? croupier rules lists them')
        if call in reworded:
            raise Refused(f"{quoted(call)} is reworded twice. Remove one")
        own = _wordings(given, f"the wording of {quoted(typed)}")
        for name in PLACEHOLDER.findall(" ".join(own.values())):
            if name not in PLACEHOLDER.findall(call):
                raise Refused(f'"{call}" has no {{{name}}}. Use only the names in braces that it has')
        usual = {each: translate_in(game, call, each) for each in languages()} if isinstance(given, dict) else {}
        reworded[call] = Text(usual | own)
    return tuple(reworded.items())


def _wordings(given: object, what: str) -> dict[str, str]:
    """By language. A plain text is filed under English, and so serves for all."""
    codes = {word(language): language for language in languages()}
    typed = tidy_table(given) if isinstance(given, dict) else {"en": given}
    if not typed or set(typed) - set(codes) or not all(isinstance(it, str) and it.strip() for it in typed.values()):
        raise Refused(f'{what} is a text in quotes, or {{ en = "...", fr = "..." }}')
    return {codes[code]: str(words) for code, words in typed.items()}
