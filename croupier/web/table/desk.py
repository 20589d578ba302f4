"""What the table's routes share: the station, and who may ask."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import Depends
from starlette.requests import HTTPConnection

from croupier.config.settings import Settings
from croupier.game.text import Language, Text
from croupier.table.setup import Setup
from croupier.table.station import Station
from croupier.voice.speaker import Speaker
from croupier.web.common.app import Denied
from croupier.web.table.access import Access, Role, goes_by_token

_PIN_FIRST = Text("give your PIN first")
_NO_TOKEN = Text(
    "the token is missing, mistyped or revoked, or does not open this route. The supervisor makes one under Connections"
)
_SUPERVISOR_ONLY = Text("this needs the supervisor's PIN")


@dataclass(frozen=True)
class Desk:
    station: Station
    settings: Settings
    """As they were at the start."""
    access: Access
    speakers: dict[Language, Speaker]
    setup: Setup | None
    addresses: tuple[str, ...]
    """Where another device finds the table. None while only this machine is served."""


async def _desk(connection: HTTPConnection) -> Desk:
    desk: Desk = connection.app.state.desk
    return desk


At = Annotated[Desk, Depends(_desk)]


def require(desk: Desk, connection: HTTPConnection, role: Role) -> None:
    if not desk.access.allows(connection, role):
        known = desk.access.role(connection) is not None
        lacks = _SUPERVISOR_ONLY if role == "supervisor" else _PIN_FIRST
        raise Denied(403 if known else 401, _NO_TOKEN if goes_by_token(connection) else lacks)


def only(role: Role) -> list[Any]:
    async def check(desk: At, connection: HTTPConnection) -> None:
        require(desk, connection, role)

    return [Depends(check)]
