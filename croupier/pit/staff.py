"""A pit's supervisors, each with a name and a PIN of his own, and who is signed in."""

import hashlib
import hmac
import secrets
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress

from croupier.config.settings import is_pin
from croupier.game.text import Refused, Text
from croupier.parts import Part
from croupier.pit.store import Db, PitError, Store

IDLE_S = 16 * 3600
"""A sign-in ends after this long unused. A screen that stays open must not fall silent in the middle of a night."""
MOST = 500
_NOTED_EVERY_S = 3600


class Supervisor(Part):
    name: str
    is_manager: bool
    """He also adds tables and supervisors."""


class Supervisors:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._store, self._clock = store, clock

    @property
    def is_empty(self) -> bool:
        with self._store.reading() as db:
            return db.execute("SELECT 1 FROM supervisors").fetchone() is None

    def every(self) -> list[Supervisor]:
        with self._store.reading() as db:
            found = db.execute("SELECT name, is_manager FROM supervisors ORDER BY key").fetchall()
        return [Supervisor(name=name, is_manager=is_manager) for name, is_manager in found]

    def put(self, name: str, pin: str, is_manager: bool, *, is_new: bool) -> None:
        """Adds him, or gives him a new PIN, which signs him out everywhere. The first of all is a manager."""
        name, pin, salt = " ".join(name.split()), "".join(pin.split()), secrets.token_bytes(16)
        if not (name and name.isprintable()):
            raise Refused(Text("a member of staff needs a name"))
        if not is_pin(pin):
            raise Refused(Text("a PIN is 4 to 12 digits"))
        hashed = _hashed(pin, salt)
        with self._store.writing() as db:
            (count,) = db.execute("SELECT count(*) FROM supervisors").fetchone()
            if db.execute("DELETE FROM supervisors WHERE key = ?", (_key(name),)).rowcount and is_new:
                raise Refused(Text("there is a supervisor of that name already. Add an initial or a surname"))
            row = _key(name), name, salt, hashed, is_manager or not count
            db.execute("INSERT INTO supervisors VALUES (?, ?, ?, ?, ?)", row)
            _check(db)

    def remove(self, name: str) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM supervisors WHERE key = ?", (_key(name),))
            _check(db)

    def forget_all(self) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM supervisors")

    def sign_in(self, name: str, pin: str) -> str | None:
        """Gives his pass, or None if the name or the PIN is wrong."""
        with self._store.reading() as db:
            found = db.execute("SELECT salt, pin FROM supervisors WHERE key = ?", (_key(name),)).fetchone()
        salt, right = found or (b"", b"")
        if not hmac.compare_digest(_hashed("".join(pin.split()), salt), right):
            return None
        shown, now = secrets.token_urlsafe(24), self._clock()
        with self._store.writing() as db:
            db.execute("DELETE FROM sessions WHERE used < ?", (now - IDLE_S,))
            db.execute("INSERT INTO sessions VALUES (?, ?, ?)", (_id(shown), _key(name), now))
        return shown

    def sign_out(self, shown: str) -> None:
        with self._store.writing() as db:
            db.execute("DELETE FROM sessions WHERE id = ?", (_id(shown),))

    def who(self, shown: str) -> Supervisor | None:
        query = (
            "SELECT name, is_manager, used FROM sessions JOIN supervisors ON key = supervisor WHERE id = ? AND used > ?"
        )
        with self._store.reading() as db:
            found = db.execute(query, (_id(shown), self._clock() - IDLE_S)).fetchone()
        if found and found[2] < self._clock() - _NOTED_EVERY_S:
            with suppress(PitError), self._store.writing(surely=False) as db:
                db.execute("UPDATE sessions SET used = ? WHERE id = ?", (self._clock(), _id(shown)))
        return Supervisor(name=found[0], is_manager=found[1]) if found else None


def _check(db: Db) -> None:
    count, managers = db.execute("SELECT count(*), total(is_manager) FROM supervisors").fetchone()
    if not managers:
        raise Refused(Text("the pit needs a manager. Add another first"))
    if count > MOST:
        raise Refused(Text("a pit has at most {most} supervisors. Remove one first", most=MOST))


def _key(name: str) -> str:
    """A name as a phone's keyboard may give it: in any case, and with or without its accents."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split()).casefold()).replace("’", "'")
    return "".join(letter for letter in letters if letter.isprintable() and not "\u0300" <= letter <= "\u036f")


def _hashed(pin: str, salt: bytes) -> bytes:
    return hashlib.scrypt(pin.encode(errors="replace"), salt=salt, n=2**14, r=8, p=1)


def _id(shown: str) -> bytes:
    return hashlib.sha256(shown.encode(errors="replace")).digest()
