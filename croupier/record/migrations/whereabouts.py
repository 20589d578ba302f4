"""The croupier, table and shoe of a coup whose verdict was stored in format 1, which had no such keys."""

from typing import Any

from croupier.record.journal import Journal


class Whereabouts:
    """Reads the entries once, as far as the coups that it is asked about, which must come in order."""

    def __init__(self, journal: Journal) -> None:
        self._rows, self._coup = journal.rows(), 0
        self._found: dict[str, Any] = {"croupier": "", "table": None, "shoe": None}
        self._before_last = self._found

    def of(self, number: int) -> dict[str, Any]:
        while self._coup < number and (row := next(self._rows, None)):
            if row.kind == "verdict" and row.coup > self._coup:
                self._coup = row.coup
            elif row.kind == "entry":
                self._take(row.data)
        # A shoe or a closing that put the coup away stands just before its verdict, and is not the coup's.
        return self._before_last

    def _take(self, body: dict[str, Any]) -> None:
        head, _, rest = body["entry"].partition(":")
        was = self._found
        self._found = was | {"croupier": body.get("croupier", "")}
        self._found |= {"table": int(rest)} if head == "table" else {}
        self._found |= {"shoe": (was["shoe"] or 0) + 1} if head == "shoe" else {}
        self._before_last = was
