"""A cloth as a perfect overhead camera would report it, for tests of what the table makes of that."""

from dataclasses import replace
from itertools import count

from vision.overhead.events import Patch, Scene, Track

TO_PICTURE = ((0.1, 0.0, 0.5), (0.0, 0.2, 0.5), (0.0, 0.0, 1.0))
PLACES = {"P": (-1, -1.8, -2.8, -3.7), "B": (1, 1.8, 2.8, 3.7)}


class Cloth:
    """Cards are named by their places, as `P1` or `B3`. Each action takes 0.75 s."""

    def __init__(self, tell):
        self._tell, self._ids = tell, count(1)
        self.time, self.tracks, self.patches, self.more = 0.0, {}, {}, {}
        self.wait(0.25)

    def wait(self, seconds):
        for _ in range(round(seconds * 4)):
            self.time += 0.25
            self._tell(Scene(self.time, (*self.tracks.values(),), (*self.patches.values(),), TO_PICTURE, **self.more))
        return self

    def put(self, name, card=None, spot=None, **how):
        spot = PLACES[name[0]][int(name[1]) - 1] if spot is None else spot
        picture = card and card.encode()
        track = Track(
            next(self._ids), complex(spot), 1j, card, self.time, self.time, card and self.time, picture=picture
        )
        self.tracks[name] = replace(track, **how)

    def change(self, name, **how):
        self.tracks[name] = replace(self.tracks[name], **how)

    def lay(self, text):
        """`P1` is a back, and `P3:7S` a face: turned over if a back lies there. `P1:4H+P2:AD` come together."""
        for word in text.split():
            for name, _, card in (each.partition(":") for each in word.split("+")):
                if name in self.tracks and self.tracks[name].presence != "gone":
                    self.change(name, card=card, shown_at=self.time, picture=card.encode())
                else:
                    self.put(name, card or None)
            self.wait(0.75)
        return self

    def deal(self, order="P1 B1 P2 B2"):
        return self.lay(order).wait(0.5)

    def take(self, names):
        for name in names.split():
            self.change(name, presence="gone")
        return self.wait(0.25)

    def cover(self, name, spot, area=0.7):
        """With something in which the camera finds no card."""
        self.patches[name] = Patch(tuple(complex(spot, y) for y in (-0.3, 0, 0.3)), area, self.time)
        return self.wait(0.5)

    def sweep(self, seconds=1.5):
        dealt = [name for name in self.tracks if name[0] in PLACES]
        self.wait(1.5).take(" ".join(dealt)).wait(seconds)
        self.tracks = {name: track for name, track in self.tracks.items() if name not in dealt}
        self.patches = {}
        return self
