"""A thumbnail of the table, which is all that most frames need: what has changed, and where the cloth is bare."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.crops import Floats, Image

_WIDTH = 160
_CHANGE, _STIR, _ALIKE = 16, 9, 26
"""In grey levels: worth another look; moving now; the same surface."""
_LINGERS = 8
"""In frames."""


def _differs(a: Image, b: Image, by: int) -> Image:
    blue, green, red = cv2.split(cv2.absdiff(a, b))
    return cv2.max(cv2.max(blue, green), red) > by


def _closed(mask: Image) -> Image:
    return cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))


class Cloth:
    def __init__(self, frame: Image) -> None:
        self.size = np.array(frame.shape[1::-1])
        self.scale = _WIDTH / frame.shape[1]
        self.now = self._thumbnail(frame)
        self._bare = self.now.copy()
        self._colour = np.median(self.now, axis=(0, 1))
        # Cards may be lying there already, so everything that is not cloth starts as not looked at.
        self._looked_at = np.full_like(self.now, self._colour)
        self._bare[_differs(self.now, self._looked_at, 70)] = self._colour
        self.moving = self._stirred = np.zeros(self.now.shape[:2], bool)
        """In either of the last two frames: a card that is being turned over is still for an instant."""
        self._showing: Image | None = None
        self._frame = 0
        self._moved_at = np.zeros(self.moving.shape, np.int64)

    def _thumbnail(self, frame: Image) -> Image:
        high = max(1, round(frame.shape[0] * self.scale))
        return cv2.resize(cv2.resize(frame, (2 * _WIDTH, 2 * high)), (_WIDTH, high), interpolation=cv2.INTER_AREA)

    def see(self, frame: Image) -> None:
        before, self.now = self.now, self._thumbnail(frame)
        earlier, self._stirred = self._stirred, _differs(self.now, before, _STIR)
        self.moving, self._showing = self._stirred | earlier, None
        self._frame += 1
        self._moved_at[self._stirred] = self._frame

    def mask(self, *outlines: Floats, scale: float = 1) -> Image:
        """What lies inside any of the outlines, each grown or shrunk about its centre."""
        mask = np.zeros(self.now.shape[:2], np.uint8)
        for corners in outlines:
            centre = corners.sum(axis=0) / 4
            points = ((corners - centre) * scale + centre + 0.5) * self.scale - 0.5
            cv2.fillConvexPoly(mask, (points * 16).astype(np.int32), (1,), shift=4)
        return mask.view(bool)

    def bare(self) -> Image:
        """Where the cloth shows, in or out of shadow."""
        if self._showing is None:
            now, bare = self.now.astype(np.float32), self._bare.astype(np.float32)
            ones = np.ones((1, 3))
            shade = np.clip((cv2.transform(now, ones) + 1) / (cv2.transform(bare, ones) + 1), 0.55, 1.35)
            self._showing = ~_differs(now, cv2.multiply(bare, cv2.merge([shade] * 3)), _ALIKE * 2 // 3)
        return self._showing

    def open_cloth(self) -> Image:
        """Without the small patches, since a red pip is the very colour of a red cloth."""
        return cv2.morphologyEx(self.bare().view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8)).view(bool)

    def unchanged_since(self, earlier: Image) -> Image:
        return ~_differs(self.now, earlier, _ALIKE)

    def paper(self) -> Image:
        """What is light and nearly colourless, and is not the cloth or its printing."""
        blue, green, red = cv2.split(self.now)
        low, high = cv2.min(cv2.min(blue, green), red), cv2.max(cv2.max(blue, green), red)
        paper: Image = (low > 0.7 * high) & (low > min(150, self._colour.min() + 45)) & ~self.bare()
        return paper

    def quiet(self, reach: float) -> Image:
        """What is further than `reach` frame pixels from anything that moves. A plain card's middle never seems to."""
        side = 2 * round(reach * self.scale) + 1
        return np.logical_not(cv2.dilate(self.moving.view(np.uint8), np.ones((side, side), np.uint8)))

    def lingering(self) -> Image:
        """What has been still for a while. The middle of a plain sleeve seems still for a moment as it passes."""
        lingering: Image = self._frame - self._moved_at > _LINGERS
        return lingering

    def settled_changes(self, card_height: float) -> Image | None:
        """What has come to rest since it was last looked at, if enough has. Asking counts as looking."""
        least = 0.05 * (card_height * self.scale) ** 2
        changed = _differs(self.now, self._looked_at, _CHANGE)
        if np.count_nonzero(changed) < least:
            return None
        settled = changed & self.quiet(0.2 * card_height)
        if np.count_nonzero(settled) >= least:
            settled &= self.paper() | self.lingering()
        if np.count_nonzero(settled) < least:
            return None
        self.looked_at(settled)
        things: Image = settled & ~self.bare()
        return things

    def looked_at(self, mask: Image) -> None:
        self._looked_at[mask] = self.now[mask]

    def not_looked_at(self, mask: Image) -> None:
        self._looked_at[mask] = self._bare[mask]

    def boxes(self, mask: Image, card_height: float) -> list[Floats]:
        """Two corners, in frame pixels, round each sizeable patch and as much of what it touches as a card can span."""
        count, patches, stats, _ = cv2.connectedComponentsWithStats(_closed(mask))
        _, things = cv2.connectedComponents(_closed(~self.bare()))
        size, boxes = card_height * self.scale, []
        for patch in (n for n in range(1, count) if stats[n, 4] >= 0.04 * size**2):
            touched = np.isin(things, np.setdiff1d(things[patches == patch], [0])) | (patches == patch)
            x, y, wide, high = cv2.boundingRect(touched.view(np.uint8))
            near, far = stats[patch, :2] - 1.2 * size, stats[patch, :2] + stats[patch, 2:4] + 1.2 * size
            boxes.append(np.clip([(x, y), (x + wide, y + high)], near, far) / self.scale)
        return boxes

    def learn(self, cards: Iterable[Floats]) -> None:
        """Follow the light. Under cards and chips the cloth is taken to have changed as it has round them."""
        showing = self.bare() & ~self.moving & ~self.mask(*cards, scale=1.3)
        if showing.mean() > 0.3:
            where = showing.view(np.uint8)
            gain = sum(cv2.mean(self.now, where)) / max(1, sum(cv2.mean(self._bare, where)))
            self._bare = cv2.copyTo(self.now, where, cv2.convertScaleAbs(self._bare, alpha=gain))

    def relearn(self) -> None:
        """The camera has been moved, or the light has changed past knowing."""
        self._colour = np.median(self.now, axis=(0, 1))
        self._bare = np.where(
            _differs(self.now, np.full_like(self.now, self._colour), 70)[..., None], self._colour, self.now
        ).astype(np.uint8)
