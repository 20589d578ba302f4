"""Who is in the class. A trainee is a name, and a token that his phone keeps."""

import hashlib
import secrets
import unicodedata
from typing import NamedTuple

from croupier.game.text import Text
from croupier.school.errors import BadInput, NotLetIn, SchoolError, Unknown
from croupier.school.store import Db

MAX_TRAINEES = 1000
MAX_NAME = 60
REJOIN_MS = 10 * 60_000
"""How long a name stays open: time for a class to scan a code, and not for a namesake to come another day."""
_CODE_SIGNS = "ACDEFHJKMNPRTUVWXY3479"
"""None that can be taken for another on a projector."""


class Trainee(NamedTuple):
    id: int
    name: str


def new_code() -> str:
    return "".join(secrets.choice(_CODE_SIGNS) for _ in range(8))


def is_code(typed: str, code: str) -> bool:
    return secrets.compare_digest("".join(filter(str.isalnum, typed)).upper().encode(), code.encode())


def tidy(text: str) -> str:
    """On one line, without the invisible signs that would let two names look alike."""
    signs = (sign for sign in " ".join(text.split()) if unicodedata.category(sign) not in ("Cc", "Cf", "Cs"))
    return unicodedata.normalize("NFC", "".join(signs)).strip()


def join(db: Db, typed: str, now: int) -> tuple[Trainee, str]:
    """The trainee and his token. A name that is open to rejoining brings its record to the new phone."""
    name, token = _name(typed), secrets.token_urlsafe(24)
    known = db.execute("SELECT * FROM trainees WHERE folded = ?", (name.casefold(),)).fetchone()
    if known and known["released_until"] <= now:
        raise SchoolError(
            Text("That name is taken. Add an initial or, if it is yours, ask the instructor to let you rejoin.")
        )
    if known:
        db.execute("UPDATE trainees SET token = ?, released_until = 0 WHERE id = ?", (_digest(token), known["id"]))
        return Trainee(known["id"], known["name"]), token
    if db.execute("SELECT count(*) FROM trainees").fetchone()[0] >= MAX_TRAINEES:
        raise SchoolError(
            Text("The class is full at {most} trainees. Ask the instructor to delete some.", most=MAX_TRAINEES)
        )
    row = name, name.casefold(), _digest(token), now
    added = db.execute("INSERT INTO trainees (name, folded, token, seen) VALUES (?, ?, ?, ?)", row)
    return Trainee(added.lastrowid or 0, name), token


def recognise(db: Db, token: str) -> Trainee:
    """A name whose own phone is still in use is closed to rejoining."""
    row = db.execute("SELECT * FROM trainees WHERE token = ?", (_digest(token),)).fetchone()
    if row is None:
        raise NotLetIn(Text("Join the class first."))
    if row["released_until"]:
        release(db, row["id"], until=0)
    return Trainee(row["id"], row["name"])


def rename(db: Db, trainee: int, typed: str) -> None:
    name = _name(typed)
    if db.execute("SELECT 1 FROM trainees WHERE folded = ? AND id != ?", (name.casefold(), trainee)).fetchone():
        raise SchoolError(Text("That name is taken. Add an initial."))
    db.execute("UPDATE trainees SET name = ?, folded = ? WHERE id = ?", (name, name.casefold(), trainee))


def sign_out(db: Db, trainee: int, now: int) -> None:
    """His token stops working, and his name is open for a while so that he can move to another phone."""
    db.execute("UPDATE trainees SET token = ? WHERE id = ?", (_digest(secrets.token_urlsafe(24)), trainee))
    release(db, trainee, now + REJOIN_MS)


def find(db: Db, trainee: int) -> Trainee:
    row = db.execute("SELECT id, name FROM trainees WHERE id = ?", (trainee,)).fetchone()
    if row is None:
        raise Unknown
    return Trainee(*row)


def note_activity(db: Db, trainee: int, doing: str, now: int) -> None:
    db.execute("UPDATE trainees SET seen = ?, doing = ? WHERE id = ?", (now, doing, trainee))


def release(db: Db, trainee: int | None, until: int) -> None:
    """Opens his name, or everybody's, to rejoining until that time."""
    whose = trainee and find(db, trainee).id
    db.execute("UPDATE trainees SET released_until = ? WHERE id = coalesce(?, id)", (until, whose))


def released_until(db: Db, trainee: int, now: int) -> int | None:
    (until,) = db.execute("SELECT released_until FROM trainees WHERE id = ?", (trainee,)).fetchone()
    return int(until) if until > now else None


def delete(db: Db, trainee: int) -> None:
    db.execute("DELETE FROM trainees WHERE id = ?", (find(db, trainee).id,))


def _name(typed: str) -> str:
    name = tidy(typed)
    if not any(sign.isalpha() for sign in name) or len(name) > MAX_NAME:
        raise BadInput(Text("Give a name of 1 to {most} characters, with a letter in it.", most=MAX_NAME))
    return name


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
