"""Overrides: entries that change a result, money or a camera's word. Whoever can make one can steal, so none is quiet.

An override is known by what it does and not by what it is called: the coup is compared before and after the entry.
Whether an entry is one never depends on a face-down card, or the record of it would give that card away.
"""

from decimal import Decimal
from typing import Literal, NamedTuple

from croupier.game.money.bank import NOTHING, covered
from croupier.game.money.bets import Money
from croupier.game.money.postings import Posting, summed
from croupier.game.play.entries import (
    NO_CARD,
    Covered,
    Deal,
    Decision,
    Entry,
    Face,
    Missed,
    Place,
    Result,
    Ruling,
    Say,
    Squared,
)
from croupier.game.play.seance import SESSION, is_count
from croupier.game.play.state import Game, Verdict, verdict_on
from croupier.game.rules.cards import Card, How, Winner
from croupier.game.rules.coup import Dealt
from croupier.game.rules.house import House

OverrideKind = Literal["correction", "switch", "result", "void", "ruling", "waiver", "undo", "reopening"]
CoupStanding = Winner | Literal["void", "misdeal"] | None
"""How a coup stands. None while it has no result."""


class CardChange(NamedTuple):
    id: int
    place: str
    """Such as `P2`. Empty for a card in no hand."""
    old: Card
    new: Card | None
    """None if the card was taken back."""
    public: bool


class Override(NamedTuple):
    kind: OverrideKind
    coup: int
    old: CoupStanding = None
    new: CoupStanding = None
    moved: Posting = Posting()
    at_stake: Decimal = NOTHING
    """What a house's limit is held against. Where it settles or unsettles a result, that is the whole of the stakes."""
    card: CardChange | None = None
    counted: Decimal | None = None
    """The count that a reopening took back."""
    stakes: tuple[Decimal, Decimal] | None = None
    """What was covered and what is now, if that was changed before the result."""


def override(before: Game, after: Game, entry: Entry, how: How, about: int, undone: Entry | None) -> Override | None:
    """The override that this entry makes of coup `about`, if it is one. `undone` is what an undo took back."""
    if undone and (is_count(undone) or (undone == SESSION and after.halt != "closed")):
        counted = undone.amount if is_count(undone) else None
        return Override("reopening", max(1, after.number - (not after.coup.cards)), counted=counted)
    if not (undone or isinstance(entry, Face | Place | Missed | Decision | Money) or entry == NO_CARD):
        return None
    if isinstance(undone, Deal) and before.coup.cards:
        about = before.number  # If it was the coup's first card, an earlier coup is in hand again.
    if (was := verdict_on(before, about)) is None:
        return None
    now = verdict_on(after, about) or was._replace(winner=None, pending=None, postings=())
    found = Override("correction", about, _standing(was), _standing(now))
    if stakes := _stakes_changed(was, now, entry, before.house):
        return found._replace(at_stake=abs(stakes[1] - stakes[0]), stakes=stakes)
    if isinstance(entry, Money):
        return None
    card = _card_changed(before, after, entry, was)
    if not (kind := _kind(was, now, entry, undone, how, card)):
        return None
    cognette, banker, guests = (new - old for old, new in zip(_money(was), _money(now), strict=True))
    found = found._replace(kind=kind, moved=Posting(cognette, banker, guests), card=card and card[0])
    if now.pending and not (was.pending or undone):  # A misdeal is never held back. Its ruling is weighed instead.
        is_an_overdraw = isinstance(entry, Place) and before.find(entry.ref) in before.strays
        return None if is_an_overdraw else found
    is_open = kind in ("result", "void") or not (was.winner or was.final.voided or undone)
    is_open &= not (card and card[0].new is None)
    return found._replace(at_stake=max(abs(guests), was.settlement.staked if is_open else NOTHING))


def _kind(
    was: Verdict, now: Verdict, entry: Entry, undone: Entry | None, how: How, card: tuple[CardChange, Dealt] | None
) -> OverrideKind | None:
    differs = (_standing(was), _money(was)) != (_standing(now), _money(now))
    was_called = bool(was.winner or was.final.voided or was.postings)
    overrules = card is not None and _overrules_a_camera(*card)
    if undone:
        uncleared = undone == Say("end") and was_called
        return "undo" if overrules or uncleared or (differs and (was_called or now.winner)) else None
    match entry:
        case Face("saw"):
            return "switch" if card else None
        case Result():
            return "result" if now.final.declared and differs else None
        case Ruling():
            if now.final.voided and not was.final.voided:
                return "void"
            as_first_called = not was.postings or _money(now) == was.postings[0][:3]
            return "ruling" if differs and not (was.pending and as_first_called) else None
        case Squared():
            return "waiver" if differs else None
        case Covered():
            return "correction" if differs and (was.settlement.staked or was.bank.stated is not None) else None
    if overrules or (differs and (was_called or (was.pending and now.winner))):
        return "switch" if how == "read" and card else "correction"
    return None


def _stakes_changed(was: Verdict, now: Verdict, entry: Entry, house: House) -> tuple[Decimal, Decimal] | None:
    """The old and the new total, if entered stakes are changed with cards out. To catch up on a bet is no change."""
    if not (isinstance(entry, Money | Covered) and was.final.cards) or was.winner or was.final.voided:
        return None
    old, new = covered(was.bank, house), covered(now.bank, house)
    adds_a_bet = isinstance(entry, Money) and entry.kind in ("bet", "banco", "avec") and new > old
    return (old, new) if old and new != old and not adds_a_bet else None


def _overrules_a_camera(change: CardChange, dealt: Dealt) -> bool:
    """To name a card that was not read, or to add its suit, is only to answer a question."""
    if dealt.face != "read" or not dealt.public:
        return dealt.face == "read"
    new = change.new
    return dealt.card.value is not None and (new is None or new.value is None or not dealt.card.could_be(new))


def _card_changed(before: Game, after: Game, entry: Entry, was: Verdict) -> tuple[CardChange, Dealt] | None:
    """The card that the entry corrects, finds switched or takes back, and that card as it stood."""
    old, new = _cards(before, was.number), _cards(after, was.number)
    if isinstance(entry, Face):
        dealt = old.get(entry.ref if isinstance(entry.ref, int) else before.coup.find(entry.ref).id)
        is_switch = dealt and dealt.id in new and new[dealt.id].seen not in (None, dealt.seen)
        if not dealt or (entry.kind == "saw" and not is_switch):
            return None
        return CardChange(dealt.id, _place(dealt, was), dealt.card, entry.card, dealt.public or bool(is_switch)), dealt
    kept = new | _cards(after, after.number)
    gone = next((dealt for id, dealt in old.items() if id not in kept), None) if entry == Say("undo") else None
    return gone and (CardChange(gone.id, _place(gone, was), gone.card, None, gone.public), gone)


def _cards(game: Game, number: int) -> dict[int, Dealt]:
    coup = game.coup if number == game.number else past.final if (past := game.past(number)) else None
    return {dealt.id: dealt for dealt in (coup.cards + coup.burnt if coup else ()) + game.strays}


def _place(dealt: Dealt, was: Verdict) -> str:
    ids = [each.id for each in was.final.held(dealt.hand)]
    return f"{dealt.hand.letter}{ids.index(dealt.id) + 1}" if dealt.hand and dealt.id in ids else ""


def _standing(closing: Verdict) -> CoupStanding:
    return closing.winner or ("misdeal" if closing.pending else "void" if closing.final.voided else None)


def _money(closing: Verdict) -> tuple[Decimal, Decimal, Decimal]:
    return summed(closing.postings, "moved", "owed", "settled")[:3]
