"""How each setting of a house may be typed, in its file or after `set:` in a log. `House` says what each means."""

import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from typing import Any, get_args

from croupier.game.house import SETTINGS
from croupier.game.notation.keywords import Mistake, ValueReader, keyword, switch, word
from croupier.game.notation.parsing import parse_amount
from croupier.game.notation.typed_toml import TypedNumber
from croupier.game.rules.house import CENT, House
from croupier.game.rules.order import GameName
from croupier.game.text import Refused, nearest, quoted

_MOST_PLAQUES = 8
"""As many as the console has room for."""
_LEAST_PER_CENT = Decimal("0.2")
"""A commission below this was surely meant as a share: 0.05 for five per cent."""


def _number(least: Decimal | int, most: int, or_word: str | None = None) -> ValueReader:
    """A whole number if `least` is one, else an amount with two decimals."""
    is_whole = isinstance(least, int)
    takes = f"{'a whole number' if is_whole else 'a number with at most two decimals'} from {least} to {most}"
    takes += f", or '{or_word}'" if or_word else ""

    def read(value: object) -> object:
        if (text := str(value).strip().lower()) == or_word:
            return text
        try:
            number = Decimal(0 if text == "none" else text.removesuffix("%").replace(",", ".").strip())
            closest = Decimal(min(max(number, least), most)).quantize(1 if is_whole else CENT)
        except InvalidOperation:
            raise Refused(f"cannot be {quoted(text)}. It takes {takes}") from None
        if closest != number or re.search(r"[1-9][.,]\d{3}$", text):  # 1,000 may mean one or a thousand.
            raise Refused(f"cannot be {quoted(text)}. The nearest valid value is {closest}: it takes {takes}")
        return int(closest) if is_whole else closest

    return read


def _per_cent(value: object) -> object:
    text = str(value).strip().replace(",", ".")
    if re.fullmatch(r"0*\.\d+", text) and 0 < (share := Decimal(text)) < _LEAST_PER_CENT:
        raise Refused(f'is in per cent: write {(share * 100).normalize():f}, or "{share}%" if that is meant')
    return _number(Decimal(0), 50)(value)


def _odds(least: int) -> ValueReader:
    """Odds as a cloth prints them: "8 to 1" or "8:1". A cloth's "9 for 1" includes the stake, so it is left to fail."""

    def read(value: object) -> object:
        odds = 0 if value is False else re.sub(r"\s*(to|pour|contre|[:/-])\s*1$", "", str(value).strip().lower())
        return _number(least, 20)(odds)

    return read


def _amount(value: object) -> Decimal:
    typed = value.typed if isinstance(value, TypedNumber) else str(value)
    return parse_amount(" ".join(typed.replace("’", "'").strip("€$£ ").split()))


def _amount_or_none(value: object) -> Decimal | None:
    return None if word(str(value)) == "none" else _amount(value)


def _limit(value: object) -> Decimal | None:
    return _amount_or_none(value) or None


def _plaques(value: object) -> tuple[Decimal, ...]:
    given = value if isinstance(value, list) else re.split(r",\s|;", str(value).strip("[] "))
    sizes = sorted(set(map(_amount, given)))
    if not 2 <= len(sizes) <= _MOST_PLAQUES or not all(sizes):
        raise Refused(f"takes 2 to {_MOST_PLAQUES} amounts above zero, such as [20, 100, 500]")
    return tuple(sizes)


READERS: dict[str, ValueReader] = {
    "game": keyword(*get_args(GameName)),
    "dealing": keyword("squeezed", "face-up"),
    "decks": _number(1, 8),
    "seats": _number(2, 14),
    "banker_5_after_stand": keyword("draws", "chooses"),
    "choices": keyword("free", "draw"),
    "tableau_binding": keyword("always", "not-head-to-head"),
    "first_bank": keyword("bid", "seat"),
    "opening_burn": _number(0, 20, "turn"),
    "stop_card": _number(0, 208),
    "after_stop_card": keyword("finish", "one-more"),
    "commission": _per_cent,
    "commission_step": _number(CENT, 1000),
    "commission_halves": keyword("up", "down", "even"),
    "tie_pays": _odds(1),
    "pair_pays": _odds(0),
    "garage": switch,
    "close_bets": switch,
    "overdraw_passes_sabot": switch,
    "extra_card_starts_next": switch,
    "stuck_cards_play_on": switch,
    "minimum_bank": _limit,
    "maximum_bank": _limit,
    "minimum_bet": _limit,
    "closing_sheet": keyword("club", "france"),
    "override_limit": _amount_or_none,
    "plaques": _plaques,
}


def read_values(typed: Mapping[str, object], readers: Mapping[str, ValueReader]) -> dict[str, Any]:
    """The value of each key that was typed. Raises a Mistake, which names its key, at the first that is wrong."""
    for key in typed:
        if key not in readers:
            raise Mistake(f"unknown setting {quoted(key)}. Did you mean '{nearest(key, readers)}'?", (key,))
    values = {}
    for key in (key for key in readers if key in typed):
        try:
            values[key] = readers[key](typed[key])
        except Refused as refusal:
            raise Mistake(str(refusal), (key,)) from None
    return values


def with_setting(house: House, key: str, value: object) -> House:
    """The rules with one setting changed, as `set:key=value` does in a coup log."""
    try:
        return replace(house, **read_values({key: value}, {key: READERS[key] for key in SETTINGS}))
    except Mistake as mistake:
        raise Refused(f"{key}: {mistake}" if key in SETTINGS else str(mistake)) from None
