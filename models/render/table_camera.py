"""What the room's lamps and a cheap camera do to each frame of a table."""

import cv2
import numpy as np

from models.render.ink import Rng, log_uniform
from models.render.room import Room
from vision.crops import Image

BORDER = 4
"""Pixels that are drawn beyond each side of the picture, for the camera to sway into."""
_GRAINS = 64
"""Different patterns of sensor noise."""
_COARSE = 16
"""The light is worked out for one pixel in so many."""
_UNITY = 100
_MAINS_HZ = 100.7
"""Twice the mains' frequency, by a camera's clock: a little out, so that the bands roll."""
_SHADOW_S = 9.0
_EXPOSURE_S = 0.4


class TableCamera:
    def __init__(self, room: Room, rng: Rng, size: tuple[int, int], rate: float) -> None:
        self._room, self._rng, self._size, self._rate = room, rng, size, rate
        self.time = 0.0
        self._lamps, self._exposure = np.ones(3), 1.0
        self._level: float | None = None
        grain = rng.standard_normal((size[1] + _GRAINS, size[0], 3), np.float32)
        self._grain = cv2.convertScaleAbs(grain, alpha=32, beta=128)
        self._across = np.linspace(-1, 1, size[0] // _COARSE)[None]
        self._down = np.linspace(-1, 1, size[1] // 4)[:, None]
        self._falloff = 1 - rng.uniform(0, 0.15) * (self._across**2 + self._down**2)
        self._bands = rng.uniform(6, 16)
        self._steady_light = self._light()

    def switch_lights(self) -> None:
        dimmed = self._lamps.mean() < 0.9
        warmth = self._rng.normal(0, 0.08)
        self._lamps = np.ones(3) if dimmed else log_uniform(self._rng, 0.45, 0.75) * np.exp([-warmth, 0, warmth])

    def _light(self) -> Image:
        room, light = self._room, self._falloff
        light = light * (1 + room.flicker * np.sin(2 * np.pi * _MAINS_HZ * self.time + self._bands * self._down))
        if room.shadows:
            middle = 4 * (self.time / _SHADOW_S % 1) - 2
            light = light * (1 - 0.45 * np.exp(-(((self._across - middle + 0.2 * self._down) / 0.25) ** 2)))
        return cv2.cvtColor(cv2.resize((light * _UNITY).astype(np.uint8), self._size), cv2.COLOR_GRAY2BGR)

    def expose(self, scene: Image) -> Image:
        room, (width, height) = self._room, self._size
        self.time += 1 / self._rate
        x, y = (BORDER + room.sway * np.sin(self.time * np.array([2.3, 3.9]))).round().astype(int)
        light = self._light() if room.flicker or room.shadows else self._steady_light
        frame = cv2.multiply(scene[y : y + height, x : x + width], light, scale=1 / _UNITY)
        if (self._lamps != 1).any():
            frame = cv2.transform(frame, np.diag(self._lamps))
        if room.automatic_exposure:
            level = float(frame[::16, ::16].mean())
            self._level = self._level or level
            self._exposure += ((self._level / level) ** 0.8 - self._exposure) / (_EXPOSURE_S * self._rate)
        grain = self._grain[self._rng.integers(_GRAINS) :][:height]
        return cv2.addWeighted(frame, room.light * self._exposure, grain, room.grain / 32, -4 * room.grain)
