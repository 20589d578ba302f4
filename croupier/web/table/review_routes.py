"""The supervisor's review."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Path, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from croupier.game.text import Language, Text
from croupier.record.incident import incident_of
from croupier.record.journal import Journal
from croupier.record.ledger import ledger
from croupier.record.recorded import Record
from croupier.record.review import Review
from croupier.record.review_view import CoupList, CoupReview
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import At, Desk, only
from croupier.web.table.reading import DAMAGED, Zone, reading

router = APIRouter()
reviewing = APIRouter(prefix="/review", dependencies=only("supervisor"), responses=problems(404, 409, 507))

Number = Annotated[int, Path(ge=1, lt=2**53)]
Last = Annotated[int | None, Query(ge=1, lt=2**53)]


class WantedClip(BaseModel):
    coup: Annotated[int | None, Field(ge=1, lt=2**53)] = None
    """Left out, it is the last one to be dealt."""


@contextmanager
def _reviewing(desk: Desk, language: Language) -> Iterator[Review]:
    with reading(desk) as journal:
        station, game = desk.station, desk.station.table.game
        in_doubt = bool(desk.setup and desk.setup.cameras_changed and "sabot" in station.cameras and not game.open)
        yield Review(journal, game, station.pictures, language, may_show_the_sabot=in_doubt)


@reviewing.get("/coups")
def coups(
    desk: At, language: Spoken, last: Last = None, time: datetime | None = None, incidents: bool = False
) -> CoupList:
    """Thirty, from coup `last` or from the one in play at `time`, backwards."""
    with _reviewing(desk, language) as review:
        return review.coups(review.coup_at(_as_journalled(time)) if time else last, incidents=incidents)


@reviewing.get("/coups/{number}")
def coup(desk: At, number: Number, language: Spoken) -> CoupReview:
    with _reviewing(desk, language) as review:
        found, span = review.coup(number), review.footage.span(number)
    if found is None:
        raise Denied(404, Text("coup {number} has not been dealt", number=number))
    return found.model_copy(update={"may_keep_clip": not found.clip and desk.station.clips.holds(span)})


@reviewing.get("/coups/{number}/incident", response_class=Response)
def incident(desk: At, number: Number) -> Response:
    """The coup as a file for a dealer school: JSON, with no name, sum or date, and no card that is still sealed."""
    with reading(desk) as journal:
        found = Record(journal, desk.station.table.game).coup(number)
    if found is None:
        raise Denied(404, Text("coup {number} has not been dealt", number=number))
    saved = {"content-disposition": "attachment; filename=incident.json"}
    return Response(
        incident_of(found.verdict).model_dump_json(indent=2), headers=saved, media_type="application/octet-stream"
    )


@reviewing.get("/coups/{number}/pictures/{step}", response_class=Response)
def picture(desk: At, number: Number, step: int, language: Spoken) -> Response:
    """`step` counts the coup's steps from 0."""
    with _reviewing(desk, language) as review:
        jpeg = review.picture(number, step)
    if jpeg is None:
        raise Denied(404, Text("that picture is sealed, or is not kept"))
    return Response(jpeg, media_type="image/jpeg")


@reviewing.get("/coups/{number}/clip", response_class=Response)
def clip(desk: At, number: Number, language: Spoken) -> Response:
    """The overhead camera's video of the coup, as an MP4 file."""
    from vision.sources.reel import joined

    with _reviewing(desk, language) as review:
        pieces = review.footage.video(number)
    if not pieces:
        raise Denied(404, Text("that video is sealed, or is not kept"))
    return Response(joined(pieces), media_type="video/mp4")


@router.post("/clips", dependencies=only("croupier"))
def keep_a_clip(desk: At, given: WantedClip) -> WantedClip:
    """Keeps the video of a coup that is no incident. It shows nobody anything, so the croupier may ask."""
    return WantedClip(coup=desk.station.clips.ask(given.coup))


@reviewing.get("/ledger", response_class=StreamingResponse)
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


router.include_router(reviewing)


def _as_journalled(time: datetime) -> str:
    """A time with no zone is the machine's own."""
    return time.replace(year=min(max(time.year, 1972), 2996)).astimezone(UTC).isoformat(timespec="milliseconds")
