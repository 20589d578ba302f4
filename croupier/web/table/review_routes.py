"""The supervisor's review."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse

from croupier.game.text import Language, Text
from croupier.record.journal import Journal
from croupier.record.ledger import ledger
from croupier.record.review import Review
from croupier.record.review_view import CoupList, CoupReview
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import At, Desk, only
from croupier.web.table.reading import DAMAGED, Zone, reading

router = APIRouter(prefix="/review", dependencies=only("supervisor"), responses=problems(404, 409, 507))

Number = Annotated[int, Path(ge=1, lt=2**53)]
Last = Annotated[int | None, Query(ge=1, lt=2**53)]


@contextmanager
def _reviewing(desk: Desk, language: Language) -> Iterator[Review]:
    with reading(desk) as journal:
        yield Review(journal, desk.station.table.game, desk.station.pictures, language)


@router.get("/coups")
def coups(
    desk: At, language: Spoken, last: Last = None, time: datetime | None = None, incidents: bool = False
) -> CoupList:
    """Thirty, from coup `last` or from the one in play at `time`, backwards."""
    with _reviewing(desk, language) as review:
        return review.coups(review.coup_at(_as_journalled(time)) if time else last, incidents=incidents)


@router.get("/coups/{number}")
def coup(desk: At, number: Number, language: Spoken) -> CoupReview:
    with _reviewing(desk, language) as review:
        found = review.coup(number)
    if found is None:
        raise Denied(404, Text("coup {number} has not been dealt", number=number))
    return found


@router.get("/coups/{number}/pictures/{step}", response_class=Response)
def picture(desk: At, number: Number, step: int, language: Spoken) -> Response:
    """`step` counts the coup's steps from 0."""
    with _reviewing(desk, language) as review:
        jpeg = review.picture(number, step)
    if jpeg is None:
        raise Denied(404, Text("that picture is sealed, or is not kept"))
    return Response(jpeg, media_type="image/jpeg")


@router.get("/ledger", response_class=StreamingResponse)
def cognette_ledger(desk: At, language: Spoken, zone: Zone, last: Last = None) -> StreamingResponse:
    """CSV of the session in hand, or of the one that coup `last` belongs to, up to that coup."""
    through = min(last or 2**53, desk.station.table.game.number)

    def lines() -> Iterator[str]:
        with Journal(desk.station.data, write=False) as journal:
            try:
                yield from ledger(journal, through, language, zone)
            except (ValueError, KeyError, TypeError, ArithmeticError):
                yield DAMAGED.say(language)

    name = quote(Text("cognette").say(language)) + f"-{through}.csv"
    return StreamingResponse(
        lines(), headers={"content-disposition": f"attachment; filename={name}"}, media_type="text/csv"
    )


def _as_journalled(time: datetime) -> str:
    """A time with no zone is the machine's own."""
    return time.replace(year=min(max(time.year, 1972), 2996)).astimezone(UTC).isoformat(timespec="milliseconds")
