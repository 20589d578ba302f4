"""Films cards through the window in a sabot's lip, as a camera a few centimetres below it would see them.

Places are in millimetres on the window's glass: x runs across the lip, and y the way that cards leave.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from models.render.card import HEIGHT, Printed, Style, blank, cut
from models.render.ink import Rng, cloud, log_uniform, pick
from models.render.optics import noise
from models.render.scene import motion
from vision.crops import Floats, Image

CARD_MM = 88.0
PULLS = {
    "steady": ((0, 0), (0.5, 1)),
    "fast": ((0, 0), (0.2, 1)),
    "pause": ((0, 0), (0.25, 0.5), (0.9, 0.5), (1.15, 1)),
    "waver": ((0, 0), (0.35, 0.6), (0.6, 0.35), (0.8, 0.55), (0.9, 0.47), (1.2, 1)),
    "pushed back": ((0, 0), (0.35, 0.5), (0.7, 0)),
    "returned": ((0, 1), (0.6, 0)),
}
"""Each way of drawing a card, as (seconds, share of the way from the sabot to clear of the window)."""
_MOST_STEP = 0.5
"""Of the window's depth, in one frame. A quicker pull is slowed to this, the limit that the manual states."""
_PLINTH = 20
"""Its grey level."""
_BLEED = 16
"""Pixels of room round a print, for it to smear into."""
_MAINS_HZ = 100
_LONGEST_INDEX_MM = 29
_GRAINS = 200
"""Different patterns of sensor noise."""
_FINGER = Printed(cut(blank(60, (100, 125, 175), 330), radius=29), "other", is_card=False)


@dataclass(frozen=True)
class LipRig:
    """The window, the camera under it, and what they have to put up with."""

    window: tuple[float, float] = (96, 26)
    """Across and deep."""
    field: float = 112
    """What the picture spans across the lip, at its middle."""
    aside: float = 0
    """From the window's middle to the card's. A window over one corner of the card is well to one side."""
    long_edge_first: bool = True
    size: tuple[int, int] = (640, 400)
    rate: float = 60
    heading: float = 0
    """The way cards travel, in radians from straight down the picture."""
    mirror: bool = False
    barrel: float = 0.15
    """How much further out than it seems a point at the picture's side really is."""
    bow: float = 0.02
    """How much smaller the card's sides look than its middle."""
    monochrome: bool = False
    shutter: float = 1 / 1000
    readout: float = 1 / 200
    """Seconds from the picture's first row to its last."""
    defocus: float = 0.7
    """Pixels."""
    grain: float = 2
    light: float = 0.95
    ceiling: float = 70
    """Its mean grey level."""
    flicker: float = 0
    """The depth of the bands that mains lamps make."""
    automatic_exposure: bool = False
    dirt: int = 0
    """Specks on the glass."""
    standing: float = 0
    """How far the next card stands into the window."""
    finger: bool = True


SLOT = LipRig(standing=3)
CORNER = LipRig(window=(46, 29), field=46, aside=25, monochrome=True)
WHOLE = LipRig(window=(166, 124), field=166, long_edge_first=False, size=(320, 240), rate=30, barrel=0, ceiling=75)


def needs_the_whole_width(style: Style) -> bool:
    """As a deck does that has no index, or one too long for a corner window."""
    index = style.margin[1] + style.rank_height + style.gap + style.suit_height
    return not style.corners or index * CARD_MM / HEIGHT > _LONGEST_INDEX_MM


def random_rig(rng: Rng, *, whole_width: bool = False) -> LipRig:
    """A small picture of a corner, a slot or the whole card. `whole_width` leaves out the corners."""
    between, long_edge_first = rng.uniform, rng.random() < 0.7
    card = CARD_MM if long_edge_first else 0.68 * CARD_MM
    kind = pick(rng, ("slot",) * 3 + ("whole",) + ("corner",) * (0 if whole_width else 4))
    across = {"corner": between(38, 50), "slot": card + between(8, 16), "whole": between(150, 190)}[kind]
    depth = {"corner": between(26, 34), "slot": between(20, 30), "whole": 0.75 * across}[kind]
    quarter = int(rng.integers(4))
    askew = between(-0.7, 0.7) if kind == "whole" else pick(rng, (0, rng.normal(0, 0.04)))
    wide, high = (320, 240) if kind != "slot" else (384, 240)
    return LipRig(
        window=(across, depth),
        field=across * (between(1.02, 1.25) if kind == "slot" else between(0.95, 1.05)),
        aside=pick(rng, (-1, 1)) * ((card - across) / 2 + between(3, 7)) if kind == "corner" else 0,
        long_edge_first=long_edge_first,
        size=(high, wide) if quarter % 2 else (wide, high),
        rate=pick(rng, (30, 60, 60, 90, 120)),
        heading=quarter * np.pi / 2 + askew,
        mirror=rng.random() < 0.25,
        barrel=between(0, 0.1 if kind == "whole" else 0.25),
        bow=between(0, 0.05),
        monochrome=rng.random() < 0.4,
        shutter=log_uniform(rng, 1 / 2500, 1 / 1000),
        readout=pick(rng, (0, between(0.004, 0.008))),
        defocus=between(0.4, 0.9),
        grain=between(1, 4),
        light=between(0.5, 1.1),
        ceiling=pick(rng, (between(25, 110), between(25, 110), between(110, 235))),
        flicker=pick(rng, (0, 0, between(0.05, 0.3))),
        automatic_exposure=rng.random() < 0.25,
        dirt=pick(rng, (0, int(rng.integers(3, 25)))),
        standing=pick(rng, (0, between(1, 5))),
        finger=rng.random() < 0.8,
    )


class LipFilm:
    """Every method that takes time yields its frames."""

    def __init__(self, rig: LipRig, rng: Rng) -> None:
        self.rig, self._rng = rig, rng
        self._glass = self._places_on_the_glass()
        across, along = cv2.split(self._glass)
        width, height = rig.size
        row_times = np.repeat(np.linspace(-0.5, 0.5, height)[:, None], width, 1) * rig.readout
        # A bowed card is further from the lens at its sides.
        bowed = along * (1 + rig.bow * ((across - rig.aside) / (CARD_MM / 2)) ** 2)
        sight = np.dstack([across, bowed, row_times]).astype(np.float32)
        self._sight = cv2.resize(sight, None, fx=1 / 4, fy=1 / 4, interpolation=cv2.INTER_AREA)
        """Where on a card each part of the picture falls, and when. It is smooth, so a coarse copy will do."""
        inside = np.minimum(rig.window[0] / 2 - np.abs(across), rig.window[1] / 2 - np.abs(along))
        clear = np.clip(inside * max(rig.size) / rig.field + 0.5, 0, 1)
        for _ in range(rig.dirt):
            clear *= 1 - rng.uniform(0.1, 0.5) * self._spot(log_uniform(rng, 0.2, 1.2))
        self._clear = _three(255 * clear)
        self._on_the_glass = _three(_PLINTH * (1 - clear) + clear * rng.uniform(20, 80) * self._spot(3.5))
        falloff = rng.uniform(0.1, 0.4) * (across**2 + along**2) / (rig.window[0] / 2) ** 2
        self._lamp = _three(255 * (1 - np.minimum(falloff, 0.5)))
        self._grain = cv2.convertScaleAbs(noise(rng, height + _GRAINS, width), alpha=32, beta=128)
        self._room = self._paint_a_ceiling()
        self._seat, self._lights, self._exposure, self._time = 0.0, 1.0, 1.0, 0.0
        self._next_card: Printed | None = None
        self._waiting = self._empty = self._ceiling()

    def _places_on_the_glass(self) -> Floats:
        rig, (width, height) = self.rig, self.rig.size
        pixels = np.dstack(np.meshgrid(np.arange(width) - (width - 1) / 2, np.arange(height) - (height - 1) / 2))
        seen = pixels / (max(rig.size) / 2)
        true = seen * (1 + rig.barrel * (seen**2).sum(axis=2, keepdims=True)) * rig.field / 2 / (1 + rig.barrel)
        places: Floats = (true @ motion(angle=rig.heading)[:2, :2] * (-1 if rig.mirror else 1, 1)).astype(np.float32)
        return places

    def _spot(self, radius: float) -> Floats:
        x, y = (self._rng.uniform(-0.5, 0.5, 2) * self.rig.window).tolist()
        spot: Floats = np.exp(
            -np.minimum(((self._glass[..., 0] - x) ** 2 + (self._glass[..., 1] - y) ** 2) / radius**2, 20)
        )
        return spot

    def _paint_a_ceiling(self) -> Image:
        """Three pictures wide, for the sabot to be carried under. The lens is focused on the card, so it is soft."""
        rng, (width, height) = self._rng, self.rig.size
        grey = self.rig.ceiling * (1 + rng.uniform(0.03, 0.15) * cloud(rng, 12, 4, 3 * width, height))
        room = np.clip(grey[..., None] * rng.uniform(0.94, 1.06, 3), 0, 255).astype(np.uint8)
        for _ in range(4):
            cv2.circle(room, rng.integers(0, (3 * width, height)).tolist(), width // 30, (245, 250, 255), -1)
        return cv2.blur(cv2.blur(room, soft := (width // 30,) * 2), soft)

    def _ceiling(self) -> Image:
        width = self.rig.size[0]
        left = int(width * (1 + np.sin(self._seat)))
        return cv2.convertScaleAbs(self._room[:, left : left + width], alpha=self._lights)

    def _extent(self, card: Printed) -> float:
        """Along the way out."""
        return float(card.pixels.shape[1 if self.rig.long_edge_first else 0] * CARD_MM / HEIGHT)

    def _lay(self, scene: Image, thing: Printed, pose: Floats, speed: float = 0) -> Image:
        """`pose` leads from the thing's middle to the glass, and `speed` is in millimetres a second."""
        pixels = cv2.copyMakeBorder(
            cv2.cvtColor(thing.pixels, cv2.COLOR_RGBA2mRGBA), _BLEED, _BLEED, _BLEED, _BLEED, cv2.BORDER_CONSTANT
        )
        x, y = thing.corners[2] / 2 + _BLEED
        to_print = (motion(x, y, scale=HEIGHT / CARD_MM) @ np.linalg.inv(pose))[:2]
        way = to_print[:, 1]
        if (smear := round(abs(speed) * self.rig.shutter * HEIGHT / CARD_MM)) > 1:
            pixels = cv2.blur(pixels, (smear, 1) if abs(way[0]) > abs(way[1]) else (1, smear))
        # A rolling shutter sees each row a little later, when the card has gone a little further.
        places = cv2.transform(self._sight, np.insert(to_print, 2, -speed * way, axis=1))
        across, down = (
            cv2.resize(np.clip(place, 1, side - 3), self.rig.size)
            for place, side in zip(cv2.split(places), pixels.shape[1::-1], strict=True)
        )
        layer = cv2.remap(pixels, across, down, cv2.INTER_LINEAR)
        lit = cv2.multiply(cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), self._lamp, scale=self.rig.light / 255)
        behind = cv2.cvtColor(255 - cv2.extractChannel(layer, 3), cv2.COLOR_GRAY2BGR)
        return cv2.add(lit, cv2.multiply(scene, behind, scale=1 / 255))

    def _expose(self, scene: Image) -> Image:
        rig, (width, height) = self.rig, self.rig.size
        scene = cv2.add(cv2.multiply(scene, self._clear, scale=1 / 255), self._on_the_glass)
        scene = cv2.GaussianBlur(scene, (3, 3) if rig.defocus < 1 else (0, 0), rig.defocus)
        if rig.flicker:
            wave = np.sin(2 * np.pi * (_MAINS_HZ * self._time + np.linspace(0, 2.5, height)))[:, None]
            bands = _three(np.repeat((128 * (1 + rig.flicker * wave)).astype(np.uint8), width, 1))
            scene = cv2.multiply(scene, bands, scale=1 / 128)
        if rig.monochrome:
            scene = cv2.cvtColor(cv2.cvtColor(scene, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        if rig.automatic_exposure:
            wanted = np.clip(100 / cv2.mean(scene)[1], 0.6, 1.5)
            self._exposure += (wanted - self._exposure) / (0.2 * rig.rate)
        self._time += 1 / rig.rate
        grain = self._grain[self._rng.integers(_GRAINS) :][:height]
        frame = cv2.addWeighted(scene, self._exposure, grain, rig.grain / 32, -4 * rig.grain)
        return cv2.cvtColor(cv2.extractChannel(frame, 1), cv2.COLOR_GRAY2BGR) if rig.monochrome else frame

    def _pose(self, aside: float, along: float, skew: float) -> Floats:
        return motion(self.rig.aside + aside, along, skew + np.pi / 2 * self.rig.long_edge_first)

    def _with_the_next_card(self, scene: Image) -> Image:
        if not self.rig.standing or self._next_card is None:
            return scene
        along = self.rig.standing - (self.rig.window[1] + self._extent(self._next_card)) / 2
        return self._lay(scene, self._next_card, self._pose(0, along, 0))

    def _change_the_room(self) -> None:
        self._empty = self._ceiling()
        self._waiting = self._with_the_next_card(self._empty)

    def idle(self, seconds: float) -> Iterator[Image]:
        for _ in range(round(seconds * self.rig.rate)):
            yield self._expose(self._waiting)

    def switch_lights(self, brightness: float) -> None:
        """The room's lights. The plinth has its own."""
        self._lights = brightness
        self._change_the_room()

    def carry(self, seconds: float = 0.8) -> Iterator[Image]:
        """To the next seat, under another part of the ceiling."""
        for _ in range(frames := round(seconds * self.rig.rate)):
            self._seat += 1.2 / frames
            self._change_the_room()
            yield self._expose(self._waiting)

    def reach_in(self, seconds: float = 0.5) -> Iterator[Image]:
        """A finger comes over the window and goes, with no card."""
        depth, aside = self.rig.window[1], self._rng.uniform(-10, 10)
        for share in np.sin(np.linspace(0, np.pi, round(seconds * self.rig.rate))):
            pose = motion(aside, 52 + depth / 2 - 1.2 * depth * share, 0.1)
            yield self._expose(self._with_the_next_card(self._lay(self._empty, _FINGER, pose)))

    def pull(
        self, card: Printed, manner: str = "steady", pace: float = 1, behind: Sequence[tuple[Printed, float]] = ()
    ) -> Iterator[Image]:
        """`behind` are cards that leave with it, each with its gap from the one before: below 0, they overlap."""
        rig, rng = self.rig, self._rng
        self._next_card, train, lag = card, [(card, 0.0)], 0.0
        for other, gap in behind:
            train.append((other, lag := lag + self._extent(other) + gap))
        aside, skew, turn = np.clip(rng.normal(0, 1, 3), -2, 2) * (0.9, 0.025, 0.012)
        corner = 0 if rig.standing else 4 * (1 + abs(rig.aside) / 25)
        start = rig.standing - corner - (rig.window[1] + self._extent(card)) / 2
        span = (rig.window[1] + self._extent(card)) / 2 + 6 + lag - start
        shares = self._shares(manner, pace / (1 + len(behind)), span)
        finger_aside, finger_ahead = rng.uniform(-12, 12), rng.uniform(25, 50)
        self._change_the_room()
        for share, speed in zip(shares, np.gradient(shares) * span * rig.rate, strict=True):
            along, scene = start + share * span, self._waiting
            if rig.finger:
                # Seen from below, the finger that draws the card is behind it, and reaches out in front.
                pose = motion(rig.aside + finger_aside, along + self._extent(card) / 2 + finger_ahead)
                scene = self._lay(scene, _FINGER, pose) if along < rig.window[1] / 2 else scene
            # A card leaves the sabot square, and only then can it slip or turn.
            free = min(1.0, 5 * share)
            for each, back in reversed(train):
                if abs(along - back) < (rig.window[1] + self._extent(each)) / 2 + 8:
                    pose = self._pose(aside * free, along - back, skew * free + turn * share)
                    scene = self._lay(scene, each, pose, speed)
            yield self._expose(scene)

    def _shares(self, manner: str, pace: float, span: float) -> Floats:
        """How far along its way the card is in each frame. A hand starts and stops gently."""
        seconds, shares = np.array(PULLS[manner], float).T
        shares[1:-1] += self._rng.uniform(-0.15, 0.15)
        quickest = 1.5 * np.abs(np.diff(shares) / np.diff(seconds)).max() * span
        seconds /= min(pace, _MOST_STEP * self.rig.window[1] * self.rig.rate / quickest)
        frames = np.arange(self._rng.random(), seconds[-1] * self.rig.rate + 1) / self.rig.rate
        leg, part = np.divmod(np.interp(frames, seconds, np.arange(len(seconds))), 1)
        eased: Floats = np.interp(leg + part * part * (3 - 2 * part), np.arange(len(seconds)), shares)
        return eased


def _three(levels: Floats) -> Image:
    """Grey levels as a colour picture."""
    return cv2.cvtColor(np.clip(levels, 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)
