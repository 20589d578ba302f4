"""An entry on its way to the journal, and what is stored with it."""

from typing import Any, NamedTuple

from croupier.game.play import books
from croupier.game.play.entries import REOPEN, UNDO, Deal, Entry, Face, Signed
from croupier.game.play.seance import SESSION, is_count
from croupier.game.rules.cards import How
from croupier.record.stored import plain
from croupier.table.fold import Held, State, taken_back
from croupier.table.oversight import SUPERVISOR


class Submission(NamedTuple):
    """An entry, with what the journal keeps about where it came from."""

    entry: Entry
    source: str
    how: How = "entered"
    id: str | None = None
    confidence: float | None = None
    picture: bytes | None = None
    """Of the card that the entry is about, and as secret as it."""
    by: str = ""
    reason: str = ""
    """These two are for an override whose entry has no room for them."""
    held: Held | None = None
    """What it was stored as, if it had to wait."""


def signature(sent: Submission, croupier: str) -> dict[str, Any]:
    """Who made an override, and why. With no name given it is the croupier on duty, unless a camera made it."""
    signed = sent.entry if isinstance(sent.entry, Signed) else sent
    on_duty = croupier if sent.how == "entered" and sent.source != SUPERVISOR else ""
    return {"by": signed.by or on_duty, "reason": signed.reason, "source": sent.source}


def entry_body(sent: Submission, before: State, after: State, about: int) -> dict[str, Any]:
    entry, old, new = sent.entry, before.game, after.game
    body: dict[str, Any] = {"entry": str(entry), "how": sent.how}
    if sent.confidence is not None:
        body["confidence"] = round(sent.confidence, 4)
    if sent.held:
        body["made"] = sent.held.made
    if isinstance(entry, Deal):
        body["card_id"] = old.next_id
    elif isinstance(entry, Face):
        body["card_id"] = entry.ref if isinstance(entry.ref, int) else old.coup.find(entry.ref).id
    if about != new.number:
        body["about"] = about
    if "card_id" in body and old.open:
        body["open"] = True
    if new.croupier:
        body["croupier"] = new.croupier
    if entry == REOPEN:
        body["undone"] = taken_back(before, entry)
    if is_count(entry) or entry == SESSION:
        body |= {"table": new.table} if new.table else {}
        body |= {"guests": plain(new.guests)} if new.guests else {}
        body["debts"] = plain(books.debts(new))
        body["in_box"] = plain(books.still_in_the_box(new, old.session_since))
    elif entry != UNDO and (adjustment := books.adjustment(old, new, entry, about)):
        body["adjustment"] = plain(adjustment)
    return body
