"""The virtual board that every table has, and what a page needs to draw it."""

from typing import Any

from hardware.conversation import Conversation
from hardware.lamps import BEAT_MS, LANGUAGE, Lamp, LampState, Meaning
from hardware.output import Output, Status
from hardware.protocol import Look
from hardware.virtual import VirtualBoard


class VirtualOutput(Output):
    """Its clock stands still, so it needs no heartbeat and no thread, and is never behind the table."""

    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._board = VirtualBoard()
        self._conversation = Conversation(self.settings, self.wiring, LampState())
        self.show(LampState())

    def start(self) -> None:
        self.answered = True
        self._report(Status.CONNECTED, "connected")

    def show(self, state: LampState) -> None:
        self._conversation.want(state, 0)
        while data := self._conversation.poll(0):
            self._board.write(data)
            self._conversation.receive(self._board.advance(), 0)

    def view(self) -> dict[str, Any]:
        looks = zip(Lamp, self._board.looks or (), strict=True)
        lamps = {lamp.value: _drawn(look) | {"leds": self.wiring.leds[lamp]} for lamp, look in looks}
        return {"palettes": self.wiring.palettes, "beat_ms": BEAT_MS, "lamps": lamps}


def _drawn(look: Look) -> dict[str, Any]:
    meaning = next((name for name, signal in LANGUAGE.items() if signal.rhythm == look.rhythm), Meaning.OFF)
    peak = max(*look.colour, 1)
    colour = bytes(round(level * 255 / peak) for level in look.colour)
    return {"meaning": meaning.value, "colour": f"#{colour.hex()}", "rhythm": look.rhythm}
