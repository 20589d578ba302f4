"""What a touch on the console was meant to do: which coup it is for, and whether it costs enough to ask first."""

from dataclasses import replace
from typing import NamedTuple

from croupier.game.money.bank import Bank, covered, is_at_auction
from croupier.game.money.bets import Money
from croupier.game.play.entries import (
    CONTINUE,
    NO_BANK,
    STOOD,
    UNDO,
    Decision,
    Entry,
    Face,
    Missed,
    Place,
    Relief,
    Ruling,
    Say,
    Show,
)
from croupier.game.play.seance import is_of_the_seance
from croupier.game.play.shorthand import SAME, SUIVI
from croupier.game.play.state import Game, judgement, verdict, verdict_on
from croupier.game.rules.cards import Hand
from croupier.game.rules.referee import Step
from croupier.game.text import SILENCE, Text, amount
from croupier.table.money import is_over, standing_bank
from croupier.table.offers import tried
from croupier.table.seating import guest_in_words
from croupier.table.view import Coups

_PASS, _SHOE = Say("pass"), Say("shoe")
_OF_THE_BANK = (SUIVI, SAME, _PASS, Say("decline"), Say("garage"), Say("close"))


class Caution(NamedTuple):
    """A warning, and the words on the button that accepts it."""

    warning: Text
    accept: Text
    reason: Text | None = None
    """If the entry must be signed, the reason to propose."""


def for_its_coup(entry: Entry, seen: Coups) -> tuple[Entry, int | None]:
    """The entry, and the coup that it was meant for: None if it names its own card or coup, or is about none."""
    if isinstance(entry, Decision):
        return replace(entry, coup=entry.coup or seen.shown), None
    if (
        isinstance(entry, Face | Place | Relief)
        or is_of_the_seance(entry)
        or entry in (Say("paid"), Say("stop"), _SHOE)
    ):
        return entry, None
    if isinstance(entry, Missed) or entry in (Say("end"), UNDO, STOOD, CONTINUE):
        return entry, seen.shown
    return entry, seen.money if isinstance(entry, Money) or entry in _OF_THE_BANK else seen.cards


def caution(game: Game, entry: Entry, *, is_behind: bool = False) -> Caution | None:
    """What the entry would cost, if a stray touch could not bear it. It is given the masked game.

    The game `is_behind` while earlier presses are held for a cordless sabot.
    """
    if entry == Show(Hand.BANKER) and not (game.open or is_behind) and judgement(game).turn.step is Step.CALL:
        warning = Text("The Player has not called yet, and this turns up the Banker's cards.")
        return Caution(warning, Text("Banker has shown")) if game.coup.is_face_down(Hand.BANKER) else None
    if entry == _SHOE:
        out = SILENCE if game.cloth_is_clear else Text("The cards of coup {coup} are still out.", coup=game.number)
        warning = Text("A new shoe cannot be undone, and opens the old one's sealed cards to review.")
        return Caution(out + warning, Text("Begin a new shoe"))
    if isinstance(entry, Ruling) and entry.action == "void":
        number = entry.coup or game.number
        closing = verdict_on(game, number)
        reason = game.house.irregularity(closing.pending).what if closing and closing.pending else SILENCE
        warning = Text("Coup {coup} will have no result, and move no money.", coup=number)
        return Caution(warning, Text("Void it"), reason)
    if (isinstance(entry, Money) or entry in (*_OF_THE_BANK, NO_BANK)) and (after := tried(game, [entry])):
        return _about_money(game, after, entry)
    return None


def _about_money(game: Game, after: Game, entry: Entry) -> Caution | None:
    """Compares the bank before and after, so that any entry which ends it or sends its bets back is caught."""
    was, now = _open_bank(game), _open_bank(after)
    house, names, bets = game.house, dict(game.guests), covered(was, game.house)
    kind = entry.kind if isinstance(entry, Money) else None
    returned = Text("The bets, {size} in all, go back.", size=amount(bets)) if bets else SILENCE
    is_taken = kind in ("bank", "bid") and was.banker is not None and now.banker != was.banker
    if is_taken and was.amount is not None and not is_at_auction(was, house):
        holder, taker = guest_in_words(was.banker, names), guest_in_words(now.banker, names)
        held = Text("{holder} has the bank, at {size}. A new bank ends it.", holder=holder, size=amount(was.amount))
        return Caution(held + returned, Text("Give it to {taker}", taker=taker))
    if bets and (now.amount is None or (kind in ("bank", "bid") and not covered(now, house))):
        return Caution(Text("This ends the bank.") + returned, Text("Send the bets back"))
    is_in_play = bool(game.coup.cards) and not is_over(after, verdict(after)) and after.number == game.number
    if bets and is_in_play and (kind in ("banco", "avec") or entry in (SUIVI, SAME)):
        warning = Text("The cards of coup {coup} are out, and it has its bets.", coup=game.number)
        return Caution(warning, Text("Change its bets"))
    return None


def _open_bank(game: Game) -> Bank:
    """The bank, with its bets, that money entered now is for."""
    closing = verdict(game)
    return standing_bank(game, closing) if is_over(game, closing) else game.bank
