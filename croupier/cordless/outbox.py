"""On the sabot's own computer: the table that it is paired with, and the sealed sightings that it has not yet taken."""

import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding

from croupier.cordless.link import Kept
from croupier.record import database
from vision.errors import VisionError

_SCHEMA = """
CREATE TABLE pairing (address TEXT NOT NULL, certificate BLOB NOT NULL, pass TEXT NOT NULL);
CREATE TABLE sightings (number INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT, sealed BLOB NOT NULL);
CREATE TRIGGER name AFTER INSERT ON sightings BEGIN
    UPDATE sightings SET id = 'sabot:' || new.number || ':' || hex(randomblob(8)) WHERE number = new.number;
END;
"""
_TO_FORMAT_2 = """
ALTER TABLE sightings ADD COLUMN run TEXT;
ALTER TABLE sightings ADD COLUMN time REAL;
ALTER TABLE sightings ADD COLUMN gap INTEGER NOT NULL DEFAULT 0;
"""
# An id has a random part, so that a sabot whose disk was replaced does not repeat one.
_LAYOUT = database.Layout(
    "a croupier sabot's outbox",
    b"CRSB",
    2,
    _SCHEMA + _TO_FORMAT_2,
    "PRAGMA synchronous = FULL",
    upgrades=(_TO_FORMAT_2,),
)


class Pairing(NamedTuple):
    address: str
    """HOST:PORT"""
    certificate: x509.Certificate
    shown: str
    """The pass."""


class Outbox:
    """Safe to call from any thread. A failure of its disk is raised as a VisionError."""

    def __init__(self, folder: Path) -> None:
        self._path, self._changed = folder / "outbox.sqlite", threading.Condition()
        self.run = secrets.token_hex(8)
        """Another at each start, since the clock that times the sightings starts again."""
        with self._work(), ExitStack() as held:
            held.callback(database.claim(self._path, "sabot").release)
            self._db = held.enter_context(closing(database.connect(self._path, _LAYOUT)))
            self.close = held.pop_all().close

    def pairing(self) -> Pairing | None:
        with self._work():
            found = self._db.execute("SELECT * FROM pairing").fetchone()
        return Pairing(found[0], x509.load_der_x509_certificate(found[1]), found[2]) if found else None

    def pair(self, pairing: Pairing) -> int:
        """Gives the number of sightings that were kept for another table, which no other can open, and are dropped."""
        certificate = pairing.certificate.public_bytes(Encoding.DER)
        with self._work(), self._db:
            self._db.execute("BEGIN")
            others = "DELETE FROM sightings WHERE NOT EXISTS (SELECT 1 FROM pairing WHERE certificate = ?) AND gap = ?"
            _, dropped = (self._db.execute(others, [certificate, gap]).rowcount for gap in (True, False))
            self._db.execute("DELETE FROM pairing")
            self._db.execute("INSERT INTO pairing VALUES (?, ?, ?)", (pairing.address, certificate, pairing.shown))
        return dropped

    def put(self, sealed: bytes, *, gap: bool = False) -> None:
        with self._work():
            row = sealed, self.run, time.monotonic(), gap
            self._db.execute("INSERT INTO sightings (sealed, run, time, gap) VALUES (?, ?, ?, ?)", row)
            self._changed.notify_all()

    def after(self, stored: str, patience_s: float) -> Kept | None:
        """Forgets the sighting that the table has stored, and gives the oldest of the others."""
        with self._work():
            if (kept := self._oldest()) and kept[1].id == stored:
                self._db.execute("DELETE FROM sightings WHERE number = ?", [kept[0]])
            kept = self._changed.wait_for(self._oldest, patience_s)
        return kept[1] if kept else None

    def _oldest(self) -> tuple[int, Kept] | None:
        query = "SELECT number, id, sealed, run, time, gap FROM sightings ORDER BY number LIMIT 1"
        for number, id, sealed, run, seen, gap in self._db.execute(query).fetchall():
            now, earlier = (seen, None) if run in (self.run, None) else (None, (run, seen))
            return number, Kept(id=id, sealed=sealed, time=now, earlier=earlier, gap=gap)
        return None

    @contextmanager
    def _work(self) -> Iterator[None]:
        with self._changed, database.reported(self._path, "cannot be kept", VisionError):
            yield
