"""Zones to offer on the set-up page, drawn round the two hands of a coup that the overhead camera has seen."""

from itertools import combinations, product

from croupier.config.zones import Polygon, Zones, check_zone, check_zones
from croupier.game.text import Refused
from vision.overhead.events import ALREADY_THERE, Scene

# In card lengths.
_SIDE_BY_SIDE = 1.6
_BEYOND = 2.6
"""From a hand's middle to the far end of its zone, which leaves room for a third card laid across."""
_HALF_DEPTH = 1.0


def offered_zones(scene: Scene) -> Zones | None:
    """If four to six faces lie in two hands. The Player's is the one that was dealt to first."""
    faces = [
        track for track in scene.tracks if track.card and track.presence == "lying" and track.laid_at > ALREADY_THERE
    ]
    if not 4 <= len(faces) <= 6:
        return None
    pairs = [pair for pair in combinations(faces, 2) if abs(pair[0].spot - pair[1].spot) < _SIDE_BY_SIDE]
    hands = [(one, other) for one, other in product(pairs, pairs) if len({track.id for track in one + other}) == 4]
    if not hands:
        return None
    closest = min(hands, key=lambda two: sum(abs(a.spot - b.spot) for a, b in two))
    player, banker = ((a.spot + b.spot) / 2 for a, b in sorted(closest, key=lambda pair: min(t.laid_at for t in pair)))
    try:
        return check_zones(Zones(_zone(scene, player, banker), _zone(scene, banker, player)))
    except Refused:
        return None


def _zone(scene: Scene, own: complex, other: complex) -> Polygon:
    outward = (own - other) / (abs(own - other) or 1)
    near, far, side = (own + other) / 2, own + _BEYOND * outward, _HALF_DEPTH * outward * 1j
    corners = (scene.point(spot) for spot in (near - side, far - side, far + side, near + side))
    return check_zone([[round(min(1, max(0, share)), 3) for share in corner] for corner in corners])
