"""What the table does about an override: it records each, and holds a large one back until the supervisor comes."""

from dataclasses import replace
from typing import Any

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.entries import Approval, Decision, Entry, Face
from croupier.game.play.overrides import Override
from croupier.game.play.state import Game
from croupier.game.text import Refused, Text
from croupier.table.fold import Pending, State

SUPERVISOR = "supervisor"
"""The source of an entry that was made with the supervisor's pass."""
MOST_PENDING = 100


def must_wait(found: Override, game: Game) -> bool:
    """With no bank the table knows no stake, so any limit holds back whatever gives or changes a result."""
    limit = game.house.override_limit
    if limit is None or game.house.order.bank:
        return limit is not None and found.at_stake > limit
    return found.old != found.new and (found.new != "misdeal" or found.kind == "undo")


def put_off(state: State, entry: Entry, found: Override, **who: Any) -> tuple[State, Pending]:
    """The state with the override waiting in it, and nothing else changed."""
    if isinstance(entry, Decision):
        entry = replace(entry, coup=found.coup)
    elif isinstance(entry, Face) and found.card:
        entry = replace(entry, ref=found.card.id)
    if any((each.entry, each.revision) == (str(entry), state.entries) for each in state.pending):
        raise Refused(Text("that is waiting for the supervisor already. Play on"))
    if len(state.pending) >= MOST_PENDING:
        raise Refused(Text("{most} overrides are waiting already. Call the supervisor", most=MOST_PENDING))
    pending = Pending(state.asked + 1, str(entry), found.coup, found.at_stake, state.entries, **who)
    return state._replace(pending=(*state.pending, pending), asked=pending.number), pending


def answered(state: State, word: Approval) -> tuple[State, Pending]:
    """The state without the override that the supervisor has spoken on, and that override."""
    if not (pending := next((each for each in state.pending if each.number == word.number), None)):
        raise Refused(Text("no such override is waiting for the supervisor"))
    # An undo, or a word on the count, would now be about something else.
    names_its_object = isinstance(parse_entry(pending.entry), Decision | Face)
    if word.how == "approve" and not names_its_object and pending.revision != state.entries:
        raise Refused(Text("play has moved on since. Dismiss it, and rule on coup {coup} instead", coup=pending.coup))
    return state._replace(pending=tuple(each for each in state.pending if each is not pending)), pending
