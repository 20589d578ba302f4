"""The one place where cameras, table, lamps, voice and pages are put together.

    Replay         inputs and table, with the record in memory and a recording's clock: `watch` and `bench`
    open_station   the same with a journal on the disk, cameras and lamps
    live_table     a station with its events, voice and pages: `table` and `demo`
    open_school    a class with its pages, and a station for each real table with a camera: `school`
    open_pit       many tables' events, and their page: `pit`

Each imports its own parts, so that `watch` does not wait for pages, settings and lamps that it never uses.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from croupier.config.zones import Zones
from croupier.game.play.state import Verdict, judgement, verdict
from croupier.game.rules.coup import Fault
from croupier.game.rules.house import STANDARD, House
from croupier.game.text import Language
from croupier.record.journal import Journal
from croupier.table.inputs.intake import Inputs
from croupier.table.inputs.overhead import Shown
from croupier.table.table import Table
from vision.overhead.events import Scene
from vision.sources.address import cordless_view

if TYPE_CHECKING:
    from fastapi import FastAPI

    from croupier.config.outside import Broker
    from croupier.config.settings import Settings
    from croupier.table.setup import Setup
    from croupier.table.station import Camera, CameraFactory, Options, OverheadFactory, Station
    from croupier.web.common.server import Tls
    from croupier.web.pit.access import Podium
    from croupier.web.school.access import Classroom
    from croupier.web.table.event_routes import Feed


class Replay:
    """A table that follows a recording as fast as it is fed, and keeps nothing."""

    def __init__(self, house: House, language: Language = "en", zones: Zones | None = None) -> None:
        self._time = 0.0
        self.table = Table(Journal(None, write=True), house, open_play=False, language=language, clock=self._clock)
        self.inputs = Inputs(self.table, zones)
        self._call, self._coups_told = self.table.view().call, 0

    @property
    def fault(self) -> Fault | None:
        return judgement(self.table.game).fault

    def saw(self, scenes: Iterable[Scene]) -> Iterator[Shown | str | Verdict]:
        """Each face that is read, each new call, and the verdict when a coup ends."""
        for scene in scenes:
            self._time = scene.time
            self.inputs.saw(scene)
            yield from self._news()

    def finish(self) -> Iterator[Shown | str | Verdict]:
        self.inputs.overhead.finish()
        return self._news()

    def _clock(self) -> datetime:
        return datetime.fromtimestamp(self._time, UTC)

    def _news(self) -> Iterator[Shown | str | Verdict]:
        while self.inputs.overhead.shown:
            yield self.inputs.overhead.shown.popleft()
        if (call := self.table.view().call) != self._call:
            self._call = call
            yield call
        game = self.table.game
        told, self._coups_told = self._coups_told, game.number - (not game.coup.ended)
        if self._coups_told > told:
            yield from (past for past in game.history if past.number > told)
            yield from [verdict(game)] if game.coup.ended else []


@contextmanager
def open_station(options: Options) -> Iterator[Station]:
    """Raises JournalError if the record cannot be kept. An absent camera or board only warns."""
    from croupier.record.pictures import Pictures
    from croupier.table.station import Station, model_version

    with ExitStack() as stack:
        journal = stack.enter_context(Journal(options.data, write=True))
        pictures = stack.enter_context(closing(Pictures(options.data, options.keeping)))
        table = Table(
            journal,
            options.house,
            open_play=not journal.was_discreet if options.open_play is None else options.open_play,
            language=options.language,
            model=model_version() if options.sabot or options.overhead else None,
            keep_picture=pictures.keep,
        )
        station = Station(Inputs(table, options.zones), options, pictures)
        stack.callback(station.backups.close)
        stopping = threading.Event()
        watcher = threading.Thread(target=station.watch_journal, args=(stopping,), name="journal", daemon=True)
        watcher.start()
        stack.callback(watcher.join)
        stack.callback(stopping.set)
        station.lights.start()
        stack.callback(lambda: station.lights.stop())  # Set-up may have replaced them.
        stack.callback(station.stop_cameras)
        for camera in station.cameras.values():
            camera.start()
        yield station


def cordless_camera(data: Path, source: str, *callbacks: Any, **given: Any) -> Camera:
    """Its certificate and its pass are kept in `data`. A cordless sabot has its own reader and controls."""
    from croupier.cordless.phone import PhoneCamera
    from croupier.cordless.receiver import CordlessSabot

    if cordless_view(source) == "sabot":
        return CordlessSabot(data, source, *callbacks)
    return PhoneCamera(data, source, *callbacks, **given)


@contextmanager
def open_feed(station: Station, settings: Settings, warn: Callable[[str], object]) -> Iterator[Feed]:
    """The station's events, and their way to a broker. Whatever goes wrong with either only warns."""
    from croupier.events.publisher import Publisher
    from croupier.events.stream import Stream
    from croupier.web.table.event_routes import Feed

    with ExitStack() as stack:
        feed = Feed(stack.enter_context(closing(Stream(station.table, station.data, station.health, warn))))
        if settings.broker:
            feed.publisher = Publisher(feed.stream, settings.broker, settings.broker_ca, warn)
            feed.publisher.start()
            stack.callback(feed.publisher.close)
            stack.callback(feed.stream.flush)
        yield feed


class LiveTable(NamedTuple):
    station: Station
    url: str


@contextmanager
def live_table(options: Options, port: int, setup: Setup | None = None) -> Iterator[LiveTable]:
    """The whole table, on loopback unless the set-up says otherwise. Raises JournalError or CannotListen."""
    from croupier.config.settings import Settings, network_refusal
    from croupier.locales import languages
    from croupier.voice.engines import engines
    from croupier.voice.speaker import Speaker
    from croupier.web.common.server import CannotListen, listen
    from croupier.web.table.app import addresses, table_app
    from croupier.web.table.site import Site

    settings = setup.settings if setup else Settings()
    if why := network_refusal(settings):
        raise CannotListen(why)
    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, settings.host))
        station = stack.enter_context(open_station(options))
        speakers = {
            language: stack.enter_context(closing(Speaker(engines(settings, language), language, settings.house)))
            for language in languages()
        }
        feed = stack.enter_context(open_feed(station, settings, options.warn))

        def pages(settings: Settings, port: int) -> FastAPI:
            return table_app(station, speakers, feed, setup, addresses(settings, port))

        site = stack.enter_context(closing(Site(pages, feed.stream, options.warn)))
        yield LiveTable(station, site.open(settings, listener))


class PitOptions(NamedTuple):
    data: Path
    tables: tuple[str, ...] = ()
    broker: Broker | None = None
    authority: Path | None = None
    """A certificate to trust, for the tables and the broker."""
    host: str = "127.0.0.1"
    tls: Tls | None = None
    language: Language = "en"
    warn: Callable[[str], object] = lambda line: None
    backups: Path | None = None
    """The folder for its backups. With none, it makes none."""


class OpenPit(NamedTuple):
    podium: Podium
    url: str
    addresses: tuple[str, ...]
    """Where another device finds it."""


@contextmanager
def open_pit(options: PitOptions, port: int) -> Iterator[OpenPit]:
    """Raises PitError or CannotListen. A table or a broker that is away is tried again and again."""
    from croupier.events.broker import trusting
    from croupier.pit.floor import Floor
    from croupier.pit.following import Following
    from croupier.pit.listening import Listening
    from croupier.pit.remote import Remote
    from croupier.pit.staff import Supervisors
    from croupier.pit.store import FILE_NAME, LAYOUT, Store
    from croupier.record.hourly import backing_up
    from croupier.web.common.server import listen, reachable_at, serving
    from croupier.web.pit.access import Podium
    from croupier.web.pit.app import pit_app

    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, options.host))
        store, trust = stack.enter_context(closing(Store(options.data))), trusting(options.authority)
        if options.backups:
            stack.enter_context(backing_up(options.data, options.backups, [(FILE_NAME, LAYOUT)], options.warn))
        floor = Floor(store, options.tables, options.warn)
        stack.enter_context(closing(Following(floor, trust)))
        listening = Listening(floor, options.broker, options.authority, options.warn) if options.broker else None
        if listening:
            listening.start()
            stack.callback(listening.close)
        podium = Podium(floor, Supervisors(store), stack.enter_context(closing(Remote(floor, trust))), listening)
        url = stack.enter_context(serving(pit_app(podium, options.host, options.language), listener, options.tls))
        scheme, port = url.partition(":")[0], listener.getsockname()[1]
        yield OpenPit(podium, url, tuple(f"{scheme}://{host}:{port}" for host in reachable_at(options.host)))


class OpenSchool(NamedTuple):
    room: Classroom
    url: str
    """For this machine's own browser."""
    pin: str
    station: Station | None
    """Table 1's, as it was at the start."""


@contextmanager
def open_school(
    data: Path,
    port: int,
    *,
    host: str = "127.0.0.1",
    house: House = STANDARD,
    second_house: House | None = None,
    pin: str | None = None,
    sabot: CameraFactory | None = None,
    overhead: OverheadFactory | None = None,
    settings: Settings | None = None,
    setup: Callable[..., Setup] | None = None,
    warn: Callable[[str], object] = lambda line: None,
) -> Iterator[OpenSchool]:
    """Raises StoreError, JournalError or CannotListen, each with one clear line.

    `sabot`, `overhead` and `settings` are table 1's. `setup` makes the cameras that the instructor chooses.
    """
    from croupier.config.files import FILE_NAME
    from croupier.config.settings import Settings, new_pin
    from croupier.school.school import School
    from croupier.school.store import Store
    from croupier.school.tables.equipment import Equipment, usual_setup
    from croupier.school.tables.floor import Floor
    from croupier.web.common.pins import Pins
    from croupier.web.common.server import listen, reachable_at, serving
    from croupier.web.school.access import INSTRUCTOR, Classroom
    from croupier.web.school.app import school_app

    with ExitStack() as stack:
        listener = stack.enter_context(listen(port, host))
        bound, chosen = listener.getsockname()[:2]
        store = stack.enter_context(closing(Store(data)))
        school, pin = School(store, house, second_house=second_house), pin or store.setting("pin", new_pin())
        settings, setup = settings or Settings(data / FILE_NAME), setup or usual_setup
        equipment = Equipment(data, settings, setup, cordless_camera, bound, port, warn, sabot, overhead)
        floor = stack.enter_context(Floor(school, equipment, open_station).running())
        invitations = tuple(f"http://{address}:{chosen}/?class={school.code}" for address in reachable_at(bound))
        room = Classroom(school, floor, Pins({INSTRUCTOR: pin}), invitations)
        yield OpenSchool(room, stack.enter_context(serving(school_app(room, host), listener)), pin, floor.station(1))
