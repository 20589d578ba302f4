"""What a supervisor has decided, nobody else may take back or replace."""

from croupier.game.notation.parsing import parse_entry
from croupier.game.play.decisions import coup_meant
from croupier.game.play.entries import Decision, Entry, Result, Ruling, Say
from croupier.game.play.state import verdict
from croupier.game.text import Refused, Text
from croupier.record.recall import recalled
from croupier.table.oversight import SUPERVISOR
from croupier.table.table import Table


def refuse_overruling(table: Table, entry: Entry, source: str) -> None:
    if source == SUPERVISOR:
        return
    if entry == Say("undo") and _last_is_his(table):
        raise Refused(Text("the last entry is the supervisor's ruling. Only he can change it, in review"))
    if isinstance(entry, Ruling | Result) and _is_settled_by_him(table, number := coup_meant(table.game, entry)):
        raise Refused(Text("the supervisor has ruled on coup {coup}. Only he can change that, in review", coup=number))


def _last_is_his(table: Table) -> bool:
    last = table.view().undo
    return bool(last and isinstance(parse_entry(last), Decision) and table.journal.source_of(last) == SUPERVISOR)


def _is_settled_by_him(table: Table, number: int) -> bool:
    """A coup that his ruling left open, or that has been misdealt again, is still the croupier's to finish."""
    game, journal = table.game, table.journal
    closing = verdict(game) if number == game.number else game.past(number) or recalled(journal, number)
    if not closing or not closing.rulings or closing.pending or closing.lacks_result:
        return False
    # A late ruling is stored under the coup that was then in hand, and leaves a note in this one.
    for row in reversed(journal.of_coup(number)):
        text = row.data.get("entry", "") if row.kind in ("entry", "note") else ""
        if text.startswith("rule:") and _is_same(parse_entry(text), closing.rulings[-1]):
            return (row.source if row.kind == "entry" else journal.source_of(text)) == SUPERVISOR
    return False


def _is_same(entry: Entry, ruling: Ruling) -> bool:
    return isinstance(entry, Ruling) and (entry.action, entry.by) == (ruling.action, ruling.by)
