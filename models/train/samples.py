"""One training picture and its answer, for each of the four networks."""

import cv2
import numpy as np

from models.render.card import HEIGHT, Printed
from models.render.ink import Rng, cloud, log_uniform, pick
from models.render.optics import photograph, seamed
from models.render.scene import Laid, Scene, motion
from models.render.studio import Studio
from vision import crops
from vision.crops import Floats, Image, homography, project, similarity

Sample = tuple[Image, Floats]
SCENE = 128
UNKNOWN = -1
_MONOCHROME = 0.18
"""The share of pictures without colour, as most cameras that fit under a sabot's lip are."""
_WHITE_CLOTH = 0.12
"""The share of whole cards that lie on one. Their edges then show less than the frames that are printed on them."""
_CUT_OFF = 0.1
"""The share of a finder's scenes that the picture's edge runs through."""
_SYMMETRIC = ("A", "8", "V", "1", "B", "D", "3")
"""Glyphs that look like an index, or like an 8, in a mirror; they are not taught as "not an index" there."""


def _length(ends: Floats) -> float:
    return float(np.hypot(*(ends[1] - ends[0])))


def _filmed(scene: Image, rng: Rng, blur: float, coarsest: float = 1) -> Image:
    """Through any of the table's cameras. A distant one has as little as `coarsest` of the scene's pixels each way."""
    if rng.random() < 0.08:
        scene = seamed(scene, rng)
    if coarsest == 1 or rng.random() > 0.15:
        return photograph(scene, rng, blur, _MONOCHROME)
    across, down = np.minimum(1, rng.uniform(coarsest, (1 + coarsest) / 2) * rng.uniform(0.9, 1.25, 2))
    small = cv2.resize(scene, None, fx=across, fy=down, interpolation=cv2.INTER_AREA)
    return cv2.resize(photograph(small, rng, 0.4, _MONOCHROME), scene.shape[1::-1])


def _table(studio: Studio, width: int, height: int, card_height: float) -> Scene:
    scene, rng = studio.stage(width, height, card_height), studio.rng
    if rng.random() < _WHITE_CLOTH:
        weave = 1 + rng.uniform(0, 0.015) * cloud(rng, width // 3, height // 3, width, height)
        scene.pixels[:] = np.minimum(weave[..., None] * (rng.uniform(215, 245) + rng.normal(0, 4, 3)), 255)
    return scene


def _sometimes_cut_off(scene: Scene, rng: Rng) -> None:
    if rng.random() < _CUT_OFF:
        scene.cut_off(int(rng.integers(4)), int(rng.integers(4, SCENE // 2)))


def _with_indices(studio: Studio) -> Printed:
    while not (card := studio.take("face", subject=True)).indices:
        pass
    return card


def _target(points: Floats, side: float) -> list[float]:
    """An ultralytics pose row. The box is a square about the centre, so that it does not change as the card turns."""
    return [*points.mean(axis=0), side, side, *points.ravel()]


def index_scene(studio: Studio) -> Sample:
    """A piece of table, and a row for each legible index on it."""
    rng = studio.rng
    subject = _with_indices(studio)
    ends = pick(rng, subject.indices).ends
    low, high = crops.INDEX_HEIGHTS
    size = log_uniform(rng, low * 0.9, high) if rng.random() < 0.92 else pick(rng, (7.0, 9.0, 85.0, 120.0))
    scale = size / _length(ends)
    matrix = motion(*rng.uniform(12, SCENE - 12, 2)) @ motion(scale=scale) @ studio.view(ends.mean(axis=0))
    scene = studio.stage(SCENE, SCENE, HEIGHT * scale)
    reach = SCENE / scale
    for _ in range(rng.integers(0, 3)):
        kinds = (*["face"] * 7, "back", "joker", "other game", "marking", "chip", "plaque", "painting")
        studio.scatter(scene, matrix, ends[0], reach, *kinds)
    if rng.random() < 0.95:
        studio.among_others(scene, subject, matrix, ends[0], alone=0.3)
    _sometimes_cut_off(scene, rng)
    rows = []
    for laid in scene.laid:
        for index in laid.thing.indices:
            seen = project(laid.matrix, index.ends)
            if not (low * 0.7 < _length(seen) < high * 1.35 and 0 < seen.mean(0).min() <= seen.mean(0).max() < SCENE):
                continue
            if scene.visible(laid, index.rank_box) > 0.55 and scene.visible(laid, index.suit_box) > 0.25:
                rows.append(_target(seen, max(14, 0.6 * _length(seen))))
    return _filmed(scene.pixels, rng, min(size, high) / 24, min(1, 12 / size)), np.array(rows).reshape(-1, 8)


def _first_corner(laid: Laid) -> int:
    """Seen aslant, a card's short side may look the longer. Only the print on a face can tell which it is."""
    corners = laid.corners
    return int(not laid.thing.suit and _length(corners[:2]) > _length(corners[1:3]))


def card_scene(studio: Studio) -> Sample:
    """A table, and a row for each card of which enough shows, with its four corners, hidden ones too."""
    rng = studio.rng
    subject = studio.take(*["face"] * 14, *["back"] * 5, "stop", "other game", subject=True)
    centre = subject.corners.mean(axis=0)
    low, high = crops.CARD_HEIGHTS
    size = log_uniform(rng, low * 0.9, high) if rng.random() < 0.93 else pick(rng, (18.0, 24.0, 260.0, 400.0))
    matrix = motion(*rng.uniform(22, SCENE - 22, 2)) @ motion(scale=size / HEIGHT) @ studio.view(centre)
    scene = _table(studio, SCENE, SCENE, size)
    if rng.random() < 0.25:
        studio.scatter(scene, matrix, centre, pick(rng, (25, 300, 300)), "marking")
    for _ in range(rng.integers(0, 4)):
        kinds = (*["face"] * 6, "back", "back", "joker", "chip", "chip", "chip", "plaque", "plaque", "finger")
        kinds += ("tile", "sleeve", "furniture")
        studio.scatter(scene, matrix, centre, SCENE * HEIGHT / size * 0.8, *kinds)
    if rng.random() < 0.93:
        studio.among_others(scene, subject, matrix, centre, alone=0.45)
    if rng.random() < 0.2:
        studio.scatter(scene, matrix, centre, 220, "finger", "chip")
    elif rng.random() < 0.06:
        studio.scatter(scene, matrix, centre, 420, "sleeve")
    _sometimes_cut_off(scene, rng)
    rows = []
    for laid in scene.laid:
        long, middle = _length(laid.corners[1:3]), laid.corners.mean(axis=0)
        in_range = low * 0.6 < long < high * 1.4 and 0 < middle.min() <= middle.max() < SCENE
        if laid.thing.is_card and in_range and scene.visible(laid) > 0.3:
            rows.append(_target(np.roll(laid.corners, _first_corner(laid), axis=0), max(26, 0.5 * long)))
    return photograph(scene.pixels, rng, 1.2, 0.08), np.array(rows).reshape(-1, 12)


def _a_dark_spot(thing: Printed, size: float, rng: Rng) -> Floats:
    """Somewhere that might be taken for the suit of an index `size` high."""
    grey = cv2.extractChannel(thing.halvings[2], 1).astype(np.float32)
    spots = cv2.GaussianBlur(grey, (0, 0), size / 16) - cv2.GaussianBlur(grey, (0, 0), size / 40)
    places = rng.integers(0, grey.shape, (pick(rng, (1, 20, 100)), 2))
    spot: Floats = places[spots[places[:, 0], places[:, 1]].argmax(), ::-1] * 4.0
    return spot


def _decoy(studio: Studio) -> tuple[Printed, Floats]:
    """Two points that are not the ends of an index, chosen as a finder errs."""
    rng = studio.rng
    kinds = (*["face"] * 12, *["painting"] * 5, *["surface"] * 5, "joker", "joker", "back", "chip", "plaque")
    thing = studio.take(*kinds, "other game", "other game")
    while True:
        chance, size = rng.random(), log_uniform(rng, 28, 170)
        if thing.indices and chance < 0.3:
            top, bottom = pick(rng, thing.indices).ends
            along = bottom - top
            slips = ((1.0, 0.0), (1.0, 0.0), (0.6, 1.1), (0.6, 1.7), (0, 0.5), (-0.6, 0.55), (0, 2.1), (1.2, 0.55))
            return thing, top + np.outer(pick(rng, slips), along)
        if thing.indices and chance < 0.5:
            # From the rank to the large pip beside it.
            index = pick(rng, thing.indices)
            top, bottom = index.ends
            turn = rng.uniform(0.5, 1.0) * (1 if index.right else -1)
            return thing, project(motion(0, 0, turn, rng.uniform(1, 1.7), top), np.array([top, bottom]))
        if thing.kind == "strange" and chance < 0.6:
            return thing, np.array([[17.0, 12.0], [17.0, rng.uniform(40, 110)]])
        angle = rng.uniform(0, 7) if rng.random() < 0.5 else pick(rng, (0.5, 1.5)) * np.pi
        ends = _a_dark_spot(thing, size, rng) + np.outer((-0.82, 0.18), (np.cos(angle), np.sin(angle))) * size
        if all(np.abs(ends - index.ends).max() > 0.45 * _length(index.ends) for index in thing.indices):
            return thing, ends


def index_crop(studio: Studio) -> Sample:
    """An index as the finder hands it over. The answer: glyph, suit, right-hand corner, and the two true ends."""
    rng = studio.rng
    index = None
    if rng.random() < 0.3:
        subject, ends = _decoy(studio)
    else:
        subject = _with_indices(studio)
        index = pick(rng, subject.indices)
        ends = index.ends
    size = log_uniform(rng, 16, 58) if rng.random() < 0.87 else rng.uniform(10, 16)
    width, height = (round(side * size / 40) for side in crops.INDEX_SIZE)
    slip = (rng.normal(0, 1.1, (2, 2)) + rng.normal(0, 0.9, 2)) * pick(rng, (0.6, 1, 1, 1.9))
    view = studio.view(ends.mean(axis=0))
    wanted = (crops.INDEX_ENDS + slip + 0.5) * (width, height) / crops.INDEX_SIZE - 0.5
    matrix = similarity(project(view, ends), wanted) @ view
    scene = studio.stage(width, height, HEIGHT * size / _length(ends))
    laid = studio.among_others(scene, subject, matrix, ends[0], alone=0.55 if index else 1)
    answer = [crops.NOT_AN_INDEX, UNKNOWN, UNKNOWN, *slip.ravel() / crops.ENDS_UNIT]
    if index:
        showing = scene.visible(laid, index.rank_box)
        if showing < 0.5:
            # What covers it may be another index, so there is no one right answer.
            return index_crop(studio)
        answer[:3] = crops.GLYPHS.index(subject.glyph), crops.SUITS.index(subject.suit), index.right
    picture = _filmed(scene.pixels, rng, size / 24 - 0.2)
    if index and subject.glyph not in _SYMMETRIC and rng.random() < 0.03:
        picture, answer[:3] = cv2.flip(picture, 1), (crops.NOT_AN_INDEX, UNKNOWN, UNKNOWN)
    return cv2.resize(picture, crops.INDEX_SIZE), np.array(answer)


def _seen_in_part(cutting: Image, rng: Rng) -> Image:
    """A card that fills its picture, or of which only a band passed the sabot's window."""
    if rng.random() < 0.25:
        return cv2.copyMakeBorder(cutting[5:-5, 4:-4], 5, 5, 4, 4, cv2.BORDER_REPLICATE)
    band = np.full_like(cutting, crops.UNSEEN)
    seen, whole = (band, cutting) if rng.random() < 0.5 else (band.swapaxes(0, 1), cutting.swapaxes(0, 1))
    size = int(len(whole) * rng.uniform(0.24, 0.85))
    start = pick(rng, (0, len(whole) - size, int(rng.integers(len(whole) - size))))
    seen[start : start + size] = whole[start : start + size]
    return band


def face_crop(studio: Studio) -> Sample:
    """A whole card as the finder hands it over. The answer: its kind and its suit."""
    rng = studio.rng
    cards = (*["face"] * 48, *["back"] * 5, "stop", "joker", "joker", "other game", "other game", "other game")
    others = ("plaque", "plaque", "plaque", "chip", "surface", "painting", "marking", "tile", "sleeve", "furniture")
    subject = studio.take(*cards, *others, subject=True)
    zoom = log_uniform(rng, 0.7, 1.5)
    width, height = (round(side * zoom) for side in crops.FACE_SIZE)
    slip = (rng.normal(0, 1.2, (4, 2)) + rng.normal(0, 0.8, 2)) * pick(rng, (0.5, 1, 1, 1.8))
    corners = np.roll(subject.corners, pick(rng, (0, 2)), axis=0)
    astray = rng.random() < 0.08
    if astray:
        # A piece of a card, a card with its neighbours, or a card lying across: none may be read as a count of pips.
        x, y = rng.uniform(0.4, 1.2) * np.array(pick(rng, ((206, 0), (-206, 0), (0, 230), (0, -230))))
        miss = pick(rng, ((x, y, 0, 1), (x / 4, y / 4, rng.uniform(0, 7), 0.55), (0, 0, rng.uniform(0.8, 2.3), 1)))
        corners = project(motion(*miss, corners.mean(axis=0)), corners)
    matrix = homography(corners, (crops.FACE_CORNERS + slip) * zoom)
    matrix *= np.sign(matrix[2] @ (*corners[0], 1))
    scene = _table(studio, width, height, height)
    centre = subject.corners.mean(axis=0)
    laid = studio.among_others(scene, subject, matrix, centre, alone=1 if astray else 0.55)
    if rng.random() < 0.15:
        studio.scatter(scene, matrix, centre, 200, "finger", "chip")
    showing = scene.visible(laid)
    if not astray and 1 - showing > 0.15 and (showing < 0.55 or subject.kind in ("stop", "other", "strange")):
        return face_crop(studio)
    kind = "other" if astray else "plain" if subject.plain else subject.kind
    if astray and subject.plain:
        return face_crop(studio)
    suit = crops.SUITS.index(subject.suit) if subject.suit and not astray else UNKNOWN
    picture = _filmed(scene.pixels, rng, 1.3 * zoom, 0.45 / zoom)
    picture = cv2.resize(picture, crops.FACE_SIZE, interpolation=cv2.INTER_AREA if zoom > 1 else cv2.INTER_LINEAR)
    if subject.is_card and not astray and showing > 0.95 and rng.random() < 0.24:
        picture = _seen_in_part(picture, rng)
    return picture, np.array([crops.FACES.index(kind), suit], float)
