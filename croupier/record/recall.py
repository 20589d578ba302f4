"""A coup back from its row in the journal: to rule on it long after, or to export it with its bank stated."""

from decimal import Decimal
from functools import reduce
from typing import Any

from pydantic import TypeAdapter

from croupier.game.log import play_line
from croupier.game.money.bank import NOTHING, Bank
from croupier.game.money.bets import MAX_AMOUNT, Money
from croupier.game.money.postings import Posting, brought_to, gains
from croupier.game.notation.parsing import parse_line
from croupier.game.notation.settings import with_setting
from croupier.game.play.entries import Covered, Entry, Ruling, Say
from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import CARDS, HIDDEN, Hand
from croupier.game.rules.coup import Dealt
from croupier.game.rules.house import STANDARD, House
from croupier.record.journal import Journal

Body = dict[str, Any]

_BANK, _POSTINGS = TypeAdapter(Bank), TypeAdapter(tuple[Posting, ...])
_OF_THE_BANK = (Say("pass"), Say("decline"), Say("garage"), Say("bank:none"))
_LATE = (Say("late"), Say("late:owed"))


def house_of(body: Body) -> House:
    return reduce(lambda house, setting: with_setting(house, *setting), body["settings"].items(), STANDARD)


def has_bank(body: Body) -> bool:
    """Whether the coup's game has a bank, and so a cognette. It is much quicker than asking `house_of`."""
    return House(game=body["settings"].get("game", STANDARD.game)).order.bank


def postings_of(body: Body) -> tuple[Posting, ...]:
    """The first release kept none, and moved no money for a ruling that it marked as unsettled."""
    if "postings" in body:
        return _POSTINGS.validate_python(body["postings"])
    winner = None if body["unsettled"] else body["winner"]
    return brought_to((), gains(Decimal(body["staked"]), winner, house_of(body)), "moved")


def is_void(body: Body) -> bool:
    """Burning the cards of a deal that was never finished cancels its coup too."""
    burnt_whole = body["ruling"] == "burn" and body["fault"] in ("short_deal", "early_card")
    return bool(body["ruling"] == "void" or burnt_whole)


def bank_before(body: Body) -> Bank:
    """The first release kept only the bank after, and the stakes."""
    if "bank_before" in body:
        return _BANK.validate_python(body["bank_before"])
    staked, gained = Decimal(body["staked"]), sum((posting.banker for posting in postings_of(body)), NOTHING)
    amount = Decimal(body["bank"]) - gained if body["bank"] else staked or None
    banco = any(isinstance(entry, Money) and entry.kind == "banco" for entry in parse_line(body["line"]))
    return Bank(amount, bancos=(0,) * (banco and bool(staked)), stated=staked)


def play_of(body: Body) -> list[Entry]:
    """Its line, without the entries that depend on other lines: those about the bank, and rulings on other coups."""
    entries = parse_line(body["line"])
    late = next((at for at, entry in enumerate(entries) if entry in _LATE), len(entries))
    own = [
        entry
        for entry in entries[:late]
        if not (
            isinstance(entry, Money | Covered) or entry in _OF_THE_BANK or (isinstance(entry, Ruling) and entry.coup)
        )
    ]
    if body.get("unsettled"):
        return [*own, Say("late:owed"), Ruling(**body["rulings"][-1] | {"coup": None})]
    return own + entries[late:]


def restated(body: Body) -> list[Entry]:
    """Its line, beginning with the bank and the stakes as they stood."""
    bank, play = bank_before(body), play_of(body)
    stated: list[Entry] = [Say("bank:none")]
    # A bank that has outgrown the largest amount takes no bets, and no log may state it.
    if bank.amount is not None and bank.amount <= MAX_AMOUNT:
        stated += [Money("bank", None, bank.amount), *[Say("bank:?")] * bool(bank.awaits)]
        stated += [Money("banco", 0)] * bool(bank.bancos)
        if (staked := Decimal(body["staked"])) and not any(isinstance(entry, Covered) for entry in play):
            stated.append(Covered(staked))
    return stated + play


def recalled(journal: Journal, number: int, before_row: int | None = None) -> Verdict | None:
    """The coup's verdict as it stood before that row. It is judged again from its line, and keeps its cards' ids."""
    rows = [row for row in journal.of_coup(number) if row.kind == "verdict" and row.seq < (before_row or row.seq + 1)]
    if not rows or (body := rows[-1].data) is None:
        return None
    _, again = play_line(Game(house_of(body), live=False, number=number, bank=bank_before(body)), play_of(body))
    if again is None:
        return None
    cards = tuple(map(_dealt, body["cards"]))
    played = again.final.cards
    return again._replace(
        winner=body["winner"],
        final=again.final._replace(cards=cards[: len(played)], burnt=cards[len(played) :]),
        rulings=tuple(Ruling(**ruling) for ruling in body["rulings"]),
        sealed=tuple(map(_dealt, body["sealed"])),
        postings=postings_of(body),
        due_back=Decimal(body.get("due_back") or NOTHING),
        line=body["line"],
    )


def _dealt(stored: Body) -> Dealt:
    card = CARDS[stored["card"]]
    return Dealt(
        stored["id"],
        card,
        stored["hand"] and Hand(stored["hand"]),
        card is not HIDDEN,
        stored.get("face", "read"),
        stored.get("placed", "inferred"),
    )
