"""Cordless palettes, against a stand-in for WLED. No real controller has been tried."""

import time
from contextlib import ExitStack, closing

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hardware.lamps import Lamp, LampState, Meaning
from hardware.lights import Lights
from hardware.settings import LampSettings, Wiring
from hardware.wled import Address, parse_address, stretches
from tests.commands import croupier
from tests.hardware.wled import DARK, Wled

WHITE, RED = (255, 255, 255), (255, 0, 0)
PLAYER_STANDS = LampState(player=Meaning.STANDS)


def until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "it never came"
        time.sleep(0.01)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def wled(stack):
    return lambda leds=30: stack.enter_context(closing(Wled(leds)))


@pytest.fixture
def lit(stack):
    def lit(*ports, state=PLAYER_STANDS):
        lights = Lights(ports, LampSettings(brightness=100))
        lights.show(state)
        lights.start()
        stack.callback(lights.stop)
        return lights

    return lit


def status(lights):
    return [board["status"] for board in lights.health()["boards"]]


def test_each_controller_shows_its_own_lamps_beside_another_kind_of_board(wled, lit):
    left, right, whole, long = wled(10), wled(10), wled(60), wled(490)
    lights = lit(f"{left.url}/player", f"{right.url}/third,banker", whole.url, f"{long.url}/player", "virtual://")
    until(lambda: status(lights) == ["connected"] * 5)
    until(lambda: (left.strip(), right.strip(), long.strip()) == ([WHITE] * 10, [DARK] * 10, [WHITE] * 490))
    until(lambda: whole.strip() == [WHITE] * 12 + [DARK] * 48)
    lights.show(LampState(banker=Meaning.STANDS))
    until(lambda: (left.strip(), right.strip()) == ([DARK] * 10, [DARK] * 5 + [WHITE] * 5))
    until(lambda: whole.strip() == [DARK] * 24 + [WHITE] * 12 + [DARK] * 24)


def test_a_rhythm_blinks(wled, lit):
    palette = wled(4)
    lit(f"{palette.url}/player", state=LampState().with_misdeal())
    for colour in (RED, DARK, RED, DARK):
        until(lambda: palette.strip() == [colour] * 4)  # noqa: B023


@pytest.mark.slow
def test_a_palette_that_loses_the_table_goes_dark_is_told_of_and_comes_back(wled, lit):
    palette = wled(4)
    lights = lit(f"{palette.url}/player")
    until(lambda: status(lights) == ["connected"])
    palette.reachable = False
    until(lambda: status(lights) == ["lost"] and not palette.live)
    assert (palette.strip(), max(palette.waits)) == ([DARK] * 4, 1)
    palette.reachable = True
    until(lambda: status(lights) == ["connected"] and palette.strip() == [WHITE] * 4)


@pytest.mark.slow
def test_a_fresh_battery_does_not_leave_its_own_light_waiting_behind_ours(wled, lit):
    palette = wled(4)
    lights = lit(f"{palette.url}/player")
    until(lambda: status(lights) == ["connected"])
    palette.power_up()
    until(lambda: palette.strip() == [WHITE] * 4)
    lights.stop()
    until(lambda: not palette.live)
    assert palette.strip() == [DARK] * 4


@pytest.mark.slow
def test_a_controller_that_answers_but_gets_no_colours_is_not_called_connected(wled, lit):
    palette = wled()
    palette.takes_udp = False
    lights = lit(palette.url)
    until(lambda: status(lights) != ["waiting"])
    assert status(lights) == ["lost"]
    assert "Receive UDP realtime" in lights.health()["boards"][0]["detail"]


@pytest.mark.slow
def test_a_palette_is_lit_in_full_again_whatever_else_has_switched_it(wled, lit):
    meddlings = [
        lambda palette: palette.answer("/json/state", {"lor": 2}),
        lambda palette: palette.answer("/json/state", {"on": False}),
        lambda palette: palette.answer("/json/state", {"on": True, "bri": 20}),
        lambda palette: palette.power_up(on=False),
    ]
    palettes = [wled(1) for _ in meddlings]
    lights = lit(*(f"{palette.url}/player" for palette in palettes))
    until(lambda: status(lights) == ["connected"] * 4)
    for palette, meddle in zip(palettes, meddlings, strict=True):
        meddle(palette)
    until(lambda: all(palette.strip() == [WHITE] for palette in palettes))


@pytest.mark.slow
def test_with_its_main_segment_only_the_lamps_share_that_and_it_is_turned_up(wled, lit):
    palette = wled(10)
    palette.segment = {"id": 1, "len": 4, "on": False, "bri": 40}
    lit(f"{palette.url}/third,player")
    until(lambda: palette.strip() == [DARK] * 2 + [WHITE] * 2 + [DARK] * 6)


@pytest.mark.slow
def test_a_lamp_with_no_led_and_a_controller_that_another_app_holds_are_not_called_connected(wled, lit):
    short, held = wled(1), wled()
    answer, held.answer = held.answer, lambda path, body: answer(path, body | {"lor": 2})
    lights = lit(f"{short.url}/player,banker", held.url)
    until(lambda: status(lights) == ["lost"] * 2)
    details = [board["detail"] for board in lights.health()["boards"]]
    assert details[0].startswith("too few LEDs for player;") and details[1].startswith("something else keeps")


@pytest.mark.slow
def test_a_controller_that_is_well_is_asked_one_thing_every_few_seconds(wled, lit):
    palette, started = wled(), time.monotonic()
    lit(palette.url)
    until(lambda: len(palette.asked) >= 5)
    assert palette.asked[:5] == ["/json/si", "/json/state", "/json/si", "/json/si", "/json/si"]
    assert time.monotonic() - started > 3


@pytest.mark.parametrize("info", [{"udpport": 70000}, {"leds": None}, {"leds": {"count": -1}}, {"udpport": "x"}])
def test_something_else_at_the_address_is_named_and_left_alone(wled, lit, info):
    other = wled()
    other.info = info
    lights = lit(other.url)
    until(lambda: status(lights) == ["absent"])
    assert "not a WLED controller" in lights.health()["boards"][0]["detail"]
    assert other.state["on"]


def test_addresses_as_people_type_them():
    assert parse_address("WLED://Left.local/") == Address("left.local", 80, ())
    assert parse_address("wled://left:81/Third, banker") == Address("left", 81, (Lamp.THIRD, Lamp.BANKER))
    for bad in ("wled://", "wled://left/plyer", "wled://left:http", "wled://http://left", "wled://left?lamp=player"):
        with pytest.raises(ValueError, match="write it as wled://HOST"):
            parse_address(bad)


@given(st.lists(st.integers(0, 144), min_size=4, max_size=4), st.integers(1, 900))
def test_the_wiring_holds_unless_the_strip_is_too_short(wanted, leds):
    found = stretches(Address("left", 80, ()), Wiring(leds=dict(zip(Lamp, wanted, strict=True))), leds)
    assert list(found.values()) == wanted if sum(wanted) <= leds else sum(found.values()) == leds


@pytest.mark.slow
def test_the_lamp_test_takes_a_controller(wled, tmp_path):
    done = croupier("lights", "test", wled().url, "--hold", "0.1", "--listen", "0", "--data", tmp_path)
    assert (done.returncode, "Misdeal" in done.stdout) == (0, True), done.stderr
