"""Who is asking at the table: the guests' display, the croupier or the supervisor.

A right PIN is exchanged for a signed pass, so that a restart in mid-coup asks nobody for a PIN. Changing a PIN ends
the passes that were given for it, and signing out ends those that were shown. A program may hold a token instead,
which is good only on the routes that its kind needs.
"""

import hmac
import json
import re
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from starlette.requests import HTTPConnection

from croupier.config.files import replace_file
from croupier.config.settings import Settings
from croupier.events.tokens import PREFIX, TokenKind, Tokens
from croupier.game.text import Refused, Text
from croupier.web.common.app import Denied
from croupier.web.common.guard import is_from_elsewhere
from croupier.web.common.passes import KEY_BYTES, Passes, expiry_of, stamp_of
from croupier.web.common.pins import Pins

Role = Literal["display", "croupier", "supervisor"]
ROLES: tuple[Role, ...] = ("display", "croupier", "supervisor")
"""Each may do all that the one before it may."""
LASTS_S: dict[Role, int] = {"display": 365 * 86_400, "croupier": 16 * 3600, "supervisor": 30 * 60}
KEY_FILE = "passes.key"
ENDED_FILE = "passes.ended"
READ_ONLY = ("/api/events", "/api/table")
_READS = f"GET ({'|'.join(READ_ONLY)})"
_ROUTES: dict[TokenKind, re.Pattern[str]] = {
    "reader": re.compile(_READS),
    "pit": re.compile(rf"{_READS}|GET /api/review/coups/\d+|POST /api/(entries|visits)|PUT /api/supervisor"),
}
_TICKET_LASTS_S = 60
_FORMAT = 1
_SHUT = Text("review and set-up are shut. Mend [access] in the settings, and restart the table")


class Access:
    def __init__(self, settings: Settings, data: Path, clock: Callable[[], float] = time.time) -> None:
        given = {"croupier": settings.croupier_pin, "supervisor": settings.supervisor_pin}
        self._pins = {role: pin for role, pin in given.items() if pin}
        key = _key(data / KEY_FILE) if self._pins else b""
        self._guesses, self._passes = Pins(self._pins), Passes(key, clock)
        self._cookie = "croupier-" + hmac.new(key, b"cookie", "sha256").hexdigest()[:8]
        self._anyone_may_review = settings.anyone_may_review
        self._may_supervise = bool(settings.supervisor_pin) and not settings.review_shut
        self._ended = _EndedPasses(data / ENDED_FILE, clock)
        self._clock, self._tickets = clock, dict[str, float]()
        self.tokens = Tokens(data)

    @property
    def has_pins(self) -> bool:
        return bool(self._pins)

    def cookie(self, role: Role) -> str:
        """One for each role, so that a supervisor who leaves does not sign the croupier out; and for each table."""
        return f"{self._cookie}-{role}"

    def sign_in(self, pin: str, address: str, wanted: Role | None) -> tuple[Role, str]:
        """Gives the role that is wanted and no other, or with None the most that the PIN earns. Raises Denied."""
        if wanted == "supervisor" and not self._may_supervise:
            raise Denied(403, _SHUT)
        is_supervisor = self._guesses.check(pin, address) == "supervisor" and self._may_supervise
        if wanted == "supervisor" and not is_supervisor:
            raise Denied(403, Text("That is the croupier's PIN."))
        role = wanted or ("supervisor" if is_supervisor else "croupier")
        return role, self._passes.issue(role, self._pin(role), LASTS_S[role])

    def display_pass(self, connection: HTTPConnection) -> str | None:
        """A new one, unless the request has one or none is needed. The caller has checked its rights."""
        if "croupier" not in self._pins or any(role == "display" for role, _ in self._good_passes(connection)):
            return None
        return self._passes.issue("display", self._pin("display"), LASTS_S["display"])

    def sign_out(self, connection: HTTPConnection, roles: tuple[Role, ...]) -> None:
        """Ends the passes for these roles that came with the request, and so every copy of them."""
        self._ended.add([shown for role, shown in self._good_passes(connection) if role in roles])

    def ticket(self) -> str:
        """It is exchanged for a supervisor's pass, once and soon. The caller has checked its rights."""
        ticket, now = secrets.token_urlsafe(24), self._clock()
        standing = {each: until for each, until in self._tickets.copy().items() if until > now}
        self._tickets = standing | {ticket: now + _TICKET_LASTS_S}
        return ticket

    def pass_for(self, ticket: str) -> str | None:
        if self._tickets.pop(ticket, 0) <= self._clock() or not self._may_supervise:
            return None
        return self._passes.issue("supervisor", self._pin("supervisor"), LASTS_S["supervisor"])

    def role(self, connection: HTTPConnection) -> Role | None:
        """A token earns what its kind does and no more, and another site's page earns nothing without one."""
        if token := self.tokens.find(connection.query_params.get("token") or _bearer(connection)):
            if not _ROUTES[token.kind].fullmatch(f"{connection.scope.get('method')} {connection.scope['path']}"):
                return None
            may_rule = token.kind == "pit" and (self._may_supervise or self._anyone_may_review)
            return "supervisor" if may_rule else "display"
        if goes_by_token(connection):
            return None
        if self._anyone_may_review:
            return "supervisor"
        held = [role for role, _ in self._good_passes(connection) if role != "supervisor" or self._may_supervise]
        if "croupier" not in self._pins:
            held.append("croupier")
        return max(held, key=ROLES.index, default=None)

    def allows(self, connection: HTTPConnection, needed: Role) -> bool:
        return (role := self.role(connection)) is not None and ROLES.index(role) >= ROLES.index(needed)

    def _good_passes(self, connection: HTTPConnection) -> list[tuple[Role, str]]:
        passes = [connection.cookies.get(self.cookie(role), "") for role in ROLES]
        passes.append(_bearer(connection))
        standing = [shown for shown in passes if self._pins and shown and shown not in self._ended]
        return [
            (role, shown) for role in ROLES for shown in standing if self._passes.is_good(role, self._pin(role), shown)
        ]

    def _pin(self, role: Role) -> str:
        return self._pins.get(role) or self._pins.get("croupier", "")


def goes_by_token(connection: HTTPConnection) -> bool:
    """Whether the request shows a token, or comes from another site's page, which must."""
    shows_one = "token" in connection.query_params or _bearer(connection).startswith(PREFIX)
    return shows_one or is_from_elsewhere(connection.headers)


def _bearer(connection: HTTPConnection) -> str:
    return connection.headers.get("authorization", "").rpartition(" ")[2]


class _EndedPasses:
    """Passes that were signed out before their time. They are kept on the disk, since a pass outlives a restart."""

    def __init__(self, path: Path, clock: Callable[[], float]) -> None:
        self._path, self._clock, self._lock = path, clock, threading.Lock()
        self._stamps: set[str] = set()
        with suppress(OSError, ValueError, LookupError, TypeError):
            self._stamps = {stamp for stamp in json.loads(path.read_bytes())["stamps"] if expiry_of(str(stamp))}

    def __contains__(self, shown: str) -> bool:
        return stamp_of(shown) in self._stamps

    def add(self, passes: list[str]) -> None:
        if not passes:
            return
        with self._lock, suppress(Refused):  # They then stay ended only until the table stops.
            stamps = self._stamps | set(map(stamp_of, passes))
            self._stamps = {stamp for stamp in stamps if expiry_of(stamp) > self._clock()}
            replace_file(self._path, json.dumps({"format": _FORMAT, "stamps": sorted(self._stamps)}))


def _key(path: Path) -> bytes:
    with suppress(OSError):
        if len(key := path.read_bytes()) == KEY_BYTES:
            return key
    key = secrets.token_bytes(KEY_BYTES)
    with suppress(OSError):  # Passes then last only until the table stops.
        path.touch(mode=0o600)
        path.write_bytes(key)
    return key
