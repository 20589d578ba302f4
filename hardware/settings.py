"""What every output is told: colours, brightness and how each board is wired."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hardware.lamps import COLOURS, LANGUAGE, PALETTES, Colour, Lamp, Meaning

MAX_LEDS = 144
"""On one output pin."""
COLOUR_ORDERS = ("GRB", "RGB", "BRG", "BGR", "RBG", "GBR", "GRBW", "RGBW")


@dataclass(frozen=True)
class Wiring:
    palettes: int = 3
    """With 1, the three palette lamps are consecutive stretches of the strip on the Player's pin."""
    leds: Mapping[Lamp, int] = field(default_factory=lambda: dict.fromkeys(PALETTES, 12) | {Lamp.COGNETTE: 8})
    colour_order: str = "GRB"
    max_milliamps: int = 400

    def output(self, lamp: Lamp) -> int:
        """Which of the board's four strip outputs carries this lamp."""
        return 0 if self.palettes == 1 and lamp in PALETTES else list(Lamp).index(lamp)


@dataclass(frozen=True)
class LampSettings:
    brightness: int = 60
    colours: Mapping[Meaning, Colour] = field(
        default_factory=lambda: {meaning: COLOURS[signal.colour] for meaning, signal in LANGUAGE.items()}
    )
    wiring: Wiring = field(default_factory=Wiring)
    boards: Mapping[str, Wiring] = field(default_factory=dict)
    """Boards wired in a way of their own, by port."""
