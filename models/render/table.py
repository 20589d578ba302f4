"""Films a table from above: cards carried by hand or palette, turned over, nudged, squeezed and swept away.

Places are in card lengths, as in `room.py`. Whatever lies still is drawn once, and only what moves is drawn each frame.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from models.render import props
from models.render.card import HEIGHT, Printed, blank, cut
from models.render.ink import Colour, Rng, pick
from models.render.own import own_card
from models.render.room import DISCARDS, SABOT, Room, back_of, perspective, sabot, tabletop
from models.render.scene import Scene, motion
from models.render.table_camera import BORDER, TableCamera
from vision.crops import Floats, Image, project

RATE = 30
_SKINS: tuple[Colour, ...] = ((150, 180, 225), (110, 145, 200), (60, 85, 130))
_SHADOW = (2, 3, 0.3)
_RESTING_PLACE = np.array([0.9, -1.3])
"""Of the fingertips of an arm that stays in view."""
_MISHAP_S = 14.0
"""The mean time between two knocks, or two switchings of the lights."""


@dataclass(eq=False)
class Lying:
    face: Printed
    place: Floats
    angle: float = 0.0
    face_up: bool = False
    edge_on: float = 0.0
    """From 0, flat, to 1, standing on its long side."""


class TableFilm:
    """Every method that moves something yields the frames of that."""

    def __init__(
        self,
        rng: Rng,
        size: tuple[int, int] = (1280, 720),
        room: Room | None = None,
        *,
        deck: Callable[[str], Printed] = own_card,
        rate: float = RATE,
    ) -> None:
        self._rng, self.size, self.room, self.deck, self.rate = rng, size, room or Room(), deck, rate
        self.camera = TableCamera(self.room, rng, size, rate)
        self.cards: list[Lying] = []
        self.others: list[Lying] = []
        """Bets and discards."""
        self._view = self._aim = motion(BORDER, BORDER) @ perspective(self.room, *size)
        self._back = back_of(self.room, rng, deck("AS").pixels.shape[1])
        finger = Printed(cut(blank(84, pick(rng, _SKINS), 2400), radius=41), "other", is_card=False)
        self._arm = _lengthened(props.sleeve(rng)) if self.room.sleeves else finger
        self._palette = Printed(cut(blank(230, (70, 110, 160), 2400), radius=90), "other", is_card=False)
        self._tabletop = tabletop(self.room, rng)
        self._fixed = [Lying(sabot(rng, self._back), SABOT - (0, 0.5), 0, True)] if self.room.furniture else []
        if self.room.printed_cards:
            self._fixed += [Lying(deck(code), np.array([x, 1.9]), x, True) for code, x in (("9H", -0.4), ("KS", 0.3))]
        self._hand = self._rest = _RESTING_PLACE if self.room.sleeves else self.outside(1)
        self._draw_the_table()

    def _draw_the_table(self) -> None:
        picture, to_places = self._tabletop
        size = self.size[0] + 2 * BORDER, self.size[1] + 2 * BORDER
        table = Scene(cv2.warpPerspective(picture, self._view @ to_places, size, borderMode=cv2.BORDER_REFLECT))
        self._lay_cards(table, self._fixed)
        self._table = table.pixels
        self._resting: tuple[object, Image] = (None, self._table)
        self._drawn: tuple[object, Image] = (None, self._table)

    def knock(self, pixels: float = 25) -> None:
        """The tripod is pushed, and stays so."""
        x, y, angle = self._rng.uniform(-1, 1, 3) * (pixels, pixels, pixels / 1000)
        self._view = motion(x, y, angle, about=np.array(self.size) / 2) @ self._aim
        self._draw_the_table()

    def _lay(self, scene: Scene, thing: Printed, place: Floats, angle: float, edge_on: float = 0) -> None:
        squash = np.diag([max(0.03, np.cos(edge_on * np.pi / 2)), 1, 1])
        pose = motion(place[0], place[1], angle, 1 / HEIGHT)
        scene.lay(thing, self._view @ pose @ squash @ motion(*-thing.corners[2] / 2))

    def _lay_cards(self, scene: Scene, cards: list[Lying]) -> None:
        for card in cards:
            self._lay(scene, card.face if card.face_up else self._back, card.place, card.angle, card.edge_on)

    def _reach(self, scene: Scene, tool: Printed, tip: Floats) -> None:
        """From beyond the top of the picture, where the croupier sits."""
        along = (tip - (0.5, -14)) / np.hypot(*tip - (0.5, -14))
        self._lay(scene, tool, tip - along * len(tool.pixels) / HEIGHT / 2, np.arctan2(along[0], -along[1]))

    def _frame(self, moving: list[Lying], palette: Floats | None = None) -> Image:
        if self._rng.random() < 1 / (_MISHAP_S * self.rate):
            self._mishap()
        still = [card for card in self.others + self.cards if card not in moving]
        key = [(card, *card.place, card.angle, card.face_up) for card in still]
        if key != self._resting[0]:
            scene = Scene(self._table, (1, 2, 0.35))
            self._lay_cards(scene, still)
            self._resting = key, scene.pixels
        if moving or palette is not None or (key, *self._hand) != self._drawn[0]:
            scene = Scene(self._resting[1], _SHADOW)
            if palette is not None:
                self._reach(scene, self._palette, palette)
            self._lay_cards(scene, moving)
            self._reach(scene, self._arm, self._hand)
            self._drawn = None if moving or palette is not None else (key, *self._hand), scene.pixels
        return self.camera.expose(self._drawn[1])

    def _mishap(self) -> None:
        if self.room.knocks and (not self.room.switches or self._rng.random() < 0.5):
            self.knock()
        elif self.room.switches:
            self.camera.switch_lights()

    def _eased(self, seconds: float) -> Floats:
        shares: Floats = (1 - np.cos(np.linspace(0, np.pi, max(2, round(seconds * self.rate)) + 1)[1:])) / 2
        return shares

    def wait(self, seconds: float) -> Iterator[Image]:
        for _ in range(round(seconds * self.rate)):
            yield self._frame([])

    def outside(self, x: float, below: bool = False) -> Floats:
        """A place from which a card is just out of the picture."""
        edge = project(np.linalg.inv(self._aim), np.array([self.size[0] / 2, self.size[1] * below]))
        return np.array([x, edge[1] + (1.3 if below else -1.3)])

    def _move_the_hand(self, to: Floats, seconds: float) -> Iterator[Image]:
        start = self._hand
        for share in self._eased(seconds):
            self._hand = start + (to - start) * share
            yield self._frame([])

    def carry(
        self,
        cards: list[Lying],
        to: Floats,
        seconds: float = 0.5,
        *,
        turn: float = 0,
        by: str = "hand",
        flip: bool = False,
    ) -> Iterator[Image]:
        """Moves cards together until the first is at `to`. `by` is "hand", "palette" or "nothing"."""
        self.cards = [card for card in self.cards if card not in cards] + cards
        way, done = to - cards[0].place, 0.0
        for share in self._eased(seconds):
            for card in cards:
                card.place, card.angle = card.place + way * (share - done), card.angle + turn * (share - done)
                if flip:
                    card.face_up, card.edge_on = card.face_up != (done <= 0.5 < share), 1 - abs(2 * share - 1)
            done, at = share, cards[0].place
            self._hand = at if by == "hand" else self._hand
            yield self._frame(cards, at + (0, 0.6) if by == "palette" else None)
        if by == "hand":
            yield from self._move_the_hand(self._rest, 0.3)

    def turn_over(self, card: Lying, shift: Floats | tuple[float, float] = (0, 0)) -> Iterator[Image]:
        """Where it lies, and under any card that lies on it."""
        by_hand, start = self.room.sleeves, card.place
        yield from self._move_the_hand(start - (0, 0.3), 0.2) if by_hand else ()
        for share in self._eased(0.3):
            card.face_up, card.edge_on, card.place = (
                share > 0.5,
                1 - abs(2 * share - 1),
                start + share * np.array(shift),
            )
            yield self._frame(self.cards[self.cards.index(card) :])
        yield from self._move_the_hand(self._rest, 0.2) if by_hand else self.wait(0.2)

    def reach_over(self, place: Floats, seconds: float = 1.0) -> Iterator[Image]:
        """A forearm covers a place, stays, and goes."""
        yield from self._move_the_hand(place + (0, 2), 0.3)
        yield from self.wait(seconds)
        yield from self._move_the_hand(self._rest, 0.3)

    def bet(self) -> Iterator[Image]:
        """The last coup's chips and plaques make way for new ones."""
        rng = self._rng
        self.others = [thing for thing in self.others if not thing.face_up]
        for _ in range(rng.integers(1, 4) if self.room.furniture else 0):
            place = np.array([rng.uniform(-3.5, 3.5), rng.uniform(1.45, 2.2)])
            thing = Lying(
                pick(rng, (props.plaque, props.chip))(rng), self.outside(place[0], True), rng.normal(1.6, 0.3), True
            )
            yield from self.carry([thing], place, 0.3, by="nothing")
            self.others.append(self.cards.pop())

    def sweep(self) -> Iterator[Image]:
        """Onto the discards, face down, if those are in view; otherwise out of the picture."""
        cards, starts = self.cards, [card.place for card in self.cards]
        for share in self._eased(0.6):
            for card, start in zip(cards, starts, strict=True):
                end = DISCARDS if self.room.furniture else self.outside(start[0], below=True)
                card.place = start + (end - start) * share
                if self.room.furniture:
                    card.face_up, card.edge_on = card.face_up and share < 0.5, 1 - abs(2 * share - 1)
            yield self._frame(cards)
        self.others = [thing for thing in self.others if thing.face_up] + cards[-2:] * self.room.furniture
        self.cards = []


def _lengthened(arm: Printed) -> Printed:
    """With enough sleeve to reach the picture's edge."""
    return Printed(cv2.copyMakeBorder(arm.pixels, 0, 1500, 0, 0, cv2.BORDER_REPLICATE), "other", is_card=False)
