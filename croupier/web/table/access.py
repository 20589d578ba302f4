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
        self._guesses, self._clock = Pins(self._pins), clock
        self._key = _key(data / KEY_FILE) if self._pins else b""
        self._cookie = "croupier-" + hmac.new(self._key, b"cookie", "sha256").hexdigest()[:8]

    @property
    def has_pins(self) -> bool:
        return bool(self._pins)

    def cookie(self, role: Role) -> str:
        """One for each role, so that a supervisor who leaves does not sign the croupier out; and for each table."""
        return f"{self._cookie}-{role}"

    def sign_in(self, pin: str, address: str, at_most: Role) -> tuple[Role, str]:
        """Raises WrongPin. `at_most` keeps a screen from being left with more rights than it needs."""
        token = self._guesses.sign_in(pin, address)
        earned: Role = "supervisor" if self._guesses.role(token) == "supervisor" else "croupier"
        self._guesses.sign_out(token)
        role = min(earned, at_most, key=ROLES.index)
        return role, self._pass(role, str(int(self._clock()) + LASTS_S[role]))

    def role(self, connection: HTTPConnection) -> Role | None:
        passes = [connection.cookies.get(self.cookie(role), "") for role in ROLES]
        passes.append(connection.headers.get("authorization", "").rpartition(" ")[2])
        held: list[Role] = [role for role in ROLES if any(self._is_good(role, shown) for shown in passes)]
        if "croupier" not in self._pins:
            held.append("croupier")
        if "croupier" in held and "supervisor" not in self._pins:
            held.append("supervisor")
        return max(held, key=ROLES.index, default=None)

    def allows(self, connection: HTTPConnection, needed: Role) -> bool:
        return (role := self.role(connection)) is not None and ROLES.index(role) >= ROLES.index(needed)

    def _pass(self, role: Role, until: str) -> str:
        pin = self._pins.get(role) or self._pins.get("croupier", "")
        return f"{until}.{hmac.new(self._key, f'{role} {until} {pin}'.encode(), 'sha256').hexdigest()}"

    def _is_good(self, role: Role, shown: str) -> bool:
        until = shown.partition(".")[0]
        return shown.isascii() and hmac.compare_digest(shown, self._pass(role, until)) and int(until) > self._clock()


def _key(path: Path) -> bytes:
    with suppress(OSError):
        if len(key := path.read_bytes()) == 32:
            return key
    key = secrets.token_bytes(32)
    with suppress(OSError):  # Passes then last only until the table stops.
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key
