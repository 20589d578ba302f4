"""Table state as a pure fold over entries: each step gives the next state and the facts that record it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from croupier.game.cards import HIDDEN
from croupier.game.decisions import coup_meant
from croupier.game.entries import PEDAL, Deal, Decision, Entry, Face, How, Say, Unseal
from croupier.game.house import House
from croupier.game.notation import parse_entry
from croupier.game.play import play
from croupier.game.state import HISTORY, Game, Verdict, verdict, with_rules
from croupier.record.journal import Fact, Journal
from croupier.record.recall import recalled
from croupier.record.stored import verdict_body

UNDO_DEPTH = 50


class State(NamedTuple):
    game: Game = Game()
    entries: int = 0
    undo: tuple[tuple[Game, str], ...] = ()
    """Earlier games, each with the entry that followed it, as it may be shown."""


def without_card(entry: Entry) -> str:
    """The entry as anybody may see it."""
    return str(replace(entry, card=HIDDEN) if isinstance(entry, Deal | Face) and entry.card else entry)


def step(state: State, entry: Entry, how: How) -> State:
    game, undo = state.game, state.undo
    if entry == Say("undo") and undo:
        # An id is never given twice, or a late word about one card could land on another.
        return State(undo[-1][0]._replace(next_id=game.next_id), state.entries + 1, undo[:-1])
    after = play(game, entry, how)
    if after.shoe.number > game.shoe.number:
        undo = ()
    elif not isinstance(entry, Unseal) and entry != PEDAL:
        undo = (*undo[1 - UNDO_DEPTH :], (game, without_card(entry)))
    return State(after, state.entries + 1, undo)


def with_coup_recalled(state: State, entry: Entry, journal: Journal, before_row: int | None = None) -> State:
    """The state keeps only recent coups. An entry that names an older one needs it back from the journal."""
    game, number = state.game, entry.coup if isinstance(entry, Decision) else None
    if not number or number >= game.number or game.past(number) or not (past := recalled(journal, number, before_row)):
        return state
    history = sorted((*game.history, past), key=lambda each: each.number)
    return state._replace(game=game._replace(history=tuple(history)))


def coup_of(entry: Entry, before: State, after: State) -> int:
    """The coup whose record the entry belongs in, not always the one in hand. An undo goes with what it undid."""
    old, new, undone = before.game, after.game, entry == Say("undo")
    done = parse_entry(before.undo[-1][1]) if undone else entry
    if isinstance(done, Decision | Face):
        return coup_meant(new if undone else old, done)
    early = len(old.ahead) > len(new.ahead) if undone else len(new.ahead) > len(old.ahead)
    return new.number + (new.number == old.number and early)


def reopened(state: State, house: House, open_play: bool) -> State:
    game = state.game
    if (game.next_house or game.house, game.open) == (house, open_play):
        return state
    return State(with_rules(game, house, open_play), state.entries)


def consequences(before: State, after: State, entry: Entry) -> Iterator[Fact]:
    """What the journal keeps besides the entry itself."""
    old, new = before.game, after.game
    were, are = _closed(old), _closed(new)
    for number, closing in are.items():
        if closing is not were.get(number) and closing != were.get(number):
            yield Fact("verdict", number, verdict_body(closing))
    yield from (Fact("verdict", number, None) for number in were if number >= new.number and number not in are)
    if isinstance(entry, Unseal) or new.shoe.number > old.shoe.number:
        through = new.number - (not new.coup.ended)
        yield Fact("unsealed", new.number, {"through": through, "entry": str(entry), "next_card": new.next_id})
    # What was done to an earlier coup, and its undoing, belong to that coup's story.
    if (about := coup_of(entry, before, after)) < new.number:
        yield Fact("note", about, {"text": f"in coup {new.number}: {entry}", "entry": str(entry)})


def is_checkpoint(before: Game, after: Game) -> bool:
    """At each shoe, and every so often for a table where new shoes are never entered."""
    return after.shoe.number > before.shoe.number or after.number // HISTORY > before.number // HISTORY


def _closed(game: Game) -> dict[int, Verdict]:
    closed = {past.number: past for past in game.history}
    return closed | {game.number: verdict(game)} if game.coup.ended else closed
