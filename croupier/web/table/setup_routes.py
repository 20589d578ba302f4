"""The supervisor's set-up. A source goes out only under its safe name, without its password."""

from base64 import b64encode
from typing import Annotated, Literal

from fastapi import APIRouter, Depends
from pydantic import BaseModel, Field

from croupier.game.text import Language, Text
from croupier.table.setup import Setup, View, likely_sources
from croupier.table.station import Station
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import At, only
from vision.overhead.events import Box

router = APIRouter(prefix="/setup", dependencies=only("supervisor"), responses=problems(404, 507))

ADVICE = {
    "no_card": Text("No card is in view. Show one, face up."),
    "small": Text("The cards are too small. Move the camera closer, or zoom in."),
    "blurred": Text("The cards are blurred. Focus the camera, and wipe its lens."),
    "dark": Text("The picture is too dark. Add light."),
    "glare": Text("Glare hides the cards. Move the lamp aside, or soften it."),
    "unread": Text("A card is seen but not read. Teach this deck with croupier learn."),
}
_NOT_LIVE = Text("there is no live picture")


class ZoneChoice(BaseModel):
    player: Box
    banker: Box


class SourceChoice(BaseModel):
    source: Annotated[str, Field(max_length=2000)]
    """Empty for no camera."""


class PlayChoice(BaseModel):
    play: Literal["open", "discreet"]


class Choices(PlayChoice):
    sources: dict[str, dict[Literal["id"], str]]
    likely_sources: list[str]
    zones: ZoneChoice
    unsaved: str | None
    """Why the choice just made holds only until the table stops."""


class Seen(BaseModel):
    picture: str
    """A data URL."""
    advice: list[str]
    """Empty when all is well."""


async def _setup(desk: At) -> Setup:
    if desk.setup is None:
        raise Denied(404, Text("this table has nothing to set up"))
    return desk.setup


Running = Annotated[Setup, Depends(_setup)]


def _choices(station: Station, setup: Setup, language: Language, unsaved: str | None = None) -> Choices:
    preface = Text("Applied, but not saved:").say(language)
    return Choices(
        play="open" if station.table.game.open else "discreet",
        sources={view: {"id": camera.health().source} for view, camera in station.cameras.items()},
        likely_sources=likely_sources(),
        zones=ZoneChoice(player=setup.settings.player_zone, banker=setup.settings.banker_zone),
        unsaved=unsaved and f"{preface} {unsaved}",
    )


@router.get("")
def choices(desk: At, setup: Running, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language)


@router.put("/sources/{view}")
def choose_source(desk: At, setup: Running, view: View, given: SourceChoice, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language, setup.choose_source(desk.station, view, given.source))


@router.put("/zones")
def choose_zones(desk: At, setup: Running, given: ZoneChoice, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language, setup.choose_zones(given.player, given.banker))


@router.put("/play")
def choose_play(desk: At, setup: Running, given: PlayChoice, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language, setup.choose_play(desk.station, given.play))


@router.get("/pictures/{view}")
def seen(desk: At, setup: Running, view: View, language: Spoken) -> Seen:
    """The newest frame, marked with what the reader makes of it."""
    if look := setup.look(desk.station, view):
        advice = [ADVICE[code].say(language) for code in look.advice]
        return Seen(picture="data:image/jpeg;base64," + b64encode(look.jpeg).decode(), advice=advice)
    why = setup.why_unseen(desk.station, view)
    raise Denied(403, why) if why else Denied(404, _NOT_LIVE)
