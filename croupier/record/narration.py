"""An entry in plain words, for whoever reviews a coup. Its card is shown beside these words, never in them."""

from croupier.game.money.bets import STANDING, Money
from croupier.game.play.entries import (
    Covered,
    Deal,
    Entry,
    Face,
    Flag,
    Guest,
    Missed,
    Place,
    Relief,
    Result,
    Ruling,
    Say,
    Show,
    Squared,
    Staff,
    Sum,
    TableNumber,
    Unseal,
)
from croupier.game.rules.cards import Hand
from croupier.game.rules.irregularities import ACTIONS, IRREGULARITIES
from croupier.game.text import SILENCE, Text, amount, verbatim
from croupier.game.wording.accounts import squarings
from croupier.game.wording.words import result

_SAID = {
    "carte": Text("The Player says carte"),
    "non": Text("The Player says non"),
    "show": Text("Both hands are shown"),
    "end": Text("The cards are cleared"),
    "undo": Text("The last entry is undone"),
    "close": Text("No more bets"),
    "shoe": Text("New shoe"),
    "stop": Text("Stop card"),
    "pass": Text("The Banker passes"),
    "decline": Text("The bank is declined"),
    "garage": Text("The uncovered part is set aside"),
    "paid": Text("The cognette is paid"),
    "suivi": Text("Banco suivi"),
    "same": Text("Same bets"),
    "session": Text("New session"),
    "next": Text("The pedal is pressed"),
    "doubt": Text("One more card may have left"),
    "stood": Text("The hand stood, with a card due"),
    "continue": Text("Play goes on"),
    "bet:stands": Text("The late bets stand"),
    "bet:returned": Text("The late bets go back"),
    "bank:stands": Text("The bank stands"),
    "bank:none": Text("The bank has ended"),
    "nocard": Text("No other card"),
    "plain": Text("A plain card leaves the sabot"),
    "pause": Text("Play is interrupted"),
    "resume": Text("Play resumes"),
    "reopen": Text("The closing is taken back"),
    "calculated": Text("The calculated cognette is written down"),
}
_SUMS = {"tip": Text("Tip"), "tips": Text("Tips in all"), "counted": Text("The cognette is counted:")}
_MONEY = {
    "bank": Text("Bank"),
    "bid": Text("Bid"),
    "bet": Text("Bet"),
    "banco": Text("Banco"),
    "avec": Text("Banco with the table"),
    "take": Text("La suite is taken"),
    "leave": Text("A guest leaves"),
}
_WENT: dict[str | None, Text] = {
    Hand.PLAYER: Text("A card goes to the Player"),
    Hand.BANKER: Text("A card goes to the Banker"),
    "burn": Text("A card is burnt"),
    "new": Text("A card begins the next coup"),
}
_SHOWS = {
    Hand.PLAYER: Text("The Player shows"),
    Hand.BANKER: Text("The Banker shows"),
}


def narrate(entry: Entry, *, has_bank: bool = True) -> Text:
    match entry:
        case Deal(to=to) | Place(to=to):
            return _WENT.get(to, Text("A card leaves the sabot"))
        case Say(word):
            return _SAID[word]
        case Show(hand):
            return _SHOWS[hand]
        case Face(card=None):
            return Text("A card is taken back")
        case Face("fix"):
            return Text("A card is corrected")
        case Face():
            return Text("A card is seen face up")
        case Missed():
            return Text("A card went unseen")
        case Flag(code):
            return IRREGULARITIES[code].what
        case Result(winner):
            return Text("Result given by hand:") + result(winner)
        case Ruling(action, _, by, reason):
            return Text("Ruling:") + ACTIONS[action] + _signature(by, reason)
        case Covered(size):
            return Text("Covered") + amount(size)
        case Squared(how, _, by, reason):
            return next(label for each, label in squarings(1) if each.how == how) + _signature(by, reason)
        case Unseal(by, reason):
            return Text("Sealed cards are opened") + _signature(by, reason)
        case Relief(by, reason):
            return Text("Relief") + _signature(by, reason)
        case Money("move", seat, _, to):
            return Text("The guest in seat {seat} moves to seat {to}", seat=seat, to=to)
        case Sum("counted", 0) if not has_bank:  # That is how a table with no cognette closes.
            return Text("The séance is closed")
        case Sum(sort, size):
            return _SUMS[sort] + amount(size)
        case Staff(role, by):
            return (Text("Struck off the staff") if role == "none" else Text("Staff")) + _signature(by, "")
        case Guest(seat, name) if name.strip():
            return Text("Seat {seat} is {name}", seat=seat, name=name)
        case Guest(seat):
            return Text("Seat {seat} has no name", seat=seat)
        case TableNumber(number):
            return Text("Table {number}", number=number)
        case Money(kind, seat, size):
            return _MONEY[kind] + (SILENCE if size is None else amount(size)) + _seat(seat)
    return verbatim(str(entry))


def _signature(by: str, reason: str) -> Text:
    words = " — ".join(filter(None, (by, reason)))
    return verbatim(f"({words})") if words else SILENCE


def _seat(seat: int | None) -> Text:
    if seat == STANDING:
        return Text("(standing)")
    return Text("(seat {seat})", seat=seat) if seat else SILENCE
