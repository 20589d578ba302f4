from vision.sighting import Sighting
from vision.sources.camera import CameraHealth


class HandCamera:
    """Sees what a test tells it to."""

    def __init__(self, on_sighting, on_health):
        self.tells, self.state = on_sighting, "live"

    def sees(self, card):
        self.tells(Sighting(card, 1, 0))

    def health(self):
        return CameraHealth("hand", self.state, 0, None)

    def start(self):
        pass

    stop = picture = start
