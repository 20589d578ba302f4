"""What the pit's routes share, and who may ask.

Until there is a supervisor, whoever is at the pit's own machine may watch and set it up, and nobody else may do either.
"""

from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request

from croupier.game.text import Text
from croupier.pit.floor import Floor
from croupier.pit.listening import Listening
from croupier.pit.remote import Remote
from croupier.pit.staff import Supervisor, Supervisors
from croupier.web.common.app import Denied
from croupier.web.common.guard import address_of, is_loopback
from croupier.web.common.pins import Guesses


@dataclass(frozen=True)
class Podium:
    floor: Floor
    staff: Supervisors
    remote: Remote
    listening: Listening | None
    guesses: Guesses = field(default_factory=Guesses)


async def _podium(request: Request) -> Podium:
    podium: Podium = request.app.state.podium
    return podium


At = Annotated[Podium, Depends(_podium)]


def cookie(request: Request) -> str:
    """A browser gives a cookie to every port of a machine, and two pits may share one."""
    return f"croupier-pit-{request.scope['server'][1]}"


def shown_pass(request: Request) -> str:
    return request.headers.get("authorization", "").rpartition(" ")[2] or request.cookies.get(cookie(request), "")


def is_open_to(podium: Podium, request: Request) -> bool:
    return is_loopback(address_of(request)) and podium.staff.is_empty


def _supervisor(podium: At, request: Request) -> Supervisor:
    if found := podium.staff.who(shown_pass(request)):
        return found
    raise Denied(401, Text("sign in under your own name first"))


SignedIn = Annotated[Supervisor, Depends(_supervisor)]


def _watcher(podium: At, request: Request) -> None:
    if not is_open_to(podium, request):
        _supervisor(podium, request)


def _manager(podium: At, request: Request) -> None:
    if not (is_open_to(podium, request) or _supervisor(podium, request).is_manager):
        raise Denied(403, Text("only a manager of the pit may do this"))


WATCHERS: list[Any] = [Depends(_watcher)]
MANAGERS: list[Any] = [Depends(_manager)]
