"""The class's SQLite file."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from pathlib import Path

from croupier.record import database
from croupier.school.alphabet import unaccented
from croupier.school.errors import StoreError

FORMAT = 3
FILE_NAME = "school.sqlite"

# Ids are never given twice, so a page that was left open cannot answer for a deleted trainee's successor.
_FORMAT_1 = """
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE trainees (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, folded TEXT NOT NULL UNIQUE,
    token TEXT NOT NULL UNIQUE, released INTEGER NOT NULL DEFAULT 0, seen INTEGER NOT NULL, doing TEXT
);
CREATE TABLE exams (
    id INTEGER PRIMARY KEY AUTOINCREMENT, terms TEXT NOT NULL, house TEXT NOT NULL, out_of INTEGER NOT NULL,
    time INTEGER NOT NULL, closed INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE papers (
    exam INTEGER NOT NULL REFERENCES exams, number INTEGER NOT NULL, exercise TEXT NOT NULL, PRIMARY KEY (exam, number)
);
CREATE TABLE items (
    id INTEGER PRIMARY KEY AUTOINCREMENT, trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE,
    drill TEXT NOT NULL, exam INTEGER REFERENCES exams, number INTEGER NOT NULL, done INTEGER NOT NULL DEFAULT 0,
    run TEXT NOT NULL, attempt TEXT NOT NULL, exercise TEXT NOT NULL
);
CREATE INDEX items_by_trainee ON items (trainee, exam, drill);
CREATE TABLE marks (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, drill TEXT NOT NULL, exam INTEGER,
    skill TEXT NOT NULL, time INTEGER NOT NULL, outcome TEXT NOT NULL, points INTEGER NOT NULL,
    out_of INTEGER NOT NULL, ms INTEGER, named INTEGER, remedied INTEGER
);
CREATE INDEX marks_by_trainee ON marks (trainee, exam);
CREATE TABLE memories (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, drill TEXT NOT NULL, skill TEXT NOT NULL,
    box INTEGER NOT NULL, step INTEGER NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (trainee, drill, skill)
);
CREATE TABLE practicals (
    id INTEGER PRIMARY KEY AUTOINCREMENT, trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE,
    finished INTEGER NOT NULL DEFAULT 0, record TEXT NOT NULL
);
"""
# Format 1 kept no time with a name that was open to rejoining, so such a name is closed.
_TO_FORMAT_2 = """
ALTER TABLE trainees RENAME COLUMN released TO released_until;
UPDATE trainees SET released_until = 0;
ALTER TABLE exams ADD COLUMN audition TEXT;
ALTER TABLE practicals ADD COLUMN time INTEGER;
CREATE TABLE auditions (
    id INTEGER PRIMARY KEY AUTOINCREMENT, trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE,
    exam INTEGER REFERENCES exams, time INTEGER NOT NULL, done INTEGER NOT NULL DEFAULT 0,
    checklist TEXT NOT NULL DEFAULT '{}', script TEXT NOT NULL
);
CREATE INDEX auditions_by_trainee ON auditions (trainee, exam);
CREATE TABLE acts (
    audition INTEGER NOT NULL REFERENCES auditions ON DELETE CASCADE, turn INTEGER NOT NULL, kind TEXT NOT NULL,
    value TEXT NOT NULL, ms INTEGER NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (audition, turn)
) WITHOUT ROWID;
CREATE TABLE assignments (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, skill TEXT NOT NULL, to_go INTEGER NOT NULL,
    PRIMARY KEY (trainee, skill)
);
"""
# All that an older class holds is Chemin de Fer, and its exams keep the rule for passing that they were set under.
_GAME = "game TEXT NOT NULL DEFAULT 'chemin-de-fer'"
_COURSE_3 = f"""
ALTER TABLE trainees ADD COLUMN rejoining_key TEXT;
UPDATE trainees SET rejoining_key = hex(randomblob(4));
ALTER TABLE trainees ADD COLUMN joined INTEGER NOT NULL DEFAULT 1;
ALTER TABLE exams ADD COLUMN {_GAME};
ALTER TABLE exams ADD COLUMN each_part INTEGER NOT NULL DEFAULT 0;
ALTER TABLE exams ADD COLUMN gate TEXT;
ALTER TABLE items ADD COLUMN {_GAME};
ALTER TABLE auditions ADD COLUMN {_GAME};
ALTER TABLE practicals ADD COLUMN {_GAME};
ALTER TABLE marks ADD COLUMN {_GAME};
ALTER TABLE marks ADD COLUMN task TEXT;
CREATE INDEX marks_by_task ON marks (trainee, game, task, time) WHERE task IS NOT NULL;

ALTER TABLE marks ADD COLUMN audition INTEGER REFERENCES auditions ON DELETE CASCADE;
CREATE TABLE acted (trainee INTEGER, time INTEGER, exam INTEGER, audition INTEGER, PRIMARY KEY (trainee, time, exam));
INSERT OR IGNORE INTO acted SELECT trainee, acts.time, coalesce(exam, 0), id FROM acts JOIN auditions ON id = audition;
UPDATE marks SET audition = (
    SELECT audition FROM acted WHERE (trainee, time, exam) = (marks.trainee, marks.time, coalesce(marks.exam, 0))
) WHERE drill = 'audition';
DROP TABLE acted;
CREATE INDEX marks_by_audition ON marks (audition) WHERE audition IS NOT NULL;

ALTER TABLE memories RENAME TO old_memories;
CREATE TABLE memories (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, drill TEXT NOT NULL, skill TEXT NOT NULL,
    box INTEGER NOT NULL, step INTEGER NOT NULL, time INTEGER NOT NULL, {_GAME},
    PRIMARY KEY (trainee, game, drill, skill)
);
INSERT INTO memories (trainee, drill, skill, box, step, time) SELECT * FROM old_memories;
DROP TABLE old_memories;

ALTER TABLE assignments RENAME TO old_assignments;
CREATE TABLE assignments (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, skill TEXT NOT NULL, to_go INTEGER NOT NULL,
    {_GAME}, PRIMARY KEY (trainee, game, skill)
);
INSERT INTO assignments (trainee, skill, to_go) SELECT * FROM old_assignments ORDER BY rowid;
DROP TABLE old_assignments;

CREATE TABLE courses (game TEXT PRIMARY KEY, learnt INTEGER NOT NULL DEFAULT 1, plan TEXT);
INSERT INTO courses (game) SELECT 'chemin-de-fer' FROM trainees UNION SELECT game FROM exams;
CREATE TABLE lessons_read (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, game TEXT NOT NULL, task TEXT NOT NULL,
    time INTEGER NOT NULL, PRIMARY KEY (trainee, game, task)
);
CREATE TABLE waivers (
    trainee INTEGER NOT NULL REFERENCES trainees ON DELETE CASCADE, game TEXT NOT NULL, gate TEXT NOT NULL,
    time INTEGER NOT NULL, PRIMARY KEY (trainee, game, gate)
);
"""
_TABLES_3 = """
ALTER TABLE practicals ADD COLUMN table_number INTEGER NOT NULL DEFAULT 1;
ALTER TABLE practicals ADD COLUMN exam INTEGER REFERENCES exams;
ALTER TABLE practicals ADD COLUMN accomplice INTEGER REFERENCES trainees ON DELETE SET NULL;
ALTER TABLE practicals ADD COLUMN inspector INTEGER REFERENCES trainees ON DELETE SET NULL;
ALTER TABLE practicals ADD COLUMN ended INTEGER;
ALTER TABLE marks ADD COLUMN turn INTEGER REFERENCES practicals ON DELETE CASCADE;
ALTER TABLE marks ADD COLUMN coup INTEGER;
ALTER TABLE marks ADD COLUMN changed_because TEXT;
CREATE INDEX marks_by_turn ON marks (turn, coup) WHERE turn IS NOT NULL;
CREATE TABLE incidents (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, title TEXT NOT NULL, game TEXT NOT NULL,
    file TEXT NOT NULL
);
CREATE TABLE incident_items (
    item INTEGER PRIMARY KEY REFERENCES items ON DELETE CASCADE,
    incident INTEGER NOT NULL REFERENCES incidents ON DELETE CASCADE
);
"""
_UPGRADES = (_TO_FORMAT_2, _COURSE_3 + _TABLES_3)
_PRAGMAS = "PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
LAYOUT = database.Layout(
    "a school's record", b"CRPS", FORMAT, _FORMAT_1 + "".join(_UPGRADES), _PRAGMAS, patience_s=5, upgrades=_UPGRADES
)

Db = sqlite3.Connection


class Store:
    """Safe to use from any thread. One school at a time may have the folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.run = secrets.token_hex(4)
        """Tells this start of the server from the last."""
        self._mutex, self._surveying = threading.Lock(), threading.Lock()
        with self._reported("cannot be opened"), ExitStack() as held:
            held.callback(database.claim(self.path, "school").release)
            self._db = held.enter_context(closing(database.connect(self.path, LAYOUT)))
            self._surveyor = held.enter_context(closing(database.connect(self.path, LAYOUT, write=False)))
            for db in (self._db, self._surveyor):
                db.row_factory = sqlite3.Row
                db.create_function("unaccented", 1, unaccented, deterministic=True)
            self._held = held.pop_all()

    def close(self) -> None:
        with self._surveying, self._mutex:
            self._held.close()

    @contextmanager
    def work(self, *, durable: bool = False) -> Iterator[Db]:
        """One transaction. Any survives the program's death; a durable one waits for the disk, against a power cut."""
        with self._mutex, self._reported("cannot be read or written"), self._db:
            self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._db.execute("BEGIN")
            yield self._db

    @contextmanager
    def survey(self) -> Iterator[Db]:
        """A snapshot to read, on a connection of its own: adding up the whole class must not hold up anybody's coup."""
        with self._surveying, self._reported("cannot be read"), self._surveyor:
            self._surveyor.execute("BEGIN")
            yield self._surveyor

    def scrub(self) -> None:
        """Deleted rows are zeroed in the main file, but linger in the write-ahead log until it is emptied."""
        with self._surveying, self._mutex, self._reported("cannot be written"):
            self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def setting(self, key: str, first: str) -> str:
        """The stored value. `first` becomes it if there is none."""
        with self.work(durable=True) as db:
            db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (key, first))
            return str(db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()[0])

    def _reported(self, what: str) -> AbstractContextManager[None]:
        return database.reported(self.path, what, _store_error)


def _store_error(line: str) -> StoreError:
    return StoreError(line)
