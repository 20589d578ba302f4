"""The tables and examples in the manual are what the code gives. A failure prints the text to paste."""

import re
import tomllib
from pathlib import Path

from hardware.conversation import Conversation
from hardware.lamps import LANGUAGE, LampState, Meaning
from hardware.protocol import Decoder, FrameKind
from hardware.settings import LampSettings
from hardware.virtual import VirtualBoard
from tests.hardware.rig import Rig, plain
from tests.hardware.settings import parse_settings

DOCS = Path(__file__).parents[2] / "docs" / "reference"
GUIDE, PROTOCOL = ((DOCS / name).read_text(encoding="utf-8") for name in ("lights.md", "lights-protocol.md"))


def language_rows():
    return "\n".join(
        f"| `{meaning}` | {', '.join(signal.lamps)} | {signal.colour} | `{signal.rhythm}` | {signal.says} |"
        for meaning, signal in LANGUAGE.items()
    )


def power_rows():
    def milliamps(state, brightness):
        rig = Rig(VirtualBoard(), plain(brightness=brightness))
        rig.settle(state)
        return round(44 + sum(map(sum, rig.board.strips())) * 20 / 255)

    cases = {
        "Nothing": LampState(),
        "A card due": LampState(player=Meaning.CARD_DUE),
        "Misdeal": LampState().with_misdeal(),
        "Both hands stand": LampState(Meaning.STANDS, Meaning.STANDS),
        "Every LED white": LampState(*[Meaning.STANDS] * 4),
    }
    return "\n".join(
        f"| {name} | {milliamps(state, 60):,} mA | {milliamps(state, 100):,} mA |" for name, state in cases.items()
    )


def handshake():
    settings, board, lines = LampSettings(), VirtualBoard(), []
    host = Conversation(settings, settings.wiring, LampState(player=Meaning.CARD_DUE))
    board.advance()
    while sent := host.poll(0):
        board.write(sent)
        host.receive(reply := board.advance(), 0)
        lines += [f"{Decoder().feed(data)[0].kind.name:8}{data.hex(' ').upper()}" for data in (sent, reply)]
    return "\n".join(lines)


def test_the_lamp_language_is_the_code_s():
    assert f"---|\n{language_rows()}\n\n" in GUIDE, language_rows()


def test_the_power_budget_is_what_the_board_reckons():
    assert power_rows() in GUIDE, power_rows()


def test_the_sample_settings_are_valid_and_show_the_defaults():
    settings = parse_settings(tomllib.loads(re.search(r"```toml\n(.*?)```", GUIDE, re.S)[1])["lights"])
    assert (settings.brightness, settings.wiring) == (LampSettings().brightness, LampSettings().wiring)
    assert [wiring.palettes for wiring in settings.boards.values()] == [1]


def test_the_protocol_page_has_every_kind_and_the_true_bytes():
    assert re.findall(r"^\| `(\w+)` \| `(\w\w)`", PROTOCOL, re.M) == [(kind.name, f"{kind:02X}") for kind in FrameKind]
    assert handshake() in PROTOCOL, handshake()
