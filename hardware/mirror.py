"""The virtual board that every table has, and what a page needs to draw it."""

from typing import Any

from hardware.lamps import BEAT_MS, LANGUAGE, Lamp, LampState, Meaning
from hardware.protocol import Look
from hardware.session import Session
from hardware.settings import LampSettings
from hardware.virtual import VirtualBoard


class Mirror:
    """Its clock stands still, so it needs no heartbeat and no thread, and is never behind the table."""

    def __init__(self, settings: LampSettings) -> None:
        self._wiring = settings.wiring
        self._board = VirtualBoard()
        self._session = Session(settings, settings.wiring, LampState())
        self.show(LampState())

    def show(self, state: LampState) -> None:
        self._session.want(state, 0)
        while data := self._session.poll(0):
            self._board.write(data)
            self._session.receive(self._board.advance(), 0)

    def view(self) -> dict[str, Any]:
        looks = zip(Lamp, self._board.looks or (), strict=True)
        lamps = {lamp.value: _drawn(look) | {"leds": self._wiring.leds[lamp]} for lamp, look in looks}
        return {"palettes": self._wiring.palettes, "beat_ms": BEAT_MS, "lamps": lamps}


def _drawn(look: Look) -> dict[str, Any]:
    meaning = next((name for name, signal in LANGUAGE.items() if signal.rhythm == look.rhythm), Meaning.OFF)
    peak = max(*look.colour, 1)
    colour = bytes(round(level * 255 / peak) for level in look.colour)
    return {"meaning": meaning.value, "colour": f"#{colour.hex()}", "rhythm": look.rhythm}
