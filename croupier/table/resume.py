"""The table's state in the journal, and back.

Each entry is stored with the change that it made to the state, and now and then a checkpoint has the whole. So a
start plays nothing again: whatever the rules have since become, and however the table stopped, it is as it was left.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile
from typing import Any, NamedTuple

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.state import Game, Verdict
from croupier.game.rules.cards import How
from croupier.game.rules.house import House
from croupier.record.changes import applied, change
from croupier.record.journal import Journal, JournalError
from croupier.record.rows import UNREADABLE, Fact, Row
from croupier.record.stored import plain, revived
from croupier.table import fold
from croupier.table.fold import State
from croupier.table.loss import after_loss

RULES = 3
"""The version of the stored state. A field that is renamed or changes meaning needs the next, and a migration."""

Data = dict[str, Any]
"""A state as the journal has it."""


class Resumed(NamedTuple):
    state: State
    damage: str | None
    """What is wrong with the rows that were read."""
    needs_checkpoint: bool = False
    """The state is not what the stored changes alone would give: it was migrated, or rows are damaged or missing."""


def change_of(before: State, after: State) -> Data:
    """Undo's games are stored as a chain: each by its change from the one before, and last the game itself."""
    first = next((at for at, each in enumerate(before.undo) if after.undo and each is after.undo[0]), 0)
    kept = len(list(takewhile(lambda pair: pair[0] is pair[1], zip(before.undo[first:], after.undo, strict=False))))
    game, undo = before.game, list[object]([first, first + kept])
    for earlier, entry in after.undo[kept:]:
        undo.append([change(game, earlier), entry])
        game = earlier
    stored: Data = change(before._replace(game=game, undo=()), after._replace(undo=()))
    return stored | {"undo": undo}


def checkpoint_of(state: State) -> Fact:
    return Fact("checkpoint", state.game.number, {"state": change_of(State(), state), "rules": RULES})


def resume(journal: Journal) -> Resumed:
    """From the last sound checkpoint on. Raises JournalError if a later release has written to the journal."""
    checkpoint = journal.latest("checkpoint")
    first, head = checkpoint.seq if checkpoint else 1, journal.head()[0]
    damage, rows = journal.damage(first), list(journal.rows(first))
    bodies = [_body(row) for row in rows]
    sound = len(list(takewhile(journal.is_sound, rows))) if damage else len(rows)
    if any(body.get("rules", RULES) > RULES for body in bodies[:sound]):
        raise JournalError(f"{journal.path}: its state is newer than this version reads. Upgrade croupier")
    old = len(list(takewhile(lambda body: "change" not in body and body.get("rules") != RULES, bodies)))
    data, unreadable = _migrated(journal, rows[:old]) if old else ({}, None)
    for row, body in zip(rows[old:sound], bodies[old:sound], strict=True):
        if row.kind == "checkpoint":
            data = _changed({}, body["state"])
        elif "change" in body:
            data = _changed(data, body["change"])
    state = _revived(data)
    for row in rows[max(old, sound) :]:
        try:
            state = _played_again(state, row, journal)
        except UNREADABLE:
            unreadable = unreadable or row.seq
    damage = damage or (f"row {unreadable} cannot be replayed" if unreadable else None)
    lost = [body["lost_coup"] for body in bodies if isinstance(body.get("lost_coup"), int)]
    if lost or len(rows) <= head - first:
        last_coup = max(journal.last_coup, *lost, *(row.coup for row in rows if isinstance(row.coup, int)), 0)
        return Resumed(state._replace(game=after_loss(state.game, last_coup, head), undo=()), damage, True)
    return Resumed(state, damage, bool(old) or sound < len(rows))


def states(rows: list[Row], first: int) -> Iterator[tuple[list[Row], State]]:
    """The state at row `first` and each later one, with the rows that were stored while it stood.

    The rows are sound, and begin at a checkpoint or at the journal's first.
    """
    data: Data = {}
    together: list[Row] = []
    for row in rows:
        body = _body(row)
        if "change" in body and row.seq > first:
            yield together, _revived(data)
            together = []
        if row.kind == "checkpoint":
            data = _changed({}, body["state"])
        elif "change" in body:
            data = _changed(data, body["change"])
        together.append(row)
    yield together, _revived(data)


def _body(row: Row) -> Data:
    with suppress(*UNREADABLE):
        return dict(row.data) if row.kind != "verdict" else {}
    return {}


def _migrated(journal: Journal, rows: list[Row]) -> tuple[Data, int | None]:
    from croupier.record.migrations.entries_only import migrated  # It is large, and is needed once.

    return migrated(rows, journal.of_coup)


def _changed(data: Data, stored: Data) -> Data:
    first, last, *added = stored["undo"]
    game, undo = data.get("game", {}), data.get("undo", [])[first:last]
    for earlier, entry in added:
        undo.append([game := applied(game, earlier), entry])
    changed: Data = applied(data | {"game": game}, stored | {"undo": None})
    return changed | {"undo": undo}


def _revived(data: Data) -> State:
    """The games that undo keeps have most of their past coups in common, and each of those is read once."""
    pasts: dict[int, Verdict] = {}

    def game(stored: Data) -> Game:
        history = stored.get("history", [])
        pasts.update({id(past): revived(Verdict, past) for past in history if id(past) not in pasts})
        return revived(Game, stored | {"history": []})._replace(history=tuple(pasts[id(past)] for past in history))

    undo = tuple((game(earlier), entry) for earlier, entry in data.get("undo", []))
    return revived(State, data | {"game": {}, "undo": []})._replace(game=game(data.get("game", {})), undo=undo)


def _played_again(state: State, row: Row, journal: Journal) -> State:
    """From a damaged row on, a stored change could open cards or move money. The entries alone are then taken."""
    if row.kind == "opened":
        return fold.reopened(state, revived(House, row.data["house"]), row.data["open"])
    if journal.is_sound(row) and "held" in (stored := _body(row).get("change", {})):
        state = state._replace(held=revived(State, {"held": applied(plain(state.held), stored["held"])}).held)
    if row.kind != "entry":
        return state
    entry = parse_entry(row.data["entry"])
    how: How = row.data["how"] if row.data["how"] in ("read", "inferred") else "entered"
    return fold.step(fold.with_coup_recalled(state, entry, journal, row.seq), entry, how)
