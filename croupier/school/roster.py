"""Who is in the class. A trainee is a name, a token that his phone keeps, and a key that gets him another phone."""

import hashlib
import re
import secrets
import sqlite3
import unicodedata
from typing import NamedTuple

from croupier.game.text import Text
from croupier.school.alphabet import unaccented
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


def join(db: Db, typed: str, now: int, key: str = "") -> tuple[Trainee, str]:
    """The trainee and his token. A name that is in use needs its key, unless the instructor has opened it."""
    name, token = _name(typed), secrets.token_urlsafe(24)
    known = db.execute("SELECT * FROM trainees WHERE folded = ?", (name.casefold(),)).fetchone() or _meant(
        db, name, key
    )
    if known and known["joined"] and known["released_until"] <= now and not is_code(key, known["rejoining_key"]):
        taken = Text(
            "That name is taken. If it is yours, give your key: the instructor has it. If not, add an initial."
        )
        raise SchoolError(Text("That is not the key of this name. Ask the instructor for it.") if key else taken)
    if key and not known:
        raise SchoolError(Text("Nobody has that name and key. Check both, or leave the key out if you are new."))
    trainee = Trainee(known["id"], known["name"]) if known else _add(db, name)
    row = _digest(token), now, trainee.id
    db.execute("UPDATE trainees SET token = ?, seen = ?, joined = 1, released_until = 0 WHERE id = ?", row)
    return trainee, token


def enrol(db: Db, name: str) -> None:
    """Puts a name on the roster. It waits there for the first phone that takes it."""
    _add(db, _name(name))


def waiting(db: Db) -> list[str]:
    """The names on the roster that nobody has taken."""
    return [name for (name,) in db.execute("SELECT name FROM trainees WHERE NOT joined ORDER BY unaccented(name)")]


def loosely(name: str) -> tuple[str, ...]:
    """The same for a name with or without its accents and hyphens, and whichever way round."""
    return tuple(sorted(re.findall(r"\w+", unaccented(name))))


def key_of(db: Db, trainee: int) -> str:
    return str(db.execute("SELECT rejoining_key FROM trainees WHERE id = ?", (trainee,)).fetchone()[0])


def change_key(db: Db, trainee: int) -> None:
    """Whoever had the old key may be using it, so his phone is signed out too."""
    db.execute("UPDATE trainees SET rejoining_key = ? WHERE id = ?", (new_code(), find(db, trainee).id))
    sign_out(db, trainee)


def everybody(db: Db) -> list[Trainee]:
    return [Trainee(*row) for row in db.execute("SELECT id, name FROM trainees ORDER BY unaccented(name)")]


def recognise(db: Db, token: str) -> Trainee:
    """A name whose own phone is still in use is closed to rejoining."""
    row = db.execute("SELECT * FROM trainees WHERE token = ?", (_digest(token),)).fetchone()
    if row is None:
        raise NotLetIn(Text("Join the class first."))
    if row["released_until"]:
        release(db, row["id"], until=0)
    return Trainee(row["id"], row["name"])


def rename(db: Db, trainee: int, typed: str) -> None:
    """One who picked the wrong name on the roster takes his own with its key, and the other waits there again."""
    name, before = _name(typed), find(db, trainee).name
    others = db.execute("SELECT * FROM trainees WHERE id != ?", (trainee,)).fetchall()
    alike = [row for row in others if loosely(row["name"]) == loosely(name)]
    if any(row["joined"] for row in alike):
        raise SchoolError(Text("That name is taken. Add an initial."))
    naming = "UPDATE trainees SET name = ?, folded = ?, rejoining_key = ? WHERE id = ?"
    if not (own := max(alike, key=lambda row: row["folded"] == name.casefold(), default=None)):
        db.execute(naming, (name, name.casefold(), key_of(db, trainee), trainee))
        return
    db.execute(naming, ("", "", "", trainee))  # No two rows may have one name, even for a moment.
    db.execute(naming, (before, before.casefold(), new_code(), own["id"]))  # He has seen its old key.
    db.execute(naming, (own["name"], own["folded"], own["rejoining_key"], trainee))


def sign_out(db: Db, trainee: int) -> None:
    db.execute("UPDATE trainees SET token = ? WHERE id = ?", (_unused_token(), trainee))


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


def is_name(name: str) -> bool:
    return any(sign.isalpha() for sign in name) and len(name) <= MAX_NAME


def _meant(db: Db, name: str, key: str) -> sqlite3.Row | None:
    """The name in the class that he has typed another way. Of several, the one whose key he gives, or a free one."""
    his = loosely(name)
    alike = [row for row in db.execute("SELECT * FROM trainees") if loosely(row["name"]) == his]
    return max(alike, key=lambda row: (is_code(key, row["rejoining_key"]), not row["joined"]), default=None)


def _add(db: Db, name: str) -> Trainee:
    if db.execute("SELECT count(*) FROM trainees").fetchone()[0] >= MAX_TRAINEES:
        raise SchoolError(
            Text("The class is full at {most} trainees. Ask the instructor to delete some.", most=MAX_TRAINEES)
        )
    row, columns = (
        (name, name.casefold(), _unused_token(), new_code()),
        "name, folded, token, rejoining_key, seen, joined",
    )
    return Trainee(db.execute(f"INSERT INTO trainees ({columns}) VALUES (?, ?, ?, ?, 0, 0)", row).lastrowid or 0, name)


def _unused_token() -> str:
    return _digest(secrets.token_urlsafe(24))


def _name(typed: str) -> str:
    if not is_name(name := tidy(typed)):
        raise BadInput(Text("Give a name of 1 to {most} characters, with a letter in it.", most=MAX_NAME))
    return name


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
