"""A table on a real journal, and a camera that sees what a test tells it to."""

from contextlib import contextmanager, suppress

from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.journal import Journal
from croupier.table.inputs.intake import Inputs
from croupier.table.table import Table
from vision.sighting import Sighting
from vision.sources.camera import CameraHealth


class Driven(Inputs):
    """A table and its inputs as one thing, for a test to feed and to question."""

    def __getattr__(self, name):
        return getattr(self.table, name)


@contextmanager
def opened(folder, house=STANDARD, open_play=True, **more):
    with Journal(folder, write=True) as journal:
        yield Driven(Table(journal, house, open_play=open_play, **more))


def enter(inputs, text):
    for entry in text.split():
        inputs.submit(entry, "test")
    return inputs.table.view()


def try_all(table, entries):
    for entry in entries:
        with suppress(Refused):
            table.submit(entry, "test")


class ScriptedCamera:
    def __init__(self, on_sighting, on_health):
        self.on_sighting, self.on_health, self.last = on_sighting, on_health, "none"

    def see(self, card):
        self.last = card
        self.on_sighting(Sighting(card, 0.1 if card == "??" else 0.99, 0.0, card.encode()))

    def start(self):
        pass

    stop = start

    def health(self):
        return CameraHealth("scripted", "live", 0.03, None)

    def frame(self):
        raise AssertionError("this camera has no frames, and discreet play may ask for none")

    def picture(self):
        return self.last.encode()
