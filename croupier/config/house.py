"""House rules as a house writes them: TOML in, and a `House` or the nearest valid spelling out."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from croupier.config.files import read_text
from croupier.config.schema import (
    FORMAT,
    Mistake,
    Section,
    Switch,
    as_table,
    check_format,
    first_mistake,
    one_of,
    tidy_table,
    word,
)
from croupier.config.typed_toml import TypedNumber, parse_toml
from croupier.game.house import HOUSES, LIMITS, SETTINGS
from croupier.game.notation.parsing import parse_amount
from croupier.game.rules.house import CENT, STANDARD, House
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.rules.order import GameName
from croupier.game.text import PLACEHOLDER, Refused, Text, nearest, quoted
from croupier.locales import languages, translate, translate_in
from croupier.locales.source import calls

_LONGEST_NAME = 80
_MOST_PLAQUES = 8
"""As many as the console has room for."""
_LEAST_PER_CENT = Decimal("0.2")
"""A commission below this was surely meant as a share: 0.05 for five per cent."""


def _number(least: Decimal | int, most: int, or_word: str | None = None) -> BeforeValidator:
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

    return BeforeValidator(read)


def _not_a_share(value: object) -> object:
    text = str(value).strip().replace(",", ".")
    if re.fullmatch(r"0*\.\d+", text) and 0 < (share := Decimal(text)) < _LEAST_PER_CENT:
        raise Refused(f'is in per cent: write {(share * 100).normalize():f}, or "{share}%" if that is meant')
    return value


def _without_to_one(value: object) -> object:
    """Odds as a cloth prints them: "8 to 1" or "8:1". A cloth's "9 for 1" includes the stake, so it is left to fail."""
    return 0 if value is False else re.sub(r"\s*(to|pour|contre|[:/-])\s*1$", "", str(value).strip().lower())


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


def _remedies(table: object) -> tuple[tuple[str, Text], ...]:
    remedies = []
    for code, given in tidy_table(table).items():
        if code in SETTINGS + LIMITS:
            raise Refused(f"the setting {code} stands under [remedies]. Move it above that line")
        if code not in IRREGULARITIES:
            raise Refused(f"unknown irregularity {quoted(code)}. Did you mean '{nearest(code, IRREGULARITIES)}'?")
        remedies.append((code, Text(_wordings(given, f"the remedy for {code}"))))
    return tuple(remedies)


def _calls(table: object, rules: ValidationInfo) -> tuple[tuple[str, Text], ...]:
    """A call is named by its usual words in any language, with or without its full stop."""
    known, game = calls(), rules.data.get("game") or HOUSES[rules.data.get("base", STANDARD.name)].game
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


class HouseRules(Section):
    """What a house may write. Only what it does write is used, on top of its `base`; `House` says what each means."""

    base: Annotated[str, one_of(*HOUSES)] = STANDARD.name
    name: Annotated[str, BeforeValidator(lambda value: str(value or "")[:_LONGEST_NAME])] = ""
    game: Annotated[str, one_of(*get_args(GameName))] = ""
    """Empty for that of the base."""
    dealing: Annotated[str, one_of("squeezed", "face-up")] = STANDARD.dealing
    decks: Annotated[int, _number(1, 8)] = STANDARD.decks
    seats: Annotated[int, _number(2, 14)] = STANDARD.seats
    banker_5_after_stand: Annotated[str, one_of("draws", "chooses")] = STANDARD.banker_5_after_stand
    choices: Annotated[str, one_of("free", "draw")] = STANDARD.choices
    tableau_binding: Annotated[str, one_of("always", "not-head-to-head")] = STANDARD.tableau_binding
    first_bank: Annotated[str, one_of("bid", "seat")] = STANDARD.first_bank
    opening_burn: Annotated[int | Literal["turn"], _number(0, 20, "turn")] = STANDARD.opening_burn
    stop_card: Annotated[int, _number(0, 208)] = STANDARD.stop_card
    after_stop_card: Annotated[str, one_of("finish", "one-more")] = STANDARD.after_stop_card
    commission: Annotated[Decimal, _number(Decimal(0), 50), BeforeValidator(_not_a_share)] = STANDARD.commission
    commission_step: Annotated[Decimal, _number(CENT, 1000)] = STANDARD.commission_step
    commission_halves: Annotated[str, one_of("up", "down", "even")] = STANDARD.commission_halves
    tie_pays: Annotated[int, _number(1, 20), BeforeValidator(_without_to_one)] = STANDARD.tie_pays
    pair_pays: Annotated[int, _number(0, 20), BeforeValidator(_without_to_one)] = STANDARD.pair_pays
    garage: Switch = STANDARD.garage
    close_bets: Switch = STANDARD.close_bets
    overdraw_passes_sabot: Switch = STANDARD.overdraw_passes_sabot
    extra_card_starts_next: Switch = STANDARD.extra_card_starts_next
    stuck_cards_play_on: Switch = STANDARD.stuck_cards_play_on
    minimum_bank: Annotated[object, PlainValidator(_limit)] = None
    maximum_bank: Annotated[object, PlainValidator(_limit)] = None
    minimum_bet: Annotated[object, PlainValidator(_limit)] = None
    closing_sheet: Annotated[str, one_of("club", "france")] = STANDARD.closing_sheet
    override_limit: Annotated[object, PlainValidator(_amount_or_none)] = None
    plaques: Annotated[object, PlainValidator(_plaques)] = STANDARD.plaques
    remedies: Annotated[object, PlainValidator(_remedies)] = ()
    calls: Annotated[object, PlainValidator(_calls)] = ()


def read_house(name: str, folder: Path = Path()) -> House:
    """One that ships, or a file."""
    if (known := word(name).replace("_", "-")) in HOUSES:
        return HOUSES[known]
    path = folder / os.path.expanduser(name)  # noqa: PTH111, since Path's own raises for an unknown user.
    if known.replace("-", "").isalnum() and not os.path.exists(path):  # noqa: PTH110, likewise for a long name.
        raise Refused(f"{name}: no such house or file. Did you mean '{nearest(name, HOUSES)}'?")
    try:
        return parse_house(read_text(path), path.stem)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def parse_house(text: str, name: str) -> House:
    """`name` is used unless the text gives its own."""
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
        raise Refused(f"line {next(lines, 1)}: {_explained(mistake)}") from None


def house_from(table: Mapping[str, object], name: str) -> House:
    rules = tidy_table(table)
    check_format(rules.pop("format", FORMAT))
    given = _validated(rules, tuple(HouseRules.model_fields)).given()
    given["name"] = given.get("name") or name[:_LONGEST_NAME]
    if (most := given.get("maximum_bank")) and most < (given.get("minimum_bank") or 0):
        raise Mistake("is less than minimum_bank. Check both figures", ("maximum_bank",))
    return replace(HOUSES[given.pop("base", STANDARD.name)], **given)


def with_setting(house: House, key: str, value: object) -> House:
    try:
        return replace(house, **_validated({key: value}, SETTINGS).given())
    except Mistake as mistake:
        raise Refused(_explained(mistake)) from None


def _validated(rules: Mapping[str, object], known: tuple[str, ...]) -> HouseRules:
    for key in rules:
        if key not in known:
            raise Mistake(f"unknown setting {quoted(key)}. Did you mean '{nearest(key, known)}'?", (key,))
    with first_mistake():
        return HouseRules.model_validate(rules)


def _explained(mistake: Mistake) -> str:
    key = mistake.place[0]
    return f"{key}: {mistake}" if key in HouseRules.model_fields else str(mistake)
