"""The host's threads and pyserial, against the compiled firmware in real time."""

import json
import os
import socket
import threading
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest

from hardware import ports, search, serial_output
from hardware.lamps import Button, LampState, Meaning
from hardware.lights import OUTPUTS, Lights
from hardware.output import Status
from hardware.protocol import Decoder, FrameKind, frame, unpack_looks
from hardware.virtual_output import VirtualOutput
from tests.hardware.emulator import EmulatedBoard, WatchedVirtualBoard
from tests.hardware.plugs import BridgePlug, PtyPlug, until
from tests.hardware.rig import NO_LINK, plain

PLAYER_STANDS, BANKER_STANDS = LampState(player=Meaning.STANDS), LampState(banker=Meaning.STANDS)
WHITE = b"\xff" * 36


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def plug(stack, tmp_path):
    return stack.enter_context(PtyPlug(EmulatedBoard(), tmp_path / "board"))


@pytest.fixture
def start(stack):
    def start(*names, settings=None, on_press=None):
        presses, news = [], []
        lights = Lights(names, settings or plain(), on_press or presses.append, news.append)
        lights.presses, lights.news = presses, news
        lights.start()
        stack.callback(lights.stop)
        return lights

    return start


@pytest.fixture
def usb(monkeypatch):
    """What pyserial lists: only the ports that a test puts here, with their USB vendor."""
    listed = {}

    def comports():
        return [SimpleNamespace(device=name, vid=vendor) for name, vendor in list(listed.items())]

    monkeypatch.setattr(ports.list_ports, "comports", comports)
    return listed


def statuses(lights):
    return [health.status for health in lights.news]


def test_the_virtual_board_is_there_with_no_port_and_is_never_behind():
    lights = Lights([], plain(colours={"commission_due": "#008080"}, brightness=50, leds={"cognette": 3}))
    lights.show(LampState(player=Meaning.WINS, cognette=Meaning.COMMISSION_DUE).with_misdeal())
    lamps = json.loads(json.dumps(lights.view()))["lamps"]
    assert lamps["player"] == {"meaning": "misdeal", "colour": "#ff0000", "rhythm": "#.#.#.#.#.#.", "leds": 12}
    assert lamps["cognette"] == {"meaning": "commission_due", "colour": "#00ffff", "rhythm": "#.#.#.#####.", "leds": 3}
    assert lights.health() == {"ok": True, "boards": []}


@pytest.mark.slow
def test_lamps_go_out_and_presses_come_in_over_a_pty(plug, start):
    lights = start(plug.port)
    lights.show(PLAYER_STANDS)
    until(lambda: plug.shows(0, WHITE))
    until(lambda: lights.health()["ok"])
    assert lights.health()["boards"] == [{"id": plug.port, "status": "connected", "detail": "connected"}]
    plug.tap(Button.CARTE)
    plug.tap(Button.NEXT)
    until(lambda: len(lights.presses) == 2)
    assert [press.button for press in lights.presses] == [Button.CARTE, Button.NEXT]
    lights.stop()
    until(lambda: plug.shows(0, NO_LINK))


def test_an_unplugged_board_is_reported_keeps_its_presses_and_returns_to_the_newest_state(plug, start):
    lights = start(plug.port)
    lights.show(PLAYER_STANDS)
    until(lambda: plug.shows(0, WHITE))
    plug.unplug()
    until(lambda: Status.LOST in statuses(lights))
    assert not lights.health()["ok"]
    lights.show(LampState(player=Meaning.WINS))
    lights.show(BANKER_STANDS)
    plug.tap(Button.NON)
    until(lambda: plug.shows(0, NO_LINK))
    with plug.lock:
        plug.board.painted.clear()
        plug.board.reset()
        plug.plug_in()
    until(lambda: plug.shows(2, WHITE))
    assert {content for output, content in plug.board.painted if output == 0} <= {b"", NO_LINK}
    (press,) = until(lambda: lights.presses)
    assert press.button is Button.NON
    assert press.age > 0.05
    until(lambda: statuses(lights)[-1] is Status.CONNECTED)


def test_a_board_that_comes_back_without_its_presses_is_told_of(plug, start, monkeypatch):
    monkeypatch.setattr("hardware.lights.RETURNED_S", 3600)
    lights = start(plug.port)
    until(lambda: Status.CONNECTED in statuses(lights))
    assert "may_have_missed_presses" not in lights.health()
    plug.unplug()
    until(lambda: Status.LOST in statuses(lights))
    plug.tap(Button.NON)
    with plug.lock:
        plug.board.power_cycle()
        plug.plug_in()
    until(lambda: any("it missed any press" in health.detail for health in lights.news))
    assert (lights.health()["may_have_missed_presses"], lights.presses) == (True, [])


def test_a_press_that_was_not_stored_comes_again_with_its_id_even_to_a_new_host(plug, start, caplog):
    refused = []

    def disk_full(press):
        refused.append(press)
        raise OSError("disk full")

    first = start(plug.port, on_press=disk_full)
    until(lambda: first.health()["ok"])
    plug.tap(Button.ABATTAGE)
    until(lambda: len(refused) > 2)
    first.stop()
    with plug.lock:
        plug.board.reset()
    second = start(plug.port)
    (press,) = until(lambda: second.presses)
    assert {each.id for each in refused} == {press.id}
    assert caplog.text.count("disk full") == 1


def test_a_slow_store_holds_back_the_acknowledgement_but_not_the_lamps(plug, start):
    stored, calls = threading.Event(), []
    lights = start(plug.port, on_press=lambda press: (calls.append(press), stored.wait(60)))
    until(lambda: lights.health()["ok"])
    plug.tap(Button.NEXT)
    until(lambda: calls)
    lights.show(PLAYER_STANDS)
    later = plug.now + 500
    until(lambda: plug.shows(0, WHITE) and plug.now > later)
    assert FrameKind.TAKEN not in {sent.kind for sent in Decoder().feed(bytes(plug.heard))}
    stored.set()
    plug.tap(Button.CARTE)
    until(lambda: len(calls) > 1)
    assert [press.button for press in calls] == [Button.NEXT, Button.CARTE]


@pytest.mark.slow
def test_a_cordless_palette_shares_the_lamps_and_survives_its_bridge_losing_power(plug, stack, start, monkeypatch):
    monkeypatch.setattr(serial_output, "BRIDGE_PATIENCE_MS", 1000)
    bridge = stack.enter_context(BridgePlug(EmulatedBoard()))
    own = {bridge.port: {"leds": {"player": 2, "third": 0, "banker": 0, "cognette": 0}}}
    lights = start(plug.port, settings=plain(boards=own))
    lights.show(PLAYER_STANDS)
    until(lambda: plug.shows(0, WHITE) and bridge.shows(0, WHITE[:6]))
    bridge.unplug()
    until(lambda: [health for health in lights.news if (health.port, health.status) == (bridge.port, Status.LOST)])
    lights.show(LampState(player=Meaning.CARD_DUE))
    until(lambda: bridge.shows(0, bytes.fromhex("ff0000ff")))


def test_an_absent_port_gets_one_line_and_is_used_once_it_appears(start, stack, tmp_path, monkeypatch):
    tries = []
    monkeypatch.setattr(serial_output, "REOPEN_S", 0.01)
    monkeypatch.setattr(serial_output, "open_port", lambda name: tries.append(name) or ports.open_port(name))
    lights = start(str(tmp_path / "later"))
    lights.show(PLAYER_STANDS)
    until(lambda: len(tries) > 5 and lights.news)
    assert list(map(str, lights.news)) == [
        f"Lights on {tmp_path / 'later'}: no such port; plug the board in, or check the port's name"
    ]
    plug = stack.enter_context(PtyPlug(EmulatedBoard(), tmp_path / "later"))
    until(lambda: plug.shows(0, WHITE))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("{file}", "cannot be opened as a serial port"),
        ("sokcet://127.0.0.1:{closed}", "write it like socket://HOST:PORT"),
        ("socket://127.0.0.1:many", "write it like socket://HOST:PORT"),
        ("socket://127.0.0.1:{closed}", "cannot reach the bridge"),
        ("rfc2217://127.0.0.1:{closed}", "cannot reach the bridge"),
    ],
)
def test_a_port_that_cannot_be_opened_is_explained(start, stack, tmp_path, name, cause):
    (tmp_path / "notes").write_text("kept")
    closed = stack.enter_context(socket.socket())
    closed.bind(("127.0.0.1", 0))
    lights = start(name.format(file=tmp_path / "notes", closed=closed.getsockname()[1]))
    assert cause in until(lambda: lights.news)[0].detail
    assert (tmp_path / "notes").read_text() == "kept"


def test_a_second_program_is_kept_off_the_port(bare, start):
    first = start(bare.port)
    until(lambda: first.news)
    second = start(bare.port)
    assert "another program has the port" in until(lambda: second.news)[0].detail


def test_a_line_with_no_board_carries_every_wanted_state_in_order(bare, start):
    lights, decoder, rhythms = start(bare.port), Decoder(), []
    for state in (PLAYER_STANDS, LampState(player=Meaning.CHOICE), LampState().with_misdeal()):
        lights.show(state)

    def heard():
        with suppress(BlockingIOError):
            rhythms.extend(unpack_looks(sent.body[1:])[0].rhythm for sent in decoder.feed(os.read(bare.far, 4096)))
        return len(set(rhythms)) == 4

    until(heard)
    assert list(dict.fromkeys(rhythms)) == ["." * 12, "#" * 12, "#.#...#.#...", "#." * 6]
    assert lights.health()["boards"][0]["status"] == "waiting"


def test_a_port_that_takes_no_more_bytes_never_holds_the_caller(bare, start):
    lights = start(bare.port)
    for _ in range(3000):
        lights.show(PLAYER_STANDS)
        lights.show(BANKER_STANDS)
    assert lights.view()["lamps"]["banker"]["meaning"] == "stands"
    until(lambda: Status.LOST in statuses(lights))


def test_other_firmware_is_named_with_the_way_out(bare, start):
    lights = start(bare.port)
    until(lambda: lights.news)
    os.write(bare.far, bytes(frame(FrameKind.WELCOME, 2)))
    until(lambda: Status.WRONG_VERSION in statuses(lights))
    assert lights.news[-1].detail == "the board speaks protocol 2 and this program 1; run `croupier lights flash`"


def test_auto_finds_the_board_by_its_handshake_and_follows_it_to_a_new_name(plug, bare, start, usb, tmp_path):
    usb[bare.port] = 0x1234
    lights = start("auto")
    lights.show(PLAYER_STANDS)
    assert "no board found" in until(lambda: lights.news)[0].detail
    usb[plug.port] = 0x1A86
    until(lambda: plug.shows(0, WHITE) and lights.health()["ok"])
    plug.unplug()
    del usb[plug.port]
    until(lambda: not lights.health()["ok"])
    with PtyPlug(WatchedVirtualBoard(), tmp_path / "renamed") as again:
        usb[again.port] = 0x1A86
        until(lambda: again.shows(0, WHITE) and lights.health()["ok"])
        assert [board["id"] for board in lights.health()["boards"]] == [again.port]
    with pytest.raises(BlockingIOError):
        os.read(bare.far, 1)


def test_auto_hands_back_a_port_that_stays_silent_and_says_what_it_tried(bare, start, usb, monkeypatch):
    monkeypatch.setattr(search, "PROBE_S", 0.3)
    usb[bare.port] = 0x0403
    lights = start("auto")
    assert f"no board found yet ({bare.port}: " in until(lambda: lights.news)[0].detail

    def free():
        with suppress(OSError), ports.open_port(bare.port):
            return True
        return False

    until(free)


def test_a_ports_scheme_chooses_its_output_which_is_given_the_state_wanted_before_it_started(monkeypatch):
    shown = []

    class Recorded(VirtualOutput):
        def show(self, state):
            shown.append(state)

    monkeypatch.setitem(OUTPUTS, "recorded", Recorded)
    lights, won = Lights(["Recorded://palette", "virtual://"]), LampState(player=Meaning.WINS)
    lights.show(won)
    lights.start()
    lights.stop()
    assert shown[-1] == won
    assert [board["status"] for board in lights.health()["boards"]] == ["connected", "connected"]
