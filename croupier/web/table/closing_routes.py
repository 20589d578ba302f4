"""The séances and their sheets. They hold no card, so the croupier's PIN is enough."""

from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Query

from croupier.game.text import Text
from croupier.parts import Part
from croupier.record.closing import Closing, Sheet, closing, sheet
from croupier.record.seances import seances
from croupier.table.closing_steps import ClosingSteps, closing_steps
from croupier.table.loose_ends import warnings
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import At, only
from croupier.web.table.reading import Zone, reading

router = APIRouter(dependencies=only("croupier"), responses=problems(404, 409, 507))

MOST_BACK = 100
"""Each séance on the way is read whole. `croupier journal closing` lists them all."""
_LISTED_ON_A_PAGE = 8


class ClosingReply(Part):
    seance: Closing
    sheet: Sheet
    steps: ClosingSteps
    has_earlier: bool
    warnings: list[str]
    """What is best put right before it is closed. Empty for one that is."""
    revision: int
    """The table's, no later than these figures. A count that gives it is refused if anything has been entered since."""


@router.get("/closing")
def seance(desk: At, language: Spoken, zone: Zone, back: Annotated[int, Query(ge=0, le=MOST_BACK)] = 0) -> ClosingReply:
    """The latest séance, or the one that many before it."""
    view = desk.station.table.view()  # Before the figures, so that it cannot be ahead of them.
    with reading(desk) as journal:
        found = list(islice(seances(journal, desk.station.table.game), back, back + 2))
    if not found:
        raise Denied(404, Text("there is no such séance"))
    is_damaged = desk.station.table.health()["state"] == "damaged"
    return ClosingReply(
        seance=closing(found[0], zone),
        sheet=sheet(found[0], language, zone, _LISTED_ON_A_PAGE, is_damaged=is_damaged),
        steps=closing_steps(found[0], view, is_latest=back == 0),
        has_earlier=len(found) > 1 and back < MOST_BACK,
        warnings=[]
        if found[0].closed
        else [it.say(language) for it in warnings(found[0], view, is_damaged=is_damaged)],
        revision=view.revision,
    )
