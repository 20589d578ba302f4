import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.config.lights import Board
from croupier.config.loading import load_settings
from croupier.game.text import Refused
from hardware.lamps import Lamp, Meaning
from hardware.lights import Lights
from hardware.settings import LampSettings
from tests.hardware.settings import parse_settings


def read(text):
    (table,) = tomllib.loads(text).values()
    return parse_settings(table)


def test_an_empty_table_gives_the_defaults():
    assert read("[lights]") == LampSettings()


def test_a_board_takes_the_house_wiring_and_changes_what_it_names():
    settings = read('[lights]\ncolour_order = "RGB"\nleds.player = 20\n[lights.boards."COM3"]\nleds.cognette = 0')
    board = settings.boards["COM3"]
    assert board.colour_order == "RGB"
    assert board.leds == {Lamp.PLAYER: 20, Lamp.THIRD: 12, Lamp.BANKER: 12, Lamp.COGNETTE: 0}
    assert settings.wiring.leds[Lamp.COGNETTE] == 8


def test_settings_as_people_type_them_read_like_clean_ones():
    typed = """[Lights]
        Brightness = "80 %"
        color-order = "rgb"
        "max milliamps" = "900 mA"
        palettes = 1.0
        [Lights.Colors]
        Card-Due = "#0F0"
        wins = "FFaa00"
        misdeal = " Pink"
    """
    clean = """[lights]
        brightness = 80
        colour_order = "RGB"
        max_milliamps = 900
        palettes = 1
        colours = {card_due = "#00ff00", wins = "#ffaa00", misdeal = "pink"}
    """
    assert read(typed) == read(clean)
    assert read(clean).colours[Meaning.WINS] == (255, 170, 0)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("brightnes = 5", "lights: unknown key 'brightnes'; did you mean 'brightness'?"),
        ("brightness = 0.5", "lights.brightness: expected a whole number from 5 to 100, not 0.5"),
        ("brightness = true", "lights.brightness: expected a whole number"),
        ("port = 'COM3'", "unknown key 'port'; did you mean 'ports'?"),
        ("palettes = 2", "lights.palettes: 2 is not supported; use 1 or 3"),
        ("leds = 30", "lights.leds: expected a table, not 30"),
        ("leds.player = 145", "lights.leds.player: expected a whole number from 0 to 144"),
        ("leds.cagnotte = 3", "did you mean 'cognette'?"),
        ("palettes = 1\nleds.player = 140", "add up to 164"),
        ("colour_order = 'GBRW'", "lights.colour_order: 'GBRW' is not a colour order; did you mean"),
        ("max_milliamps = 60", "allow at least 88"),
        ("max_milliamps = '1.000'", "lights.max_milliamps: expected a whole number"),
        ("colours.wins = 'gren'", "did you mean 'green'?"),
        ("colours.win = 'green'", "did you mean 'wins'?"),
        ("colours.misdeal = '#000000'", "too dark to be seen"),
        ("colours.wins = 123456", "lights.colours.wins: 123456 is neither"),
        ("colors = {}\ncolours = {}", "'colours' is set twice"),
        ("boards.COM3.brightness = 9", "lights.boards.\"COM3\": unknown key 'brightness'"),
    ],
)
def test_a_mistake_is_named_with_its_place(line, message, tmp_path):
    (tmp_path / "settings.toml").write_text(f"[lights]\n{line}")
    assert message in "".join(load_settings(tmp_path / "settings.toml").problems)


keys = st.sampled_from([*Board.model_fields, "brightness", "colours", "boards", *Lamp, "wins"]) | st.text(max_size=4)
values = st.recursive(
    st.integers(-1, 500) | st.floats() | st.booleans() | st.text(max_size=8) | st.sampled_from(["red", "RGBW"]),
    lambda inner: st.dictionaries(keys, inner, max_size=2) | st.lists(inner, max_size=2),
    max_leaves=4,
)


@given(st.dictionaries(keys, values, max_size=2))
def test_any_table_is_refused_in_one_line_or_accepted_by_a_board(table):
    try:
        settings = parse_settings(table)
    except Refused as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert Lights([], settings).view()["lamps"]["player"]["meaning"] == "off"
