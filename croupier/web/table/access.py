"""Who is asking at the table: the guests' display, the croupier or the supervisor.

A right PIN is exchanged for a signed pass, so that a restart in mid-coup asks nobody for a PIN. Changing a PIN ends
the passes that were given for it.
"""

import hmac
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from starlette.requests import HTTPConnection

from croupier.config.settings import Settings
from croupier.web.common.passes import KEY_BYTES, Passes
from croupier.web.common.pins import Pins

Role = Literal["display", "croupier", "supervisor"]
ROLES: tuple[Role, ...] = ("display", "croupier", "supervisor")
"""Each may do all that the one before it may."""
LASTS_S: dict[Role, int] = {"display": 365 * 86_400, "croupier": 16 * 3600, "supervisor": 30 * 60}
KEY_FILE = "passes.key"


class Access:
    def __init__(self, settings: Settings, data: Path, clock: Callable[[], float] = time.time) -> None:
        given = {"croupier": settings.croupier_pin, "supervisor": settings.supervisor_pin}
        self._pins = {role: pin for role, pin in given.items() if pin}
        key = _key(data / KEY_FILE) if self._pins else b""
        self._guesses, self._passes = Pins(self._pins), Passes(key, clock)
        self._cookie = "croupier-" + hmac.new(key, b"cookie", "sha256").hexdigest()[:8]

    @property
    def has_pins(self) -> bool:
        return bool(self._pins)

    def cookie(self, role: Role) -> str:
        """One for each role, so that a supervisor who leaves does not sign the croupier out; and for each table."""
        return f"{self._cookie}-{role}"

    def sign_in(self, pin: str, address: str, at_most: Role) -> tuple[Role, str]:
        """Raises WrongPin. `at_most` keeps a screen from being left with more rights than it needs."""
        earned: Role = "supervisor" if self._guesses.check(pin, address) == "supervisor" else "croupier"
        role = min(earned, at_most, key=ROLES.index)
        return role, self._passes.issue(role, self._pin(role), LASTS_S[role])

    def role(self, connection: HTTPConnection) -> Role | None:
        passes = [connection.cookies.get(self.cookie(role), "") for role in ROLES]
        passes.append(connection.headers.get("authorization", "").rpartition(" ")[2])
        held: list[Role] = [
            role for role in ROLES if any(self._passes.is_good(role, self._pin(role), shown) for shown in passes)
        ]
        if "croupier" not in self._pins:
            held.append("croupier")
        if "croupier" in held and "supervisor" not in self._pins:
            held.append("supervisor")
        return max(held, key=ROLES.index, default=None)

    def allows(self, connection: HTTPConnection, needed: Role) -> bool:
        return (role := self.role(connection)) is not None and ROLES.index(role) >= ROLES.index(needed)

    def _pin(self, role: Role) -> str:
        return self._pins.get(role) or self._pins.get("croupier", "")


def _key(path: Path) -> bytes:
    with suppress(OSError):
        if len(key := path.read_bytes()) == KEY_BYTES:
            return key
    key = secrets.token_bytes(KEY_BYTES)
    with suppress(OSError):  # Passes then last only until the table stops.
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key
