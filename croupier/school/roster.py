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
    """The trainee and his token. A name that the instructor has released brings its record to the new phone."""
    name, token = tidy(typed), secrets.token_urlsafe(24)
    if not any(sign.isalpha() for sign in name) or len(name) > MAX_NAME:
        raise BadInput(Text("Give a name of 1 to {most} characters, with a letter in it.", most=MAX_NAME))
    known = db.execute("SELECT id, name, released FROM trainees WHERE folded = ?", (name.casefold(),)).fetchone()
    if known and not known["released"]:
        raise SchoolError(
            Text("That name is taken. Add an initial or, if it is yours, ask the instructor to let you rejoin.")
        )
    if known:
        db.execute("UPDATE trainees SET token = ?, released = 0 WHERE id = ?", (_digest(token), known["id"]))
        return Trainee(known["id"], known["name"]), token
    if db.execute("SELECT count(*) FROM trainees").fetchone()[0] >= MAX_TRAINEES:
        raise SchoolError(
            Text("The class is full at {most} trainees. Ask the instructor to delete some.", most=MAX_TRAINEES)
        )
    row = name, name.casefold(), _digest(token), now
    added = db.execute("INSERT INTO trainees (name, folded, token, seen) VALUES (?, ?, ?, ?)", row)
    return Trainee(added.lastrowid or 0, name), token


def recognise(db: Db, token: str) -> Trainee:
    row = db.execute("SELECT id, name FROM trainees WHERE token = ?", (_digest(token),)).fetchone()
    if row is None:
        raise NotLetIn(Text("Join the class first."))
    return Trainee(*row)


def find(db: Db, trainee: int) -> Trainee:
    row = db.execute("SELECT id, name FROM trainees WHERE id = ?", (trainee,)).fetchone()
    if row is None:
        raise Unknown
    return Trainee(*row)


def note_activity(db: Db, trainee: int, doing: str, now: int) -> None:
    db.execute("UPDATE trainees SET seen = ?, doing = ? WHERE id = ?", (now, doing, trainee))


def release(db: Db, trainee: int) -> None:
    db.execute("UPDATE trainees SET released = 1 WHERE id = ?", (find(db, trainee).id,))


def delete(db: Db, trainee: int) -> None:
    db.execute("DELETE FROM trainees WHERE id = ?", (find(db, trainee).id,))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
