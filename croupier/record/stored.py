"""The game's values as the journal stores them, and back.

Fields are stored by name and left out at their default, so a field that is added with a default reads old records.
Renaming a field, or changing a default, changes the journal's format.
"""

from dataclasses import fields, is_dataclass
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from croupier.game.house import settings_of
from croupier.game.log import amount_text, as_json
from croupier.game.play.log_line import log_line
from croupier.game.play.state import Verdict
from croupier.game.rules.cards import CARDS, Card
from croupier.game.rules.house import STANDARD
from croupier.game.rules.referee import judge
from croupier.game.text import Text

T = TypeVar("T")


def plain(value: object) -> Any:
    if isinstance(value, Card):
        return {"$card": str(value)}
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, Text):
        return value.wordings()
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if not isinstance(value, tuple):
        return value
    if (names := getattr(value, "_fields", None)) is None:
        return [plain(item) for item in value]
    defaults = getattr(value, "_field_defaults", {})
    return {n: plain(item) for n, item in zip(names, value, strict=True) if n not in defaults or item != defaults[n]}


def revived(kind: type[T], data: Any) -> T:
    """The value that `plain` gave this data for."""
    value: T = _adapter(kind).validate_python(_with_cards(data))  # type: ignore[arg-type]
    return value


def _with_cards(data: Any) -> Any:
    if isinstance(data, dict):
        return CARDS[data["$card"]] if "$card" in data else {key: _with_cards(item) for key, item in data.items()}
    return [_with_cards(item) for item in data] if isinstance(data, list) else data


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def verdict_body(closing: Verdict) -> dict[str, Any]:
    """Complete in itself, so that review and export never have to judge the coup again."""
    usual = settings_of(STANDARD)
    played = {dealt.id: {"as_played": [dealt.hand, dealt.placed]} for dealt in closing.played.cards if closing.rulings}
    return as_json(closing) | {
        "line": log_line(closing),
        "settings": {key: value for key, value in settings_of(closing.house).items() if value != usual[key]},
        "staked": amount_text(closing.settlement.staked),
        "cognette_total": amount_text(closing.settlement.bank.cognette),
        "cards": [
            {"id": dealt.id, "card": str(dealt.card), "hand": dealt.hand, "face": dealt.face, "placed": dealt.placed}
            | played.get(dealt.id, {})
            for dealt in closing.final.cards + closing.final.burnt
        ],
        "bank_before": plain(closing.bank),
        "postings": [plain(posting) for posting in closing.postings],
        "due_back": amount_text(closing.due_back) if closing.due_back and not closing.pending else None,
        "card_due": not (closing.played.ended or judge(closing.played, closing.house.tableau).turn.complete),
        "end_inferred": closing.final.end_inferred,
        "rulings": plain(closing.rulings),
        "sealed": [{"id": dealt.id, "card": str(dealt.card), "hand": dealt.hand} for dealt in closing.sealed],
    }
