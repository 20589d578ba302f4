"""A table in a room, and the camera over it: everything that stays the same from one coup to the next.

Places on the table are in card lengths from the middle of the picture: x to the right, and y towards the guests.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from models.render import backs, props
from models.render.card import HEIGHT, Printed, blank, cut
from models.render.ink import Colour, Rng, any_colour, cloud, log_uniform, pick, write
from models.render.own import lattice_back
from models.render.scene import motion
from vision.crops import Floats, Image

SPAN = 9.0
"""The card lengths that the picture must span, to hold two hands of three."""
SABOT, DISCARDS = np.array([2.7, -1.9]), np.array([-3.0, -1.9])
_SURFACES = ("felt", "felt", "felt", "white", "wood", "any")
_FELTS: tuple[Colour, ...] = ((60, 120, 30), (45, 85, 25), (130, 80, 30), (45, 35, 125), (95, 100, 35), (40, 120, 160))
_FOCAL = 1.1
"""The lens's focal length, in picture widths."""
_TEXTURE = (1600, 1200)
_TEXTURE_CARD = 90
"""The table is drawn from straight above at this size, with cards this many pixels long, and repeats beyond."""


@dataclass(frozen=True)
class Room:
    card_pixels: float | None = None
    """A card's length in the middle of the picture, before any tilt. By default, as large as will fit."""
    tilt: float = 0
    """Degrees from straight down."""
    roll: float = 0
    """Radians."""
    surface: str = "felt"
    layout: bool = False
    """Boxes for the cards and lines for the bets are printed on it."""
    printed_cards: bool = False
    furniture: bool = False
    """The sabot with its next card, the discards and the bets are in view."""
    back: str = "lattice"
    sleeves: bool = False
    """Whole arms with white cuffs, which rest in view, instead of a bare finger."""
    light: float = 0.95
    flicker: float = 0
    """The depth of the bands that mains lamps make."""
    shadows: bool = False
    """People walk past the lamps."""
    automatic_exposure: bool = False
    sway: float = 0
    """Pixels."""
    switches: bool = False
    knocks: bool = False
    """The lights are switched, or the tripod is knocked, every few seconds."""
    grain: float = 2


def random_room(rng: Rng, width: int) -> Room:
    def sometimes(chance: float = 0.35) -> bool:
        return bool(rng.random() < chance)

    tilt = pick(rng, (0, rng.uniform(0, 55), rng.uniform(25, 55)))
    return Room(
        card_pixels=rng.uniform(min(56 / np.cos(np.radians(tilt)), width / SPAN), width / SPAN),
        tilt=tilt,
        roll=rng.normal(0, 0.05),
        surface=pick(rng, _SURFACES),
        layout=sometimes(),
        printed_cards=sometimes(0.1),
        furniture=sometimes(0.6),
        back=pick(rng, ("lattice", "plain", "patterned")),
        sleeves=sometimes(0.7),
        light=rng.uniform(0.55, 1.05),
        flicker=rng.uniform(0.04, 0.14) * sometimes(),
        shadows=sometimes(),
        automatic_exposure=sometimes(),
        sway=rng.uniform(0.6, 2) * sometimes(0.25),
        switches=sometimes(0.2),
        knocks=sometimes(0.2),
        grain=rng.uniform(1, 4),
    )


def perspective(room: Room, width: int, height: int) -> Floats:
    """From the table to the picture."""
    pixels, tilt = room.card_pixels or width / SPAN, np.radians(room.tilt)
    slant = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / (_FOCAL * width), 1]])
    matrix: Floats = motion(width / 2, height / 2, room.roll) @ slant @ motion(scale=pixels)
    return matrix


def back_of(room: Room, rng: Rng, width: int) -> Printed:
    if room.back == "lattice":
        return lattice_back(any_colour(rng, 30, 190), int(rng.integers(7, 15)), pick(rng, (0, 11, 11)), width)
    return (backs.plain if room.back == "plain" else backs.patterned)(rng, width)


def _material(surface: str, rng: Rng) -> Image:
    if surface == "any":
        return cv2.resize(props.backdrop(rng), _TEXTURE)
    colour, bumps, depth = {
        "felt": (pick(rng, _FELTS), (400, 300), 0.025),
        "white": (any_colour(rng, 222, 238), (300, 220), 0.008),
        "wood": (np.array((80, 140, 195)) * rng.uniform(0.5, 1.1), (6, 260), rng.uniform(0.05, 0.13)),
    }[surface]
    shading = 1 + 0.04 * cloud(rng, 5, 4, *_TEXTURE) + depth * cloud(rng, *bumps, *_TEXTURE)
    return cv2.merge([cv2.convertScaleAbs(shading, alpha=float(level)) for level in np.asarray(colour)])


def tabletop(room: Room, rng: Rng) -> tuple[Image, Floats]:
    """The bare table from straight above, and the matrix from that picture to places."""
    picture, middle = _material(room.surface, rng), np.array(_TEXTURE) / 2
    ink = any_colour(rng, 20, 90) if room.surface == "white" else any_colour(rng, 170, 245)

    def at(x: float, y: float) -> list[int]:
        pixel: list[int] = (middle + np.array([x, y]) * _TEXTURE_CARD).astype(int).tolist()
        return pixel

    for side, word in ((-1, "PONTE"), (1, "BANQUE")) if room.layout or room.surface == "felt" else ():
        x, y = at(1.8 * side, 1.1)
        write(picture, rng, x, y, 0.25 * _TEXTURE_CARD, ink, word)
    if room.layout:
        line = int(rng.integers(2, 5))
        for box in (-2.9, -1.95, -1, 1, 1.95, 2.9):
            cv2.rectangle(picture, at(box - 0.42, -0.57), at(box + 0.42, 0.57), ink, line, cv2.LINE_AA)
        for radius in (4.9, 5.5):
            cv2.circle(picture, at(0, -3.3), int(radius * _TEXTURE_CARD), ink, line, cv2.LINE_AA)
    return picture, np.linalg.inv(motion(middle[0], middle[1], scale=_TEXTURE_CARD))


def sabot(rng: Rng, back: Printed) -> Printed:
    """From above, with half of the next card showing at its mouth."""
    body = blank(int(1.2 * HEIGHT), pick(rng, ((35, 30, 75), (25, 25, 25), (50, 90, 140))), int(1.8 * HEIGHT))
    showing = cv2.rotate(back.pixels[..., :3], cv2.ROTATE_90_CLOCKWISE)[: int(log_uniform(rng, 90, 180))]
    body[-len(showing) - 8 : -8, HEIGHT // 10 :][:, :HEIGHT] = showing
    return Printed(cut(body, 0.6), "other", is_card=False)
