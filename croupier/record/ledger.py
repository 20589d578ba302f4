"""A session's cognette, coup by coup, as a spreadsheet opens it in either language."""

import csv
import io
from collections.abc import Iterator
from decimal import Decimal
from itertools import takewhile

from croupier import locales
from croupier.game.irregularities import ACTIONS
from croupier.game.text import Language, Text
from croupier.record.export import as_text
from croupier.record.journal import Journal

_HEADS = (
    Text("coup"),
    Text("time"),
    Text("won"),
    Text("cognette"),
    Text("session total"),
    Text("bank"),
    Text("ruling"),
    Text("ruled by"),
    Text("reason"),
)


def ledger(journal: Journal, last: int, language: Language) -> Iterator[str]:
    """Lines of CSV: the session that coup `last` belongs to, up to that coup."""
    signs = locales.signs(language)

    def line(*cells: object) -> str:
        out = io.StringIO()
        csv.writer(out, delimiter=signs.between_cells).writerow(cells)
        return out.getvalue()

    yield "\ufeff" + line(*(head.say(language) for head in _HEADS))
    for row in takewhile(lambda row: row.coup <= last, journal.verdicts(_first_coup(journal, last))):
        coup = row.data
        if coup["cognette"]:
            sums = [coup[key] or "" for key in ("staked", "cognette", "cognette_total", "bank")]
            ruling = coup["rulings"][-1] if coup["rulings"] else {}
            action = ACTIONS[ruling["action"]].say(language) if ruling else ""
            names = [as_text(ruling.get(key, "")) for key in ("by", "reason")]
            yield line(row.coup, row.time, *(s.replace(".", signs.decimal) for s in sums), action, *names)


def _first_coup(journal: Journal, last: int) -> int:
    """The session began where its total did, which holds even if a `session` entry was undone."""
    for row in journal.verdicts(last, backwards=True):
        coup = row.data
        if Decimal(coup["cognette_total"]) == Decimal(coup["cognette"] or 0):
            return row.coup
    return 1
