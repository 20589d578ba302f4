"""Tokens for programs: a reader's gives the events and the view, and a pit's lets its supervisors rule as well."""

import hashlib
import hmac
import secrets
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from croupier.config.files import read_text, replace_file
from croupier.events.code import SECRET_BITS
from croupier.game.text import Refused, Text, detailed
from croupier.parts import Part

FILE_NAME = "passes.tokens"
"""No backup has it, since a restore would bring back a token that was revoked meanwhile."""
CODE_LASTS_S = 600
MOST = 100
PREFIX = "token-"
"""Tells a token from a pass, so that one which is revoked is refused even by a table with no PINs."""

TokenKind = Literal["reader", "pit"]


class Token(Part):
    id: str
    """The SHA-256 of the token, which is itself kept nowhere."""
    name: str
    kind: TokenKind
    time: str


class _File(BaseModel):
    format: Literal[1]
    tokens: list[Token]


class Tokens:
    """Safe to call from any thread. A change raises Refused if it cannot be stored, and is then not made."""

    def __init__(self, data: Path, clock: Callable[[], float] = time.monotonic) -> None:
        self._path, self._clock, self._lock = data / FILE_NAME, clock, threading.RLock()
        self._offer: tuple[int, float] | None = None
        self.problem: str | None = None
        self.all: dict[str, Token] = {}
        try:
            if self._path.exists():
                self.all = {token.id: token for token in _File.model_validate_json(read_text(self._path)).tokens}
        except (Refused, ValidationError):
            self.problem = f"{self._path}: it is damaged or of a newer format, so no token works. Upgrade, or delete it"

    def find(self, shown: str) -> Token | None:
        return self.all.get(_hashed(shown)) if self.all and shown else None

    def make(self, name: str, kind: TokenKind = "reader") -> str:
        with self._lock:
            if len(self.all) >= MOST:
                raise Refused(Text("there are {most} tokens already. Revoke one first", most=MOST))
            secret, now = PREFIX + secrets.token_urlsafe(24), datetime.now(UTC).isoformat(timespec="seconds")
            self._keep(self.all | {_hashed(secret): Token(id=_hashed(secret), name=name, kind=kind, time=now)})
            return secret

    def revoke(self, id: str) -> None:
        with self._lock:
            self._keep({key: token for key, token in self.all.items() if key != id})

    def offer(self) -> int:
        """A secret that one pit may exchange for its token, for a while. It takes the place of any earlier one."""
        self._offer = secrets.randbits(SECRET_BITS), self._clock() + CODE_LASTS_S
        return self._offer[0]

    def pair(self, secret: int, name: str) -> str:
        with self._lock:
            offered, until = self._offer or (0, 0.0)
            if not (self._offer and self._clock() < until and hmac.compare_digest(str(secret), str(offered))):
                raise Refused(Text("that code is used or too old. Have the table show a new one"))
            token, self._offer = self.make(name, "pit"), None
            return token

    def _keep(self, tokens: dict[str, Token]) -> None:
        unsaved = Text("the tokens cannot be saved. Check the table's folder and its free space")
        if self.problem:
            raise Refused(detailed(self.problem, unsaved))
        try:
            replace_file(self._path, _File(format=1, tokens=list(tokens.values())).model_dump_json(indent=1))
        except Refused:
            raise Refused(unsaved) from None
        self.all = tokens


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
