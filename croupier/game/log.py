"""Coup logs: a verdict from each line, a line from each verdict, and the JSON of a verdict."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from croupier.game import dealing
from croupier.game.cards import Card, Hand
from croupier.game.coup import Coup, Dealt
from croupier.game.entries import Deal, Entry, Face, Flag, Missed, Result, Say
from croupier.game.house import STANDARD, House
from croupier.game.play import play
from croupier.game.sheet import entries_by_line
from croupier.game.state import Game, Verdict, next_coup, verdict
from croupier.game.text import Refused

_OF_THE_SHOE = ("foreign_card", "dealt_after_stop_card", "shoe_exhausted")


def check_log(
    lines: Iterable[str], house: House = STANDARD, warn: Callable[[str], object] = lambda line: None
) -> Iterator[tuple[int, Verdict]]:
    """Each coup's line number and verdict, as the lines come. A refusal names its line."""
    game = Game(house, live=False)
    for number, entries in entries_by_line(lines, warn):
        try:
            game, closing = _play_line(game._replace(next_id=1), _without_undone(entries))
        except Refused as refusal:
            raise Refused(f"line {number}: {refusal}") from None
        if closing:
            yield number, closing


def check_coup(line: str, house: House = STANDARD) -> Verdict:
    for _, closing in check_log([line], house):
        return closing
    raise Refused("the line holds no card")


def _without_undone(entries: list[Entry]) -> list[Entry]:
    kept: list[Entry] = []
    for entry in entries:
        if kept and isinstance(entry, Say) and entry.word == "undo":
            kept.pop()
        else:
            kept.append(entry)
    return kept


def _play_line(game: Game, entries: list[Entry]) -> tuple[Game, Verdict | None]:
    closing = None
    for entry in entries:
        before, game = game, play(game, entry)
        if game.number > before.number:
            closing = verdict(before)
        if closing and game.coup.cards:
            raise Refused(f"{entry} comes after the coup's end. Write one coup a line")
    if not game.coup.cards:
        return game, closing
    game = dealing.end(game)
    closing = verdict(game)
    return next_coup(game, closing), closing


def log_line(closing: Verdict) -> str:
    """The line that `check_log` reads back to the same verdict. A card that was never shown is written XX."""
    played, final = closing.played, closing.final
    numbers = {dealt.id: number for number, dealt in enumerate(played.cards, 1)}
    marks: list[tuple[float, object]] = [(at - 0.5, text) for at, text in closing.trail]
    marks += [(at, _deal(dealt)) for at, dealt in enumerate(played.cards)]
    marks += [(fault.at + 0.1, Flag(fault.code, numbers.get(fault.card or 0))) for fault in played.flags]
    marks += [(3.5, played.call)] if played.call else []
    if closing.rulings and closing.fault in _OF_THE_SHOE and not played.flags:
        # A new shoe may have been entered after the ruling, so the count alone need not show the fault again.
        marks.append((0.1, Flag(closing.fault)))
    words = [word for _, word in sorted(marks, key=lambda mark: mark[0])]
    words += [Face("saw", numbers[dealt.id], dealt.seen) for dealt in played.cards if dealt.seen]
    words += [Deal(dealt.card, "burn") for dealt in final.burnt if dealt.id not in numbers]
    rulings = closing.rulings[: len(closing.rulings) - closing.unsettled]
    if played.miscounted or (rulings and not closing.fault):
        words.append(Missed())
    if rulings:
        words += [Say("end")] if played.ended else []
        words.append(replace(rulings[0], coup=None))
        faces = {dealt.id: dealt.card for dealt in final.cards + final.burnt}
        words += [Face("fix", numbers[d.id], faces[d.id]) for d in played.cards if faces.get(d.id, d.card) != d.card]
        words += [_deal(dealt) for dealt in final.cards if dealt.id not in numbers]
        words += _outcome(closing)
    elif final.declared:
        words.append(Result(final.declared))
    return " ".join(map(str, words))


def _outcome(closing: Verdict) -> list[Entry]:
    """Play after a ruling may have had corrections and rulings of its own, so how it came out is written down."""
    if closing.final.voided:
        return [replace(closing.rulings[-1], action="void", coup=None)] if len(closing.rulings) > 1 else []
    return [Result(closing.winner) if closing.winner and not closing.unsettled else Missed()]


def _deal(dealt: Dealt) -> Deal:
    return Deal(dealt.card, dealt.hand or "?")


def as_json(closing: Verdict) -> dict[str, Any]:
    """What `croupier check --json` prints."""
    played, again, money = closing.played, closing.restored, closing.settlement
    return {
        "coup": closing.number,
        "player": _codes(played.faces(Hand.PLAYER)),
        "banker": _codes(played.faces(Hand.BANKER)),
        "verdict": closing.status,
        "fault": closing.fault,
        "winner": closing.winner,
        "cognette": amount_text(money.cognette),
        "bank": amount_text(money.bank.amount),
        "restored": again
        and {
            "player": _codes(again.player),
            "banker": _codes(again.banker),
            "winner": again.winner,
            "left_over": _codes(again.left_over),
        },
        "unplaced": _codes(played.faces(None)),
        "inferred": inferred(played),
        "ruling": closing.rulings[-1].action if closing.rulings else None,
    }


def inferred(coup: Coup) -> list[str]:
    """The cards after the first four whose hand nobody saw."""
    return [str(dealt.card) for dealt in coup.cards[4:] if dealt.hand and dealt.placed == "inferred"]


def amount_text(amount: Decimal | None) -> str | None:
    return None if amount is None else f"{amount:.2f}"


def _codes(cards: Iterable[Card]) -> list[str]:
    return [card.rank + card.suit for card in cards]
