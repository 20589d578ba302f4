"""Where each real table's cameras get their settings, their ports and their folder."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from croupier.config.files import FILE_NAME
from croupier.config.loading import load_settings
from croupier.config.settings import Settings
from croupier.game.rules.house import House
from croupier.game.text import Refused, Text, detailed
from croupier.record.backup import CLASS_TABLES
from croupier.school.exercise import Frozen
from croupier.table.setup import Setup
from croupier.table.station import CameraFactory, Options, OverheadFactory
from vision.errors import VisionError
from vision.sources.address import CORDLESS

if TYPE_CHECKING:
    from vision.read.detector import Detector

_Source = Annotated[str, Field(max_length=500)]
_PORTS_ABOVE = {"overhead": 0, "sabot": 10}
"""A table's phone, or its cordless sabot, comes in at the school's port, plus the table's number, plus this."""


class Cameras(Frozen):
    """One table's, each as a source for `croupier table`. With neither, a classmate marks."""

    sabot: _Source | None = None
    overhead: _Source | None = Field(None, description="`phone` gives the table a QR code for a phone to scan.")


@cache
def _usual_reader() -> "Detector":
    try:
        from vision.read.reader import Reader

        return Reader()
    except (ImportError, VisionError) as error:
        raise Refused(detailed(str(error), Text("the reader cannot be loaded. Run croupier doctor"))) from None


usual_setup: Callable[..., Setup] = partial(Setup, reader=_usual_reader)
"""It loads the reader when a table first needs one."""


@dataclass(frozen=True)
class Equipment:
    data: Path
    """The class's folder."""
    settings: Settings
    """Table 1's controls and zones. Every other table has a file of its own, in its folder."""
    setup: Callable[..., Setup]
    """Makes a `Setup` from settings and its `cordless`."""
    cordless: Callable[..., Any]
    """Makes a phone's or a cordless sabot's camera. Its first argument is the folder for its keys."""
    host: str
    port: int
    """The school's, as they were asked for. With port 0, each camera takes any port that is free."""
    warn: Callable[[str], object]
    sabot: CameraFactory | None = None
    overhead: OverheadFactory | None = None
    """Table 1's, if the command gave it any. They cannot then be changed on the page."""

    @property
    def fixes_table_1(self) -> bool:
        return bool(self.sabot or self.overhead)

    def options(self, number: int, cameras: Cameras, house: House) -> Options | None:
        """None for a table with no camera. Raises Refused if the reader cannot be loaded."""
        is_given = number == 1 and self.fixes_table_1
        if not (is_given or cameras.sabot or cameras.overhead):
            return None
        folder = self.data / CLASS_TABLES[number - 1]

        def warn(line: str) -> None:
            self.warn(f"Table {number}: {line}")

        settings = self.settings if number == 1 else load_settings(folder / FILE_NAME)
        for problem in settings.problems if number > 1 else ():
            warn(problem)
        settings = replace(
            settings.with_overhead(None if is_given else self._with_its_door("overhead", cameras.overhead, number)),
            sabot=None if is_given else self._with_its_door("sabot", cameras.sabot, number),
        )
        setup = self.setup(settings, cordless=partial(self.cordless, folder))
        usual = setup.options(folder, warn)
        sabot, overhead = (self.sabot, self.overhead) if is_given else (usual.sabot, usual.overhead)
        return Options(
            folder,
            # With both cameras, only discreet play keeps track of which cards have been turned up.
            open_play=not (sabot and overhead),
            # Nobody enters the close of the bets here, and a stacked shoe must not lose its first cards to a burn.
            house=replace(house, close_bets=False, opening_burn=0),
            sabot=sabot,
            overhead=overhead,
            zones=usual.zones,
            keep_zones=usual.keep_zones,
            warn=warn,
        )

    def _with_its_door(self, view: str, source: str | None, number: int) -> str | None:
        if source is None or source.lower() != CORDLESS[view]:
            return source
        return f"{CORDLESS[view]}://{self.host}:{self.port and self.port + number + _PORTS_ABOVE[view]}"
