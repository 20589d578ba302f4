"""Coup logs: a verdict from each line, a line from each verdict, and the JSON of a verdict."""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from typing import Any

from croupier.game.house import as_chemin_de_fer
from croupier.game.money.bets import Money
from croupier.game.notation.settings import with_setting
from croupier.game.notation.sheet import entries_by_line
from croupier.game.play import dealing
from croupier.game.play.entries import Deal, Entry, Say, Setting
from croupier.game.play.fold import play
from croupier.game.play.state import Game, Verdict, judgement, next_coup, verdict
from croupier.game.rules.cards import Card, Hand
from croupier.game.rules.coup import Coup
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Refused

_READ_AS_CHEMIN_DE_FER = (
    'punto banco has no bank and no calls, so from here the log is read as Chemin de Fer with choices = "draw"'
)


def check_log(
    lines: Iterable[str], house: House = STANDARD, warn: Callable[[str], object] = lambda line: None
) -> Iterator[tuple[int, Verdict]]:
    """Each coup's line number and verdict, as the lines come. A refusal names its line.

    A log with a bank or a call was not dealt as punto banco, whatever `house` says, unless it names that game itself.
    """
    game, opening, is_named = Game(house, live=False), list[list[Entry]](), house.order.bank
    for number, entries in entries_by_line(lines, warn):
        is_named = is_named or any(isinstance(entry, Setting) and entry.key == "game" for entry in entries)
        try:
            if not is_named and any(map(_is_chemin_de_fer, entries)):
                warn(f"line {number}: {_READ_AS_CHEMIN_DE_FER}")
                game, is_named = _in_chemin_de_fer(game, house, opening), True
            game, closing = play_line(game, entries)
        except Refused as refusal:
            raise Refused(f"line {number}: {refusal}") from None
        if closing:
            yield number, closing
        elif not is_named and game.number == 1:
            opening.append(entries)


def _is_chemin_de_fer(entry: Entry) -> bool:
    is_choice = entry in (Say("carte"), Say("non")) or (isinstance(entry, Setting) and entry.key == "choices")
    return is_choice or isinstance(entry, Money)


def _in_chemin_de_fer(game: Game, house: House, opening: list[list[Entry]]) -> Game:
    """The lines before the first coup are read again, since a new shoe among them has the other game's decks."""
    if game.number > 1:
        return game._replace(house=as_chemin_de_fer(game.house))
    game = Game(as_chemin_de_fer(house), live=False)
    for entries in opening:
        game, _ = play_line(game, entries)
    return game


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


def play_line(game: Game, entries: list[Entry]) -> tuple[Game, Verdict | None]:
    """The game after one line, and the verdict of the line's coup if it has one."""
    game, number = game._replace(next_id=1, amending=False), game.number
    for kind, run in groupby(_without_undone(entries), type):
        same: list[Any] = list(run)
        if kind is Deal and game.number == number and _takes_them_all(game, same):
            game = dealing.with_cards(game, dealing.passages(game, same, "entered"))
            continue
        for entry in same:
            game = _played(game, entry)
            if game.number > number and game.coup.cards:
                raise Refused(f"{entry} comes after the coup's end. Write one coup a line")
    if not game.coup.cards:
        return game, game.past(number) if game.number > number else None
    game = dealing.end(game)
    closing = verdict(game)
    return next_coup(game, closing), closing


def _takes_them_all(game: Game, cards: list[Deal]) -> bool:
    """Whether these cards simply go to the coup in hand. To deal them in one step saves a quarter of the time."""
    return not (game.coup.ended or game.coup.declared or game.shoe.opening or "burn" in [card.to for card in cards])


def _played(game: Game, entry: Entry) -> Game:
    if isinstance(entry, Setting):
        game = play(game, entry)
        return game._replace(house=with_setting(game.house, entry.key, entry.value))
    if isinstance(entry, Say) and entry.word == "next" and not game.order.calls:
        # In a log every card is public, so only the last press counts.
        return dealing.end(game) if game.coup.cards and judgement(game).turn.complete else game
    return play(game, entry)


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
        "cognette": amount_text(closing.cognette),
        "bank": None if money.bank.awaits else amount_text(money.bank.amount),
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
