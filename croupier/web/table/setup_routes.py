"""The supervisor's set-up. A source goes out only under its safe name, without its password."""

import io
import tempfile
from base64 import b64encode
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from pydantic import BaseModel, Field

from croupier.config.zones import Box, Polygon, Zones
from croupier.game.text import Language, Text
from croupier.report import Recording, write_report
from croupier.table.setup import NOT_LIVE, Setup, View
from croupier.table.station import Cordless, Station
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.common.qr import qr_data_url
from croupier.web.table.desk import At, only

router = APIRouter(prefix="/setup", dependencies=only("supervisor"), responses=problems(404, 507))

ADVICE = {
    "no_card": Text("No card is in view. Show one, face up."),
    "small": Text("The cards are too small. Move the camera closer, or zoom in."),
    "blurred": Text("The cards are blurred. Focus the camera, and wipe its lens."),
    "dark": Text("The picture is too dark. Add light."),
    "glare": Text("Glare hides the cards. Move the lamp aside, or soften it."),
    "unread": Text("A card is seen but not read. The trial can teach the table this deck."),
}
_FILMED_S = 30


class ZoneChoice(BaseModel):
    player: Polygon | Box
    banker: Polygon | Box


class SourceChoice(BaseModel):
    source: Annotated[str, Field(max_length=2000)]
    """Empty for no camera."""


class PlayChoice(BaseModel):
    play: Literal["open", "discreet"]


class ReportChoice(BaseModel):
    film: View | None = None
    """The camera to record for it."""
    seconds: Annotated[float, Field(gt=0, le=_FILMED_S)] = _FILMED_S


class Invited(BaseModel):
    addresses: tuple[str, ...]
    code: str | None
    picture: str
    """The first address as a QR code, in a data URL."""


class Saved(BaseModel):
    unsaved: str | None
    """Why the choice just made holds only until the table stops."""
    trouble: str | None
    """Why it does not work yet."""


class Choices(PlayChoice, Saved):
    sources: dict[str, dict[Literal["id"], str]]
    cordless: dict[str, dict[Literal["id"], Invited | None]]
    """For each camera that comes by itself, what brings it in. None once a sabot is paired."""
    polygons: Zones


class Seen(BaseModel):
    picture: str
    """A data URL."""
    advice: list[str]
    """Empty when all is well."""
    offered: Zones | None = None
    """For the overhead camera, zones drawn round the hands of the last coup that it saw."""


async def _setup(desk: At) -> Setup:
    if desk.setup is None:
        raise Denied(404, Text("this table has nothing to set up"))
    return desk.setup


Running = Annotated[Setup, Depends(_setup)]


def jpeg_address(jpeg: bytes) -> str:
    return "data:image/jpeg;base64," + b64encode(jpeg).decode()


def saved(language: Language, unsaved: str | None, trouble: Text | None = None) -> Saved:
    preface = Text("Applied, but not saved:").say(language)
    return Saved(unsaved=unsaved and f"{preface} {unsaved}", trouble=trouble.say(language) if trouble else None)


def _invited(camera: Cordless) -> Invited | None:
    if not (found := camera.invitation()):
        return None
    return Invited(addresses=found.addresses, code=found.code, picture=qr_data_url(found.addresses[0]))


def _choices(
    station: Station, setup: Setup, language: Language, unsaved: str | None = None, trouble: Text | None = None
) -> Choices:
    zones = station.inputs.overhead.zones
    return Choices(
        play="open" if station.table.game.open else "discreet",
        sources={view: {"id": camera.health().source} for view, camera in station.cameras.items()},
        cordless={view: {"id": _invited(c)} for view, c in station.cameras.items() if isinstance(c, Cordless)},
        polygons=zones,
        **saved(language, unsaved, trouble).model_dump(),
    )


@router.get("")
def choices(desk: At, setup: Running, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language)


@router.put("/sources/{view}")
def choose_source(desk: At, setup: Running, view: View, given: SourceChoice, language: Spoken) -> Choices:
    unsaved, trouble = setup.choose_source(desk.station, view, given.source), desk.station.trouble(view)
    return _choices(desk.station, setup, language, unsaved, trouble)


@router.put("/invitations/{view}")
def invite_another(desk: At, setup: Running, view: View, language: Spoken) -> Choices:
    """Shuts out the phone or the sabot that has come so far."""
    if not isinstance(camera := desk.station.cameras.get(view), Cordless):
        raise Denied(404, Text("this camera is not a cordless one"))
    try:
        camera.invite_another()
    except OSError:
        raise Denied(507, Text("not stored: check the journal's folder and its free space")) from None
    return _choices(desk.station, setup, language)


@router.put("/zones")
def choose_zones(desk: At, setup: Running, given: ZoneChoice, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language, setup.choose_zones(desk.station, given.player, given.banker))


@router.put("/play")
def choose_play(desk: At, setup: Running, given: PlayChoice, language: Spoken) -> Choices:
    return _choices(desk.station, setup, language, setup.choose_play(desk.station, given.play))


@router.get("/pictures/{view}")
def seen(desk: At, setup: Running, view: View, language: Spoken) -> Seen:
    """The newest frame, marked with what the reader makes of it."""
    if look := setup.look(desk.station, view):
        advice = [ADVICE[code].say(language) for code in look.advice]
        offered = desk.station.inputs.overhead.offer if view == "overhead" else None
        return Seen(picture=jpeg_address(look.jpeg), advice=advice, offered=offered)
    why = setup.why_unseen(desk.station, view)
    raise Denied(403, why) if why else Denied(404, NOT_LIVE)


@router.post("/report", response_class=Response)
def report(desk: At, setup: Running, given: ReportChoice) -> Response:
    """The archive of `croupier report`."""
    station, archive = desk.station, io.BytesIO()
    try:
        with tempfile.TemporaryDirectory(dir=station.data if given.film else None) as folder:
            path = Path(folder, "recording.mp4")
            recording = Recording(path, setup.film(station, given.film, given.seconds, path)) if given.film else None
            write_report(archive, station.data, setup.settings, station.health(), recording)
    except OSError:
        raise Denied(507, Text("the report cannot be written. Make room on the disk")) from None
    return Response(archive.getvalue(), media_type="application/zip")
