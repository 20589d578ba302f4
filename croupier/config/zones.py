"""Where the overhead camera takes each hand to lie: two polygons, in shares of the picture."""

import hashlib
import re
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any, NamedTuple

from croupier.game.rules.cards import Hand
from croupier.game.text import Refused, Text
from vision.overhead.events import Matrix, Point, mapped
from vision.sources.address import CORDLESS, cordless_view, is_same_source, is_stream, safe_name

Polygon = tuple[Point, ...]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

MOST_CORNERS = 24
_LEAST_AREA = 0.002
"""As a share of the picture: about two of the smallest cards."""
_TOUCHING = 1e-6
"""Edges this near to each other only touch."""
_DECIMALS = 4
"""Finer than a pixel, and short enough to be read in the settings."""
_PROBES = 0.25, 0.5, 0.75


def box(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_LEFT, _RIGHT = box(0.0, 0.0, 0.5, 1.0), box(0.5, 0.0, 1.0, 1.0)


def _edges(polygon: Polygon) -> list[tuple[Point, Point]]:
    return list(zip(polygon, polygon[1:] + polygon[:1], strict=True))


def _turn(a: Point, b: Point, c: Point) -> float:
    """Twice the area of the triangle: positive if it runs clockwise in the picture."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _area(polygon: Polygon) -> float:
    return sum(_turn((0, 0), a, b) for a, b in _edges(polygon)) / 2


def _cross(one: tuple[Point, Point], other: tuple[Point, Point]) -> bool:
    sides = ([_turn(*edge, end) for end in ends] for edge, ends in ((one, other), (other, one)))
    return all(min(turns) < -_TOUCHING and max(turns) > _TOUCHING for turns in sides)


def holds(polygon: Polygon, point: Point) -> bool:
    crossed = (
        (a[1] > point[1]) != (b[1] > point[1]) and (_turn(a, b, point) > 0) == (b[1] > a[1]) for a, b in _edges(polygon)
    )
    return sum(crossed) % 2 == 1


def _just_inside(polygon: Polygon) -> list[Point]:
    inward = 0.001 if _area(polygon) > 0 else -0.001
    return [
        (x + (to_x - x) * along - (to_y - y) * inward, y + (to_y - y) * along + (to_x - x) * inward)
        for (x, y), (to_x, to_y) in _edges(polygon)
        for along in _PROBES
        if (x, y) != (to_x, to_y)
    ]


@dataclass(frozen=True, slots=True)
class Zones:
    """A card whose centre is in neither is in no hand."""

    player: Polygon = _LEFT
    banker: Polygon = _RIGHT

    def hand_at(self, point: Point) -> Hand | None:
        """A card that the picture's edge cuts may have its middle beyond that edge, and counts as being on it."""
        point = min(max(point[0], _TOUCHING), 1 - _TOUCHING), min(max(point[1], _TOUCHING), 1 - _TOUCHING)
        return Hand.PLAYER if holds(self.player, point) else Hand.BANKER if holds(self.banker, point) else None

    @property
    def overlap(self) -> bool:
        pairs = (self.player, self.banker), (self.banker, self.player)
        return any(_cross(*edges) for edges in product(_edges(self.player), _edges(self.banker))) or any(
            holds(one, point) for one, other in pairs for point in _just_inside(other)
        )

    def following(self, knock: Matrix) -> "Zones":
        """The same parts of the table after the camera has moved. A corner on the picture's edge stays on it.

        Raises Refused if a zone has left the picture.
        """

        def moved(point: Point) -> Point:
            x, y = (round(min(1, max(0, share)), _DECIMALS) for share in mapped(knock, point))
            # After a quarter turn, what ran across the picture runs down it.
            across, down = point if abs(knock[0][0]) > abs(knock[0][1]) else point[::-1]
            return float(round(x)) if across in (0, 1) else x, float(round(y)) if down in (0, 1) else y

        return check_zones(Zones(*(check_zone([*map(moved, zone)]) for zone in (self.player, self.banker))))


def _share(typed: object) -> float:
    if not 0 <= (share := float(str(typed).replace(",", "."))) <= 1:
        raise ValueError
    return share


def check_zone(value: Any) -> Polygon:
    """A list of corners, or the four sides of a box."""
    try:
        if not isinstance(value, list | tuple) or not 3 <= len(value) <= MOST_CORNERS:
            raise ValueError
        if all(isinstance(corner, list | tuple) for corner in value):
            polygon = tuple((_share(x), _share(y)) for x, y in value)
        else:
            polygon = box(*map(_share, value))
    except (TypeError, ValueError):
        raise Refused(
            Text("a zone is 3 to 24 corners in shares of the picture, such as [[0, 0], [0.5, 0], [0.5, 1], [0, 1]]")
        ) from None
    if any(_cross(*edges) for edges in combinations(_edges(polygon), 2)):
        raise Refused(Text("two sides of a zone cross. Give its corners in order, all the way round"))
    if abs(_area(polygon)) < _LEAST_AREA:
        raise Refused(Text("a zone is too small to hold a hand. Move its corners apart"))
    return polygon


def check_zones(zones: Zones) -> Zones:
    if zones.overlap:
        raise Refused(Text("the two zones overlap. Move them apart"))
    return zones


class CameraZones(NamedTuple):
    """The zones of a camera that is not in use."""

    camera: str
    zones: Zones

    def written(self) -> dict[str, object]:
        """As the settings have them."""
        player, banker = ([*map(list, zone)] for zone in (self.zones.player, self.zones.banker))
        return {"camera": self.camera, "player": player, "banker": banker}


def check_others(value: Any) -> tuple[CameraZones, ...]:
    try:
        found = [(str(it["camera"]), check_zone(it["player"]), check_zone(it["banker"])) for it in value]
    except (TypeError, LookupError):
        raise Refused("expected a list of tables, each with camera, player and banker. Mend it, or remove it") from None
    return tuple(CameraZones(camera, check_zones(Zones(player, banker))) for camera, player, banker in found)


def camera_name(source: str) -> str:
    """What zones are saved under. A stream's path may hold a password, so a few figures of its digest stand for it."""
    if view := cordless_view(source):
        return CORDLESS[view]
    if not is_stream(source):
        return source
    path = re.sub(r"^[^/]*//[^/?]*", "", source).rstrip("/")
    return f"{safe_name(source)}/{hashlib.sha256(path.encode(errors='replace')).hexdigest()[:4]}"


def names(name: str, source: str) -> bool:
    """Whether zones under that name are this camera's. A name that was typed is the source itself."""
    return is_same_source(name, camera_name(source)) or is_same_source(name, source)
