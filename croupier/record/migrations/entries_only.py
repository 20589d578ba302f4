"""The table's state from a journal of rules 1 or 2, which stored entries and only now and then a state.

The entries are replayed by the frozen rules that first took them, so the table comes back as its croupier last saw it.
The result is plain data, in the shape that rules 3 store. The table stores it at once, so this runs only once.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from decimal import Decimal
from functools import reduce
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from croupier.record.migrations.guesses import coup_without_guesses, game_with_window
from croupier.record.migrations.rules_2 import dealing, first_release
from croupier.record.migrations.rules_2.cards import CARDS, HIDDEN, HOUSE, STANDARD, Card, Hand, with_setting
from croupier.record.migrations.rules_2.coup import Coup, Dealt
from croupier.record.migrations.rules_2.entries import (
    PEDAL,
    Covered,
    Deal,
    Decision,
    Entry,
    Face,
    How,
    Money,
    Ruling,
    Say,
    Unseal,
    parse_entry,
    parse_line,
)
from croupier.record.migrations.rules_2.money import NOTHING, Bank, Posting, brought_to, gains
from croupier.record.migrations.rules_2.play import play
from croupier.record.migrations.rules_2.state import HISTORY, Game, Verdict, verdict, with_rules
from croupier.record.rows import UNREADABLE, Row

_UNDO_DEPTH = 50
_OF_THE_BANK = (Say("pass"), Say("decline"), Say("garage"))
_LATE = (Say("late"), Say("late:owed"))


class _State(NamedTuple):
    game: Game = Game()
    entries: int = 0
    undo: tuple[tuple[Game, str], ...] = ()


def migrated(rows: Iterable[Row], of_coup: Callable[[int], list[Row]]) -> tuple[dict[str, Any], int | None]:
    """The state after the rows, which begin at a sound checkpoint or at the first; and a row that could not be read."""
    state, is_first_release, unreadable = _State(), True, None
    for at, row in enumerate(rows):
        try:
            if row.kind == "checkpoint" and not at:
                data = json.loads(row.body, object_hook=lambda it: CARDS[it["$card"]] if "$card" in it else it)
                state, is_first_release = TypeAdapter(_State).validate_python(data["state"]), "rules" not in data
            elif row.kind == "opened":
                state = _upgraded(state) if is_first_release and "rules" in row.data else state
                state, is_first_release = _reopened(state, row.data), "rules" not in row.data
            elif row.kind == "entry":
                entry = parse_entry(row.data["entry"])
                how: How = row.data["how"] if row.data["how"] in ("read", "inferred") else "entered"
                state = state if is_first_release else _with_coup_recalled(state, entry, of_coup, row.seq)
                state = _step(state, entry, how, first_release.play if is_first_release else play)
        except UNREADABLE:
            unreadable = unreadable or row.seq
    return _plain(_upgraded(state) if is_first_release else state, {}), unreadable


def _step(state: _State, entry: Entry, how: How, play: Callable[[Game, Entry, How], Game]) -> _State:
    game, undo = state.game, state.undo
    if entry == Say("undo") and undo:
        return _State(undo[-1][0]._replace(next_id=game.next_id), state.entries + 1, undo[:-1])
    after = play(game, entry, how)
    if after.shoe.number > game.shoe.number or after.number // HISTORY > game.number // HISTORY:
        undo = ()
    elif not isinstance(entry, Unseal) and entry != PEDAL:
        shown = replace(entry, card=HIDDEN) if isinstance(entry, Deal | Face) and entry.card else entry
        undo = (*undo[1 - _UNDO_DEPTH :], (game, str(shown)))
    return _State(after, state.entries + 1, undo)


def _reopened(state: _State, opened: dict[str, Any]) -> _State:
    game, house = state.game, HOUSE.validate_python(opened["house"])
    if (game.next_house or game.house, game.open) == (house, opened["open"]):
        return state
    return _State(with_rules(game, house, opened["open"]), state.entries)


def _upgraded(state: _State) -> _State:
    if not state.entries:
        return state
    undo = tuple((first_release.upgraded(game), entry) for game, entry in state.undo)
    return _State(first_release.upgraded(state.game), state.entries, undo)


def _with_coup_recalled(state: _State, entry: Entry, of_coup: Callable[[int], list[Row]], seq: int) -> _State:
    """An entry that named a coup which the state had forgotten brought it back from its verdict."""
    game, number = state.game, entry.coup if isinstance(entry, Decision) else None
    if not number or number >= game.number or game.past(number):
        return state
    bodies = [row.data for row in of_coup(number) if row.kind == "verdict" and row.seq < seq]
    if not bodies or not bodies[-1]:
        return state
    history = sorted((*game.history, _recalled(number, bodies[-1])), key=lambda each: each.number)
    return state._replace(game=game._replace(history=tuple(history)))


def _recalled(number: int, body: dict[str, Any]) -> Verdict:
    house = reduce(lambda house, setting: with_setting(house, *setting), body["settings"].items(), STANDARD)
    entries, staked = parse_line(body["line"]), Decimal(body["staked"])
    if "postings" in body:
        postings = TypeAdapter(tuple[Posting, ...]).validate_python(body["postings"])
        bank = TypeAdapter(Bank).validate_python(body["bank_before"])
    else:
        postings = brought_to((), gains(staked, None if body["unsettled"] else body["winner"], house), "moved")
        gained = sum((posting.banker for posting in postings), NOTHING)
        banco = bool(staked) and any(isinstance(entry, Money) and entry.kind == "banco" for entry in entries)
        bank = Bank(
            Decimal(body["bank"]) - gained if body["bank"] else staked or None, bancos=(0,) * banco, stated=staked
        )
    late = next((at for at, entry in enumerate(entries) if entry in _LATE), len(entries))
    own = [entry for entry in entries[:late] if not _depends_on_other_lines(entry)]
    own += (
        [Say("late:owed"), Ruling(**body["rulings"][-1] | {"coup": None})] if body.get("unsettled") else entries[late:]
    )
    game = reduce(play, own, Game(house, live=False, number=number, bank=bank))
    again = game.past(number) or verdict(dealing.end(game))
    cards, played = tuple(map(_dealt, body["cards"])), len(again.final.cards)
    return again._replace(
        final=again.final._replace(cards=cards[:played], burnt=cards[played:]),
        rulings=tuple(Ruling(**ruling) for ruling in body["rulings"]),
        sealed=tuple(map(_dealt, body["sealed"])),
        postings=postings,
        due_back=Decimal(body.get("due_back") or NOTHING),
        line=body["line"],
    )


def _depends_on_other_lines(entry: Entry) -> bool:
    return (
        isinstance(entry, Money | Covered) or entry in _OF_THE_BANK or (isinstance(entry, Ruling) and bool(entry.coup))
    )


def _dealt(stored: dict[str, Any]) -> Dealt:
    card, hand = CARDS[stored["card"]], stored["hand"] and Hand(stored["hand"])
    return Dealt(
        stored["id"], card, hand, card is not HIDDEN, stored.get("face", "read"), stored.get("placed", "inferred")
    )


def _plain(value: Any, made: dict[int, Any]) -> Any:
    """What the games on the undo stack share stays shared, through `made`."""
    if isinstance(value, Card):
        return {"$card": str(value)}
    if isinstance(value, Decimal):
        return str(value)
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name), made) for field in fields(value)}
    if not isinstance(value, tuple):
        return value
    if id(value) not in made:
        items = [_plain(item, made) for item in value]
        data: Any = dict(zip(names, items, strict=True)) if (names := getattr(value, "_fields", ())) else items
        if isinstance(value, Game):
            data = game_with_window(data, value.coup._asdict())
        made[id(value)] = coup_without_guesses(data) if isinstance(value, Coup) else data
    return made[id(value)]
