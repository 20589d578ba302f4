"""What the commands that open one camera by themselves share."""

import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.model import need_opencv
from croupier.cli.options import camera_settings, table_data
from vision.errors import VisionError

if TYPE_CHECKING:
    from croupier.cordless.phone import Phone
    from croupier.table.station import Invitation, Station
    from vision.crops import Image
    from vision.sources.frames import Source

_LOOK_EVERY_S = 0.5
_SCANNING_S = 300
"""How long a phone is waited for."""


class View(StrEnum):
    sabot = "sabot"
    table = "table"
    overhead = "overhead"

    @property
    def camera(self) -> str:
        """As the settings name it."""
        return "sabot" if self is View.sabot else "overhead"


ViewOption = Annotated[View, typer.Option(help="Up through the sabot's lip, or down on the table (also: overhead).")]
SourceArgument = Annotated[
    str, typer.Argument(metavar="SOURCE", help="A camera number, device path, stream URL or video file.")
]


@contextmanager
def opened(source: str, view: View, data: Path | None, settings: Path | None) -> Iterator["Source | Phone"]:
    """A USB camera is set as the table's settings say. A VisionError inside ends the command."""
    need_opencv()
    from vision.sources.address import cordless_view, is_camera
    from vision.sources.controls import AS_IT_IS
    from vision.sources.frames import Source

    try:
        if cordless_view(source) == view.camera == "overhead":
            yield from _phone(source, table_data(data))
            return
        controls = camera_settings(data, settings).controls(view.camera) if is_camera(source) else AS_IT_IS
        camera = Source(source, controls, warn)
        if camera.refusal:
            warn(camera.refusal)
        yield camera
    except VisionError as error:
        fail(str(error))


def _phone(source: str, data: Path) -> Iterator["Phone"]:
    from croupier.cordless.phone import Phone

    with closing(Phone(data, source)) as phone:
        phone.listen()
        if invitation := phone.invitation():
            print(invite(invitation), file=sys.stderr, flush=True)
        yield phone.connected(_SCANNING_S)


def invitations(station: "Station | None") -> list[str]:
    """Lines that bring in each camera that has no cable."""
    found = (station.invitation(view) for view in station.cameras) if station else ()
    return [invite(invitation) for invitation in found if invitation]


def invite(invitation: "Invitation") -> str:
    from croupier.web.common.qr import qr_text

    first = invitation.addresses[0]
    if invitation.code:
        return f"On the sabot's computer, run: croupier sabot 0 --table {first} --code {invitation.code}"
    return f"With the phone that is to be the camera, open {' or '.join(invitation.addresses)}\n{qr_text(first)}"


def refuse_a_discreet_shoe(data: Path) -> None:
    """No two names can be proved to be different cameras, so then no live source is opened at all."""
    from croupier.record.journal import Journal, JournalError
    from croupier.record.rows import FILE_NAME
    from croupier.table.resume import resume

    if not (data / FILE_NAME).exists():
        return
    try:
        with Journal(data, write=False) as journal:
            game = resume(journal)[0].game
    except JournalError as error:
        fail(str(error))
    if not (game.open or game.between_shoes):
        fail(f"{data}: a discreet shoe is in play, and a camera could show its face-down cards. Wait for its end")


def until_a_discreet_shoe(frames: "Iterable[tuple[Image, float]]", data: Path) -> "Iterator[tuple[Image, float]]":
    """Ends the command if one begins meanwhile."""
    looked = time.monotonic()
    for frame in frames:
        if time.monotonic() - looked > _LOOK_EVERY_S:
            refuse_a_discreet_shoe(data)
            looked = time.monotonic()
        yield frame
