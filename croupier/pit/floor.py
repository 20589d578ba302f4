"""The tables that a pit follows. It takes each event once, however often and by whichever way it comes."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from croupier.game.text import Refused, Text, verbatim
from croupier.pit import alerts, reports
from croupier.pit.presence import BROKER, Presence, Trouble
from croupier.pit.standing import Event, Json, Standing, standing_after
from croupier.pit.store import Db, PitError, Store
from croupier.record.rows import UNREADABLE

MOST_TABLES = 1000
_EVENTS_KEPT = 1000
"""Of each table, for its tile to tell what happened last."""


@dataclass
class Followed:
    """One table's stream."""

    id: str
    last: int = 0
    known_from: int = 0
    """The table's latest event when the pit first met it."""
    on_broker: bool = False
    label: str = ""
    address: str = ""
    standing: Standing = field(default_factory=Standing)

    @property
    def name(self) -> Text:
        if self.id == BROKER:
            return Text("Broker")
        if self.label or not self.standing.number:
            return verbatim(self.label or self.address or self.id)
        return Text("Table {number}", number=self.standing.number)


class Link(NamedTuple):
    """Where a table is asked. Only one that was paired has a token, and only that one is followed at every start."""

    url: str
    token: str | None = None
    stream: str | None = None


class TileSource(NamedTuple):
    """What one tile is made from."""

    followed: Followed
    link: Link | None
    trouble: Trouble | None
    """None while it is live."""


class Floor:
    """Safe to call from any thread. Raises PitError, and has then changed nothing."""

    def __init__(self, store: Store, given: Sequence[str], warn: Callable[[str], object]) -> None:
        self.store, self.given, self._warn, self._lock = store, tuple(given), warn, threading.RLock()
        with store.reading() as db:
            self._streams = {
                id: replace(Followed(id, *columns), standing=Standing.model_validate_json(standing))
                for id, *columns, standing in db.execute("SELECT * FROM streams ORDER BY rowid").fetchall()
            }
            saved = {link.url: link for link in map(Link._make, db.execute("SELECT * FROM links ORDER BY rowid"))}
        self.links = {url: saved.get(url, Link(url)) for url in given} | {k: v for k, v in saved.items() if v.token}
        """It is replaced and never changed, since other threads read it."""
        self.presence = Presence()
        self._was_lost: dict[str, bool] = {}
        self.revision = 0
        """It changes whenever the alerts do."""
        self.problem: str | None = None

    def places(self) -> list[TileSource]:
        """Those given at the start, in their order; then those that were paired; then the broker's."""
        with self._lock:
            linked = {link.stream for link in self.links.values()}
            others = [it for it in self._streams.values() if it.on_broker and it.id not in linked]
            return [self._place(self._followed(link), link) for link in self.links.values()] + [
                self._place(it, None) for it in others
            ]

    def place(self, id: str) -> TileSource:
        if found := next((place for place in self.places() if place.followed.id == id), None):
            return found
        raise Refused(Text("the pit no longer follows that table"))

    def known(self, stream: str) -> Followed:
        """Also one that is no longer followed, and the broker."""
        return self._streams.get(stream) or Followed(stream)

    def last(self, stream: str | None) -> int:
        return self._streams[stream].last if stream in self._streams else 0

    def meet(self, stream: str, latest: int, link: Link | None = None) -> None:
        """Notes that this stream is at the link's address, or with none, on the broker."""
        with self._lock:
            known = self._streams.get(stream)
            if known and (self.links.get(link.url) == link._replace(stream=stream) if link else known.on_broker):
                return
            if len(self.places()) >= MOST_TABLES and not (link and link.url in self.links):
                raise Refused(Text("a pit follows at most {most} tables. Remove one first", most=MOST_TABLES))
            now = known or Followed(stream, known_from=latest, label=self._former_label(link))
            now = replace(now, address=urlsplit(link.url).netloc) if link else replace(now, on_broker=True)
            with self._changing(surely=bool(link and link.token)) as db:
                self._save(db, now)
                links = self._linked(db, link._replace(stream=stream)) if link else self.links
            self._streams[stream], self.links = now, links

    def rewind(self, stream: str, latest: int) -> None:
        """For a table whose folder was put back from a copy, and whose numbers have gone back with it."""
        with self._lock:
            with self._changing() as db:
                alerts.settle_all(db, stream)
            self._amend(stream, last=0, known_from=latest)

    def rename(self, stream: str, label: str) -> None:
        if stream not in self._streams:
            raise Refused(Text("a table can be named once it has answered"))
        self._amend(stream, label=label)

    def remove(self, id: str) -> None:
        """Its figures stay in the reports."""
        with self._lock:
            followed, link, _ = self.place(id)
            if link and link.url in self.given:
                raise Refused(Text("this table is named in the pit's command. Start the pit without it"))
            with self._changing() as db:
                db.execute("DELETE FROM links WHERE url = ?", (link and link.url,))
                db.execute("DELETE FROM alerts WHERE stream = ?", (id,))
                self._save(db, now := replace(followed, on_broker=False))
            self._streams[id], self.links = now, {url: it for url, it in self.links.items() if it != link}
            self._was_lost.pop(id, None)

    def take(self, stream: str, bodies: Iterable[Json], *, has_all: bool) -> bool:
        """False if it stopped at a gap. Where the sender `has_all` that the table still keeps, a gap is passed over."""
        with self._lock:
            now, is_whole, has_alerted = replace(self._streams[stream]), True, False
            with self.store.writing(surely=False) as db:
                for body in bodies:
                    if body["id"] > now.last + 1 and not has_all:
                        is_whole = False
                        break
                    if body["id"] > now.last:
                        has_alerted |= self._take(db, now, body)
                self._save(db, now)
                db.execute("DELETE FROM events WHERE stream = ? AND id <= ?", (stream, now.last - _EVENTS_KEPT))
            if now.last > self.last(stream):
                self.presence.reprieve(stream)
            self._streams[stream], self.problem = now, None
            self.revision += has_alerted
            return is_whole

    def events(self, stream: str) -> list[Json]:
        with self.store.reading() as db:
            found = db.execute("SELECT body FROM events WHERE stream = ? ORDER BY id", (stream,)).fetchall()
        return [json.loads(body) for (body,) in found]

    def cannot_store(self, error: PitError) -> None:
        if self.problem != str(error):
            self._warn(str(error))
        self.problem = str(error)

    def look_for_the_lost(self) -> None:
        """Raises an alert for each table that stays lost, and settles it when the table is heard again.

        One that is switched off after its closing raises none, nor does one that never answered. All those that are
        lost with the broker share one alert, and nothing is said of each.
        """
        with self._lock:
            troubles: dict[str, Trouble | None] = {BROKER: None}
            for followed, _, trouble in self.places():
                if followed.standing.seance in (None, "closed"):
                    troubles[followed.id] = None
                else:
                    troubles[BROKER if trouble == "no_broker" else followed.id] = trouble
            long_missed = self.presence.long_missed([id for id, trouble in troubles.items() if trouble])
            for id, trouble in troubles.items():
                is_lost = trouble is not None
                if is_lost != self._was_lost.get(id) and is_lost == (id in long_missed):
                    with self._changing(surely=False) as db:
                        cause = alerts.Cause("lost", is_lost, detail=trouble or "")
                        alerts.note(db, id, cause, datetime.now(UTC).isoformat())
                    self._was_lost[id] = is_lost

    def open_alerts(self) -> list[alerts.Alert]:
        shown = {BROKER, *(place.followed.id for place in self.places())}
        with self.store.reading() as db:
            return [it for it in alerts.every(db) if it.stream in shown or it.settled]

    def take_alert(self, id: int, name: str) -> alerts.Alert | None:
        with self._lock, self._changing() as db:
            return alerts.take(db, id, name)

    def _followed(self, link: Link) -> Followed:
        address = urlsplit(link.url).netloc
        return self._streams[link.stream] if link.stream else Followed(address, address=address)

    def _place(self, followed: Followed, link: Link | None) -> TileSource:
        trouble = self.presence.trouble_on_broker(followed.id)
        return TileSource(
            followed, link, self.presence.trouble_at(link.url, link.stream) if trouble and link else trouble
        )

    def _former_label(self, link: Link | None) -> str:
        """A table keeps its name when it begins a new stream, as it does when it is restored to a new folder."""
        old = link and self.links.get(link.url)
        return self._followed(old).label if link and old and old.token == link.token else ""

    def _linked(self, db: Db, link: Link) -> dict[str, Link]:
        """The links with this one among them. A table that is paired again at a new address has left the old."""
        old = self.links.get(link.url)
        if old and old.stream not in (None, link.stream):
            alerts.settle_all(db, old.stream or "")
        is_paired_anew = link.token != (old.token if old else None)
        left = [it.url for it in self.links.values() if is_paired_anew and it.stream == link.stream and it != old]
        db.executemany("DELETE FROM links WHERE url = ?", [(url,) for url in left])
        update = "ON CONFLICT (url) DO UPDATE SET token = :token, stream = :stream"
        db.execute(f"INSERT INTO links VALUES (:url, :token, :stream) {update}", link._asdict())
        return {url: it for url, it in self.links.items() if url in self.given or url not in left} | {link.url: link}

    def _take(self, db: Db, now: Followed, body: Json) -> bool:
        """Says whether an alert has changed. An event that cannot be read is passed over, so that the rest can come."""
        if now.last and body["id"] > now.last + 1:
            self._warn(
                f"{now.name.en}: it no longer has events {now.last + 1} to {body['id'] - 1}, so the reports lack them"
            )
            alerts.settle_all(db, now.id)
        now.last, before = body["id"], now.standing
        try:
            event = Event.model_validate(body)
            now.standing = standing_after(before, event)
            reports.tally(db, now.id, event, before.croupier)
        except UNREADABLE:
            self._warn(f"{now.name.en}: event {now.last} is not understood. Give the pit and the table one version")
            return False
        kept = {key: value for key, value in body.items() if key != "view"}
        db.execute("REPLACE INTO events VALUES (?, ?, ?)", (now.id, now.last, json.dumps(kept)))
        found, is_history = alerts.causes(event, before, now.standing), event.id <= now.known_from
        return sum(alerts.note(db, now.id, it, event.time.isoformat(), is_history=is_history) for it in found) > 0

    def _amend(self, stream: str, **changes: Any) -> None:
        with self._lock:
            with self._changing() as db:
                self._save(db, now := replace(self._streams[stream], **changes))
            self._streams[stream] = now

    def _save(self, db: Db, it: Followed) -> None:
        row = vars(it) | {"standing": it.standing.model_dump_json()}
        values, update = ", ".join(f":{key}" for key in row), ", ".join(f"{key} = :{key}" for key in list(row)[1:])
        db.execute(f"INSERT INTO streams VALUES ({values}) ON CONFLICT (id) DO UPDATE SET {update}", row)

    @contextmanager
    def _changing(self, *, surely: bool = True) -> Iterator[Db]:
        with self.store.writing(surely=surely) as db:
            yield db
        self.revision += 1
