"""Overrides as the journal stores them, and as review, the sheets and the exports show them."""

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, Literal

from croupier.game.log import amount_text
from croupier.game.money.postings import Posting
from croupier.game.play.overrides import CoupStanding, Override, OverrideKind
from croupier.game.rules.cards import HIDDEN
from croupier.game.text import SILENCE, Language, Text, amount, listed, verbatim
from croupier.game.wording.accounts import effect_in_words
from croupier.parts import Choice, Part
from croupier.record.rows import Row

OverrideState = Literal["made", "pending", "approved", "dismissed"]

_KINDS: dict[OverrideKind, Text] = {
    "correction": Text("override|Correction."),
    "switch": Text("override|A card showed another face."),
    "result": Text("override|Result given by hand."),
    "void": Text("override|Void."),
    "ruling": Text("override|Ruling."),
    "waiver": Text("override|A debt is waived."),
    "undo": Text("override|Undo."),
    "reopening": Text("override|The closing is taken back."),
}
_STANDINGS: dict[CoupStanding, Text] = {
    "player": Text("how a coup stands|Player wins"),
    "banker": Text("how a coup stands|Banker wins"),
    "tie": Text("how a coup stands|tie"),
    "void": Text("how a coup stands|void"),
    "misdeal": Text("how a coup stands|misdeal"),
    None: Text("how a coup stands|no result"),
}
_SOURCES = {
    "croupier": Text("with the croupier's PIN"),
    "supervisor": Text("with the supervisor's PIN"),
    "pit": Text("from the pit"),
    "keyboard": Text("at the terminal"),
    "sabot": Text("seen by the sabot camera"),
    "overhead": Text("seen by the overhead camera"),
}
_RANKS = {"A": Text("index|A"), "J": Text("index|J"), "Q": Text("index|Q"), "K": Text("index|K")}
_SUITS = str.maketrans("SHDC", "♠♥♦♣")


class Moved(Part):
    """What each party gains by it."""

    cognette: str
    banker: str
    guests: str


class OverrideView(Part):
    coup: int
    time: str
    kind: OverrideKind
    state: OverrideState
    """The last three are for one that had to wait for the supervisor. Only `made` and `approved` took effect."""
    by: str
    """The name that was given, else the croupier on duty. Empty if there was neither."""
    reason: str
    source: str
    supervisor: str
    """Who approved or dismissed it."""
    supervisor_reason: str = ""
    old_result: CoupStanding
    new_result: CoupStanding
    place: str | None
    """Of the card, if it is about one."""
    old_card: str | None
    """XX while the card is sealed."""
    new_card: str | None
    count: str | None
    """The count that a reopening took back."""
    old_stakes: str | None = None
    """What was covered, if that was changed before the result."""
    new_stakes: str | None = None
    moved: Moved
    text: str
    answers: list[Choice]
    """For the supervisor, while it is pending."""


def stored_override(found: Override, state: OverrideState, **more: object) -> dict[str, Any]:
    """`more` says who made it: `by`, `reason` and `source`; and for one that waited, its `number` and `supervisor`."""
    body: dict[str, Any] = {"kind": found.kind, "state": state, "old_result": found.old, "new_result": found.new}
    body["moved"] = dict(zip(Moved.model_fields, map(amount_text, found.moved[:3]), strict=True))
    if card := found.card:
        body["card"] = card._asdict() | {"old": str(card.old), "new": card.new and str(card.new)}
    if found.stakes:
        body["old_stakes"], body["new_stakes"] = map(amount_text, found.stakes)
    return body | {"count": amount_text(found.counted)} | more


def overrides_in(
    rows: Iterable[Row], language: Language = "en", may_see: Callable[[int], bool] = lambda card: False
) -> list[OverrideView]:
    """In the order in which they were asked for. `may_see` takes the id of a card that was sealed at the time."""
    latest: dict[object, tuple[Row, dict[str, Any]]] = {}
    for row in (row for row in rows if row.kind == "override"):
        body = row.data
        first, asked = latest.get(key := body.get("number") or row, (row, {}))
        latest[key] = first, asked | body
    return [_view(row, body, language, may_see) for row, body in latest.values() if "kind" in body]


def _view(row: Row, body: dict[str, Any], language: Language, may_see: Callable[[int], bool]) -> OverrideView:
    card = body.get("card")
    known = card and (card["public"] or may_see(card["id"]))
    it = OverrideView(
        **{key: body[key] for key in ("kind", "state", "by", "reason", "source", "old_result", "new_result", "count")},
        coup=row.coup,
        time=row.time,
        supervisor=body.get("supervisor", ""),
        supervisor_reason=body.get("supervisor_reason", ""),
        place=card and card["place"],
        old_card=card and (card["old"] if known else str(HIDDEN)),
        new_card=card and card["new"] and (card["new"] if known else str(HIDDEN)),
        old_stakes=body.get("old_stakes"),
        new_stakes=body.get("new_stakes"),
        moved=Moved(**body["moved"]),
        text="",
        answers=[],
    )
    words = {"approve": Text("Approve"), "dismiss": Text("Dismiss")} if it.state == "pending" else {}
    answers = [Choice(entry=f"{how}:{body['number']}", label=label.say(language)) for how, label in words.items()]
    return it.model_copy(update={"text": in_words(it).say(language), "answers": answers})


def in_words(it: OverrideView) -> Text:
    said = _KINDS[it.kind]
    if it.old_card:
        old = _card(it.old_card)
        card = Text("Card {place}", place=it.place) if it.place else Text("A card in no hand")
        if it.new_card:
            said += Text("{card}: was {old}, now {new}.", card=card, old=old, new=_card(it.new_card))
        else:
            said += Text("{card}: was {old}, taken back.", card=card, old=old)
    if it.old_stakes and it.new_stakes:
        was, now = amount(Decimal(it.old_stakes)), amount(Decimal(it.new_stakes))
        said += Text("Stakes: were {old}, now {new}.", old=was, new=now)
    if it.old_result != it.new_result:
        said += Text("Result: was {old}, now {new}.", old=_STANDINGS[it.old_result], new=_STANDINGS[it.new_result])
    elif it.old_result:
        said += Text("The result stays: {result}.", result=_STANDINGS[it.old_result])
    if it.count:
        said += Text("The count was {size}.", size=amount(Decimal(it.count)))
    moved = Posting(Decimal(it.moved.cognette), Decimal(it.moved.banker), Decimal(it.moved.guests))
    return _state(it) + said + effect_in_words(moved) + _who(it)


def _state(it: OverrideView) -> Text:
    name = verbatim(it.supervisor) if it.supervisor else Text("who approved|the supervisor")
    if it.supervisor_reason:
        name = Text({"en": "{name} ({reason})"}, name=name, reason=it.supervisor_reason)
    return {
        "made": SILENCE,
        "pending": Text("Not made, until the supervisor approves:"),
        "approved": Text("Approved by {name}:", name=name),
        "dismissed": Text("Not made, since {name} dismissed it:", name=name),
    }[it.state]


def _who(it: OverrideView) -> Text:
    if it.source in ("sabot", "overhead"):
        return Text({"en": "({who})"}, who=_SOURCES[it.source])
    parts = [verbatim(it.by) if it.by else Text("no name given"), _SOURCES.get(it.source), verbatim(it.reason)]
    return Text({"en": "({who})"}, who=listed(part for part in parts if part and part.en))


def _card(code: str) -> Text:
    if code == str(HIDDEN):
        return Text("a card|sealed")
    return Text({"en": "{rank}{suit}"}, rank=_RANKS.get(code[:-1], code[:-1]), suit=code[-1].translate(_SUITS))
