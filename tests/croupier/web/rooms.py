"""A whole table with its settings file, whose cameras are the real ones on frames that a test supplies."""

import time
from contextlib import contextmanager
from functools import cache, partial
from types import SimpleNamespace

import httpx
import numpy as np

from croupier.app import cordless_camera, live_table
from croupier.config.loading import load_settings
from croupier.table.setup import Setup
from vision.errors import VisionError
from vision.read.reader import Reader
from vision.sources.address import safe_name

PINS = '[access]\ncroupier_pin = "1234"\nsupervisor_pin = "5678"\n'
reader = cache(Reader)


class Cloth:
    """An empty table under a dim light, until it is unplugged. No source that a test names is ever opened."""

    is_recording = False

    def __init__(self, source, unplugged):
        self.source, self.unplugged = source, unplugged
        if source in unplugged or "absent" in source:
            raise VisionError(f"{safe_name(source)}: no stream there")

    def __iter__(self):
        frames = [np.full((90, 160, 3), (20, shade, 20), np.uint8) for shade in (38, 39)]
        while self.source not in self.unplugged:
            time.sleep(0.05)
            frames.reverse()
            yield frames[0].copy(), time.monotonic()  # As a real camera does, it gives a new array each time.


@contextmanager
def room(folder, settings=None, port=0):
    if settings is not None:
        (folder / "settings.toml").write_text(settings)
    unplugged, warnings = set(), []
    setup = Setup(
        load_settings(folder / "settings.toml"),
        reader,
        lambda source: Cloth(source, unplugged),
        partial(cordless_camera, folder),
    )
    with (
        live_table(setup.options(folder, warnings.append), port, setup) as (station, url),
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        yield SimpleNamespace(
            station=station,
            table=station.table,
            inputs=station.inputs,
            url=url,
            client=client,
            unplugged=unplugged,
            warnings=warnings,
        )


def eventually(condition):
    for _ in range(600):
        if found := condition():
            return found
        time.sleep(0.05)
    raise AssertionError("it never came")
