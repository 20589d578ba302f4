"""What the routes that read the journal share. Each request has a connection of its own, and holds nobody up."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from typing import Annotated
from zoneinfo import ZoneInfo

from fastapi import Depends, Query

from croupier.game.text import Text
from croupier.record.journal import Journal
from croupier.web.common.app import Denied
from croupier.web.table.desk import Desk

DAMAGED = Text("this part of the journal is damaged. Run croupier journal verify")


@contextmanager
def reading(desk: Desk) -> Iterator[Journal]:
    with Journal(desk.station.data, write=False) as journal:
        try:
            yield journal
        except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError):
            # The error's own text may quote a sealed card.
            raise Denied(409, DAMAGED) from None


def _zone(zone: Annotated[str, Query(max_length=60, examples=["Europe/Paris"])] = "") -> tzinfo | None:
    try:
        return ZoneInfo(zone)
    except (KeyError, ValueError, OSError):
        return None


Zone = Annotated[tzinfo | None, Depends(_zone)]
"""The asker's time zone. None stands for the machine's own, where he names none or one that it does not know."""
