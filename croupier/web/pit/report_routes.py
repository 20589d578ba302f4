"""Reports, for the page's charts and as CSV."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Depends, Response

from croupier.game.text import Refused, Text
from croupier.pit import reports
from croupier.pit.reports import Grouping, Report
from croupier.web.common.app import Spoken
from croupier.web.pit.access import WATCHERS, At

router = APIRouter(prefix="/pit", dependencies=WATCHERS)

_USUAL = timedelta(days=6)
"""With the last day, a week."""


def _report(
    podium: At, language: Spoken, by: Grouping = "croupier", first: date | None = None, last: date | None = None
) -> Report:
    last = last or max(first or date.min, reports.day_of(datetime.now(UTC)))
    if (first := first or max(last, date.min + _USUAL) - _USUAL) > last:
        raise Refused(Text("the first day comes after the last. Change one"))
    with podium.floor.store.reading_at_length() as db:
        return reports.report(
            db, by, first, last, lambda stream: podium.floor.known(stream).name.say(language), language
        )


Asked = Annotated[Report, Depends(_report)]


@router.get("/report")
def report(found: Asked) -> Report:
    """From the day `first` to the day `last`. Without them, the last week."""
    return found


@router.get("/report.csv", response_class=Response)
def report_sheet(found: Asked, language: Spoken, by: Grouping = "croupier") -> Response:
    headers = {"content-disposition": f"attachment; filename=pit-{by}-{found.first}-{found.last}.csv"}
    return Response(reports.sheet(found, by, language), headers=headers, media_type="text/csv")
