"""Table state as a pure fold over entries: each step gives the next state and the facts that record it."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import takewhile
from typing import NamedTuple

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.decisions import coup_meant
from croupier.game.play.entries import PEDAL, REOPEN, UNDO, Deal, Decision, Entry, Face, Say, Unseal
from croupier.game.play.fold import play
from croupier.game.play.state import HISTORY, Game, Verdict, verdict, with_rules
from croupier.game.rules.cards import HIDDEN, How
from croupier.game.rules.house import House
from croupier.game.text import Text
from croupier.record.journal import Journal
from croupier.record.recall import recalled
from croupier.record.rows import Fact
from croupier.record.stored import verdict_body

UNDO_DEPTH = 50


class Pending(NamedTuple):
    """An override that has not been made, since it waits for the supervisor."""

    number: int
    entry: str
    """It names its coup or its card, so that it means the same later."""
    coup: int
    at_stake: Decimal
    revision: int
    """The number of entries stored when it was asked for."""
    by: str = ""
    reason: str = ""
    source: str = ""


class Held(NamedTuple):
    """An entry that is stored and not yet taken, since a cordless sabot's cards must come first."""

    entry: str
    made: str
    """When, by the table's clock."""
    source: str
    by: str = ""
    reason: str = ""


class State(NamedTuple):
    game: Game = Game()
    entries: int = 0
    undo: tuple[tuple[Game, str], ...] = ()
    """Earlier games, each with the entry that followed it, as it may be shown."""
    pending: tuple[Pending, ...] = ()
    asked: int = 0
    """How many overrides have ever been put to the supervisor."""
    held: tuple[Held, ...] = ()
    not_taken: tuple[Text, ...] = ()
    """Why the game refused some that were held. Nobody heard that at the time, so it is shown until a coup ends."""


def without_card(entry: Entry) -> str:
    """The entry as anybody may see it."""
    return str(replace(entry, card=HIDDEN) if isinstance(entry, Deal | Face) and entry.card else entry)


def step(state: State, entry: Entry, how: How) -> State:
    game, undo = state.game, state.undo
    if count := taken_back(state, entry):
        # An id is never given twice, or a late word about one card could land on another.
        earlier = undo[-count][0]._replace(next_id=game.next_id)
        return state._replace(game=earlier, entries=state.entries + 1, undo=undo[:-count])
    after = play(game, entry, how)
    if after.shoe.number > game.shoe.number:
        undo = ()
    elif not isinstance(entry, Unseal) and (entry != PEDAL or after.coup != game.coup):
        undo = (*undo[1 - UNDO_DEPTH :], (game, without_card(entry)))
    return state._replace(game=after, entries=state.entries + 1, undo=undo)


def taken_back(state: State, entry: Entry) -> int:
    """How many entries it would undo: one for `undo`, and for `reopen` the count and every recount."""
    if entry != REOPEN:
        return int(entry == UNDO and bool(state.undo))
    counts = list(takewhile(lambda each: each[1].startswith("counted:"), reversed(state.undo)))
    return len(counts) if counts and counts[-1][0].halt != "closed" else 0


def undone_by(state: State, entry: Entry) -> Entry | None:
    """The latest entry that it would undo, with XX for its card."""
    return parse_entry(state.undo[-1][1]) if taken_back(state, entry) else None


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
    return state._replace(game=with_rules(game, house, open_play), undo=())


def consequences(before: State, after: State, entry: Entry) -> Iterator[Fact]:
    """What the journal keeps besides the entry itself."""
    old, new = before.game, after.game
    were, are = _closed(old), _closed(new)
    for number, closing in are.items():
        if closing is not were.get(number) and closing != were.get(number):
            dealt_in = old if number == old.number else new
            where = {"croupier": dealt_in.croupier, "table": dealt_in.table, "shoe": _shoe_of(number, old, new)}
            yield Fact("verdict", number, verdict_body(closing) | (where if number >= old.number else {}))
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


def _shoe_of(number: int, old: Game, new: Game) -> int | None:
    return (new if number >= new.shoe.first_coup else old).shoe.number or None


def _closed(game: Game) -> dict[int, Verdict]:
    closed = {past.number: past for past in game.history}
    return closed | {game.number: verdict(game)} if game.coup.ended else closed
