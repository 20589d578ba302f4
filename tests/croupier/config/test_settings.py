import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from croupier.config.files import save
from croupier.config.loading import load_settings
from croupier.config.settings import Settings
from croupier.config.zones import box
from croupier.game.text import Refused

MANUAL = (Path(__file__).parents[3] / "docs" / "reference" / "settings.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("settings") / "settings.toml"

    def load(text):
        path.write_bytes(text.encode(errors="replace") if isinstance(text, str) else text)
        return load_settings(path)

    return load


def test_the_manuals_example(load):
    found = load(EXAMPLE)
    assert (found.problems, found.language, found.house.name, found.open_play) == ((), "fr", "france", False)
    assert (found.sabot, found.lights, found.lamps.brightness, found.croupier_pin) == ("0", ("auto",), 40, "0417")
    assert found.zones.banker == box(0.5, 0, 1, 1) and found.piper_en == found.path.parent / "en_US-john-medium.onnx"


def test_no_file_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / "none.toml") == Settings(tmp_path / "none.toml")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```".replace('"fr"', '"ｆｒ"'),
        lambda text: ("# réglages\n" + text).encode("cp1252"),
        lambda text: re.sub(r'"([^"\n]*)"', r"“\1”", text),
        lambda text: re.sub(r'= "([^"\n]*)"', r"= \1", text),
        lambda text: text.replace(" = ", "\u00a0=\u00a0"),
        lambda text: re.sub(r"(?m)^\[?\w+", lambda key: key[0].upper(), text).replace("false", "False"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, saved):
    assert load(saved(EXAMPLE)) == load(EXAMPLE)


def test_a_windows_path_needs_no_doubled_backslashes(load):
    assert load('[cameras]\nsabot = "C:\\Users\\table\\sabot.mp4"').sabot == "C:\\Users\\table\\sabot.mp4"
    assert "single quotes" in load('[cameras]\nsabot = "C:\\table\\new.mp4"').problems[0]


@pytest.mark.parametrize(
    ("slip", "named"),
    [
        ("voices = { engine = 'auto' }", "[voices]: no such section. Did you mean [voice]?"),
        ('langage = "en"', "langage: no such setting. Did you mean language, at the top?"),
        ("days = 3", "Did you mean days, under [pictures]?"),
        ('house = "frnace"', "frnace: no such house or file. Did you mean 'france'?"),
        ("what is this", "line 1: not understood"),
        ("play = [1,", "line 1: not understood"),
        ("lights = 3", "write the line [lights]"),
        ("zones = { player = [0, 0, 1, 1] }", "overlap"),
        ("zones = { player = [[0, 0], [0.4, 1], [0.4, 0], [0, 1]] }", "cross"),
        ("zones = { player = [[0, 0], [0.4, 1]] }", "3 to 24 corners"),
        ("zones = { player = [[0, 0], [0.2, 0.2], [0.4, 0.4]] }", "too small"),
        ("zones = { player = [[0.6, 0.2], [0.9, 0.2], [0.7, 0.6]] }", "overlap"),
        ("zones = { player = [0.5, 0, 1, 1] }", "overlap"),
        ("zones = { player = [0, 0, 640, 480] }", "shares of the picture"),
        ('cameras = { overhead = "admin:hunter2@camera/live" }', "begins with rtsp://"),
    ],
)
def test_a_bad_setting_is_named_and_costs_no_other(load, slip, named):
    found = load(f'{slip}\nlanguage = "fr"\n[voice]\nengine = "browser"\n')
    (problem,) = found.problems
    assert named in problem and problem.startswith(str(found.path)) and "hunter2" not in problem
    assert replace(found, problems=()) == Settings(found.path, language="fr", voice="browser")


def test_one_bad_house_rule_leaves_the_others(load):
    found = load("[house]\ndecks = 8\nseats = 40\ncommission = 2,5\n")
    assert (found.house.decks, found.house.seats, float(found.house.commission), len(found.problems)) == (8, 12, 2.5, 1)


def test_one_bad_lamp_setting_leaves_the_others(load):
    found = load(
        "[lights]\nleds = {player = 144, banker = 144}\nbrightnes = 9\nmax milliamps = 900\ncolour_order = RGB"
    )
    wiring = found.lamps.wiring
    assert (wiring.leds["banker"], wiring.max_milliamps, wiring.colour_order, len(found.problems)) == (
        144,
        900,
        "RGB",
        1,
    )


def test_a_house_is_found_by_its_name_as_spoken_or_beside_the_settings(load):
    assert load('house = "Punto Banco"').house.choices == "draw"
    (load("").path.parent / "club").write_text("decks = 8")
    assert load('house = "club"').house.decks == 8


@pytest.mark.parametrize("slip", [("0417", "41"), ("croupier_pin", "croupier pin?"), ("[access]", "[acces]")])
def test_a_slip_in_access_serves_only_this_machine_and_leaves_the_console_open(load, slip):
    found = load(EXAMPLE.replace(*slip))
    assert (found.host, found.croupier_pin) == ("127.0.0.1", None) and not found.anyone_may_review
    assert not any(pin in "".join(found.problems) + repr(found) for pin in ("0417", "583920"))


@pytest.mark.parametrize("slip", [("583920", "58"), ("583920", "0417"), ("format = 1", "format = 2")])
def test_a_slip_never_opens_the_supervisors_side_nor_discreet_play(load, slip):
    found = load(EXAMPLE.replace(*slip))
    assert not found.anyone_may_review and found.supervisor_pin is None
    assert not found.open_play and found.host == "127.0.0.1"


def test_a_misspelt_certificate_does_not_put_pins_on_the_network_in_the_clear(load):
    assert load(EXAMPLE + 'certficate = "table.pem"\n').host == "127.0.0.1"


@given(st.lists(st.sampled_from(EXAMPLE.splitlines()) | st.text("[]{}=\"'.,#\\\0 ab1~é", max_size=12), max_size=14))
def test_no_text_raises(load, lines):
    assert all(problem.count("\n") == 0 for problem in load("\n".join(lines)).problems)


@pytest.mark.parametrize("data", [b"\xff\xfe\x00", bytes(range(256)), b"#" * 200_000, b"a = " + b"[" * 5000])
def test_another_kind_of_file_is_named(load, data):
    assert load(data).problems


def test_saving_keeps_what_the_owner_wrote(load):
    path = load("# table one\nLanguage = fr\n[Cameras]\nSabot = 0  # under the lip\noverhead = 1\n").path
    save(path, {"cameras.sabot": "2", "cameras.overhead": None, "play": "open", "zones.player": [0, 0, 0.4, 1]})
    found = load_settings(path)
    assert found == Settings(path, language="fr", sabot="2", play="open", player_zone=box(0, 0, 0.4, 1))
    assert all(kept in path.read_text() for kept in ("# table one", "# under the lip", "format = 1"))


@pytest.mark.parametrize("text", ["what is this\n", "format = 2\n", "cameras = 3\n"])
def test_a_file_that_is_not_understood_is_not_overwritten(load, text):
    path = load(text).path
    with pytest.raises(Refused):
        save(path, {"cameras.sabot": "0"})
    assert path.read_text() == text


def test_a_value_over_several_lines_survives_the_mending_of_another(load):
    found = load('language = “fr”\n[lights]\nports\xa0= [\n  "auto",  # [any]\n  "COM3",\n]\nbrightness = 40 %')
    assert (found.problems, found.language, found.lights, found.lamps.brightness) == ((), "fr", ("auto", "COM3"), 40)


def test_what_a_slip_costs_depends_on_its_place_and_not_on_its_words(load):
    found = load(EXAMPLE.replace('"auto"  ', '"under [access]"  '))
    assert (len(found.problems), found.host, found.supervisor_pin) == (1, "0.0.0.0", "583920")
