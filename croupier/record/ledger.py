"""A session's cognette, coup by coup, as a spreadsheet opens it in either language."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime, tzinfo
from decimal import Decimal
from itertools import takewhile

from croupier import locales
from croupier.game.rules.irregularities import ACTIONS
from croupier.game.text import SILENCE, Language, Text
from croupier.game.wording.accounts import money_in_words
from croupier.record.export import as_text, begins_session, coups
from croupier.record.journal import Journal
from croupier.record.recall import postings_of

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
    Text("postings"),
)


def ledger(journal: Journal, last: int, language: Language, zone: tzinfo | None = None) -> Iterator[str]:
    """Lines of CSV: the session that coup `last` belongs to, up to that coup. With no zone, it is the machine's."""
    signs = locales.signs(language)

    def line(*cells: object) -> str:
        out = io.StringIO()
        csv.writer(out, delimiter=signs.between_cells).writerow(cells)
        return out.getvalue()

    yield "\ufeff" + line(*(head.say(language) for head in _HEADS))
    for coup in takewhile(lambda coup: coup["coup"] <= last, coups(journal, _first_coup(journal, last))):
        postings, ruling = postings_of(coup), coup["rulings"][-1] if coup["rulings"] else {}
        corrected = len(postings) > 1 or any(posting.state != "moved" for posting in postings)
        if coup["cognette"] or corrected or ruling:
            won = coup["staked"] if coup["winner"] == "banker" else ""
            sums = [won, *(coup[key] or "" for key in ("cognette", "cognette_total", "bank"))]
            action = ACTIONS[ruling["action"]].say(language) if ruling else ""
            names = [as_text(ruling.get(key, "")) for key in ("by", "reason")]
            money = money_in_words(postings, Decimal(coup.get("due_back") or 0)) if corrected or ruling else SILENCE
            figures = (s.replace(".", signs.decimal) for s in sums)
            time = datetime.fromisoformat(coup["time"]).astimezone(zone).isoformat(timespec="milliseconds")
            yield line(coup["coup"], time, *figures, action, *names, money.say(language))


def _first_coup(journal: Journal, last: int) -> int:
    return next((row.coup for row in journal.verdicts(last, backwards=True) if begins_session(row.data)), 1)
