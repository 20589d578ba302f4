"""Learning the house's deck from the set-up page."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from croupier.game.text import Language, Text
from croupier.table.setup import View
from croupier.table.teaching import Stage, Teaching
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import only
from croupier.web.table.setup_routes import jpeg_address

router = APIRouter(prefix="/setup/learning", dependencies=only("supervisor"), responses=problems(404, 507))


class Start(BaseModel):
    view: View


class Learning(BaseModel):
    stage: Stage
    cards: int
    """How many the camera has seen."""
    done: float
    """From 0 to 1, once the pack has been shown."""
    outcome: str | None
    rows: str | None
    """While it is `checking`, the pack as it was taken, in a data URL."""


async def _teaching(request: Request) -> Teaching:
    teaching: Teaching | None = request.app.state.teaching
    if teaching is None:
        raise Denied(404, Text("this table has nothing to set up"))
    return teaching


Running = Annotated[Teaching, Depends(_teaching)]


def _learning(teaching: Teaching, language: Language) -> Learning:
    now = teaching.status
    outcome = now.outcome.say(language) if now.outcome else None
    rows = jpeg_address(now.rows) if now.rows else None
    return Learning(stage=now.stage, cards=now.cards, done=now.done, outcome=outcome, rows=rows)


@router.get("")
def progress(teaching: Running, language: Spoken) -> Learning:
    return _learning(teaching, language)


@router.post("")
def start(teaching: Running, given: Start, language: Spoken) -> Learning:
    """Borrow a camera from the table, and count the cards shown to it."""
    teaching.start(given.view)
    return _learning(teaching, language)


@router.post("/trial")
def start_from_the_trial(teaching: Running, language: Spoken) -> Learning:
    """Learn from the cards of the last trial, with no second deal."""
    teaching.start_from_the_trial()
    return _learning(teaching, language)


@router.post("/finish")
def finish(teaching: Running, language: Spoken) -> Learning:
    """Give the camera back, and learn from what it saw. While it is `checking`, say that the pack is in order."""
    teaching.finish()
    return _learning(teaching, language)


@router.delete("")
def give_up(teaching: Running, language: Spoken) -> Learning:
    teaching.give_up()
    return _learning(teaching, language)
