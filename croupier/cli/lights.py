"""`croupier lights`: test and flash the board that lights the table."""

import tempfile
import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.options import DataOption, SettingsOption, table_settings
from hardware.flash import Board, FlashError, build, check_board, upload
from hardware.lamps import BEAT_MS, BEATS, COLOURS, LANGUAGE, Button, Lamp, LampState, Meaning, Press
from hardware.ports import is_url, likely_ports
from hardware.settings import LampSettings

if TYPE_CHECKING:
    from hardware.lights import Lights

PATIENCE_S = 8.0
"""Longer than a board takes to restart, and than `auto` gives a port."""
NAMES = {
    Lamp.PLAYER: "Player's palette",
    Lamp.THIRD: "Third palette",
    Lamp.BANKER: "Banker's palette",
    Lamp.COGNETTE: "Cognette",
}

app = typer.Typer(
    help="Test or flash the board that lights the palettes and the cognette.",
    epilog="Example: croupier lights test /dev/ttyUSB0",
    rich_markup_mode=None,
)


@app.command("test", epilog="Example: croupier lights test COM3")
def walk(
    port: Annotated[str, typer.Argument(metavar="PORT", help="A serial port, a pyserial URL, wled://HOST, or auto.")],
    hold: Annotated[
        float, typer.Option(min=0.1, max=3600, metavar="SECONDS", help="How long each signal is shown.")
    ] = BEATS * BEAT_MS / 1000,
    listen: Annotated[
        float, typer.Option(min=0, max=3600, metavar="SECONDS", help="How long to wait for buttons afterwards.")
    ] = 10,
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Show each signal on each lamp, as the table's settings have it, and print each press."""
    from hardware import wled
    from hardware.lights import Lights

    saved = table_settings(data, settings)
    for problem in saved.problems:
        warn(problem)
    lamps = replace(saved.lamps, wiring=saved.lamps.boards.get(port, saved.lamps.wiring), boards={})
    is_wled = port.strip().lower().startswith("wled://")
    heard: set[Button] = set()

    def echo(press: Press) -> None:
        heard.add(press.button)
        print(f"Button: {press.button}" + (f" ({press.age:.0f} s ago)" if press.age >= 2 else ""), flush=True)

    lights = Lights([port], lamps, echo)
    lights.start()
    try:
        _await_board(lights)
        named = wled.parse_address(port).lamps if is_wled else ()
        for state, line in _signals(lamps, named or [lamp for lamp in Lamp if lamps.wiring.leds[lamp]]):
            lights.show(state)
            print(line, flush=True)
            _hold(lights, hold)
        lights.show(LampState())
        if is_wled:
            print("Done.")
            return
        print(f"Lamps off. Press each button in the next {listen:g} s.", flush=True)
        _hold(lights, listen)
    finally:
        lights.stop()
    unheard = [button for button in Button if button not in heard]
    print(f"Done. Not pressed: {', '.join(unheard)}." if unheard else "Done. Every input was heard.")


def _signals(settings: LampSettings, fitted: Collection[Lamp]) -> Iterator[tuple[LampState, str]]:
    def line(where: str, meaning: Meaning) -> str:
        colour, signal = settings.colours[meaning], LANGUAGE[meaning]
        name = next((name for name, known in COLOURS.items() if known == colour), f"#{bytes(colour).hex()}")
        return f"{where:18}{name:9}{signal.rhythm}  {signal.says}"

    for lamp in fitted:
        for meaning, signal in LANGUAGE.items():
            if lamp in signal.lamps and meaning is not Meaning.MISDEAL:
                yield LampState(**{lamp.value: meaning}), line(NAMES[lamp], meaning)
    if any(lamp in LANGUAGE[Meaning.MISDEAL].lamps for lamp in fitted):
        yield LampState().with_misdeal(), line("All palettes", Meaning.MISDEAL)


def _await_board(lights: "Lights") -> None:
    deadline = time.monotonic() + PATIENCE_S
    while not (health := lights.health())["ok"]:
        board = health["boards"][0]
        late = time.monotonic() > deadline
        if late and board["status"] == "waiting":
            fail(f"{board['id']}: no board answered; check the port, or run `croupier lights flash` on a new board")
        if late or (board["status"] != "waiting" and board["id"] != "auto"):
            _require_board(lights)
        time.sleep(0.05)
    print("Board on " + ", ".join(board["id"] for board in health["boards"]), flush=True)


def _hold(lights: "Lights", seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        time.sleep(0.02)
        _require_board(lights)


def _require_board(lights: "Lights") -> None:
    for board in lights.health()["boards"]:
        if board["status"] != "connected":
            fail(f"{board['id']}: {board['detail']}")


@app.command(epilog="Example: croupier lights flash /dev/ttyUSB0 --board nano-old")
def flash(
    port: Annotated[str, typer.Argument(metavar="PORT", help="The board's USB serial port.")],
    board: Annotated[Board, typer.Option(case_sensitive=False, help="Many Nano clones are nano-old.")] = Board.UNO,
) -> None:
    """Build the firmware and upload it to an Arduino Uno R3 or classic Nano."""
    if is_url(port) or port.lower() == "auto":
        # Uploading erases whatever the board held, so it is never done to a guess.
        fail(f"{port}: flashing needs a USB port by name; likely ones now: {', '.join(likely_ports()) or 'none'}")
    try:
        check_board(port)
        with tempfile.TemporaryDirectory(prefix="croupier-") as folder:
            upload(build(Path(folder)), port, board)
    except FlashError as error:
        fail(f"{port}: {error}")
    print(f"Uploaded and verified. Next: croupier lights test {port}")
