"""/api/class/cameras: how a real table's cameras are, and what brings in one that has no cable."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.table.station import Station
from croupier.web.common.qr import qr_data_url
from croupier.web.school.access import INSTRUCTOR_ONLY, Room

router = APIRouter(prefix="/api/class", tags=["class"], dependencies=INSTRUCTOR_ONLY)


class CameraNow(BaseModel):
    view: str = Field(description="`sabot` or `overhead`.")
    state: str = Field(description="`live`, or why not, as in the table's `/api/health`.")
    problem: str | None
    sees_nothing: bool = Field(description="It is live, but makes out no cards.")
    moving: bool = Field(description="It does not keep still.")
    zones_in_doubt: bool = Field(description="Its picture changed in a way that the zones could not follow.")
    address: str | None = Field(default=None, description="Where a phone or a cordless sabot is to go.")
    code: str | None = Field(default=None, description="What a cordless sabot is paired with.")
    picture: str | None = Field(default=None, description="The address as a QR code, in a data URL.")


@router.get("/cameras")
def cameras(room: Room) -> list[CameraNow]:
    """Table 1's. `/api/class/tables` has every table's."""
    return cameras_of(room.floor.station(1))


def cameras_of(station: Station | None) -> list[CameraNow]:
    if station is None:
        return []
    found = [CameraNow.model_validate(camera) for camera in station.health()["cameras"]]
    for camera in found:
        if invitation := station.invitation(camera.view):
            camera.address, camera.code = invitation.addresses[0], invitation.code
            camera.picture = qr_data_url(camera.address)
    return found
