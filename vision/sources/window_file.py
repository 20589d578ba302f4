"""The file in which a sabot camera's window is kept."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from vision.sabot.window import Window

_FILE, _FORMAT = "sabot-window.json", 1
_FURTHEST = 9
"""In widths of the picture. No real window reaches so far."""


@dataclass(frozen=True)
class WindowFile:
    """Keeps one camera's window between runs. Losing it costs nothing, since the first pull shows the window again."""

    folder: Path
    camera: str

    def save(self, window: Window, mirrored: bool) -> None:
        stored = {"format": _FORMAT, "camera": self.camera, "mirrored": mirrored, "window": asdict(window)}
        with suppress(OSError):
            (self.folder / _FILE).write_text(json.dumps(stored), "utf-8")

    def load(self) -> tuple[Window, bool] | None:
        """The window and whether it is seen in a mirror; None if the file is missing, spoilt or another camera's."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            stored = json.loads((self.folder / _FILE).read_bytes())
            window = Window(**{name: float(number) for name, number in stored["window"].items()})
            is_sound = min(window.size) > 0 and abs(window.to_picture).max() < _FURTHEST
            if (stored["format"], stored["camera"]) == (_FORMAT, self.camera) and is_sound:
                return window, bool(stored["mirrored"])
        return None
