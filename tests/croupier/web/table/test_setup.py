import pytest

from croupier.config.loading import load_settings
from croupier.record.journal import Journal
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import eventually, room
from vision.sighting import Sighting
from vision.sources.address import is_same_source

BOTH = '[cameras]\nsabot = "lip"\noverhead = "above"\n'


def put(it, path, **body):
    return it.client.put(f"/api/setup/{path}", json=body)


def seen(it):
    eventually(lambda: all(camera.frame() is not None for camera in it.station.cameras.values()))
    paths = ("pictures/sabot", "setup/pictures/sabot", "setup/pictures/overhead")
    return [it.client.get(f"/api/{path}").status_code for path in paths]


def test_a_stitched_card_is_shown_only_if_it_left_in_open_play_and_play_is_still_open(tmp_path):
    with room(tmp_path) as it:

        def stitched():
            reply = it.client.get("/api/pictures/stitched")
            return reply.content if reply.status_code == 200 else reply.status_code

        assert stitched() == 204
        it.inputs.sighted(Sighting("??", 0, 0, b"open", "stop card"))
        assert stitched() == b"open"
        it.table.set_play(False)
        it.inputs.sighted(Sighting("??", 0, 0, b"sealed", "stop card"))
        assert stitched() == 403
        it.table.set_play(True)
        assert stitched() == 204


@pytest.mark.slow
def test_choices_take_effect_at_once_and_start_the_next_evening(tmp_path):
    with room(tmp_path) as it:
        assert put(it, "sources/overhead", source="above").json()["play"] == "open"
        assert put(it, "zones", player=[0, 0.5, 1, 1], banker=[0, 0, 1, 0.4]).json()["unsaved"] is None
        choices = it.client.get("/api/setup").json()
        assert choices["polygons"]["banker"] == [[0, 0], [1, 0], [1, 0.4], [0, 0.4]]
        assert "overlap" in put(it, "zones", player=[0, 0, 1, 1], banker=[0, 0, 1, 0.4]).json()["detail"]
        assert seen(it) == [404, 404, 200]
        advice = it.client.get("/api/setup/pictures/overhead?language=fr").json()["advice"]
        assert advice == ["L'image est trop sombre. Ajoutez de la lumière."]
        assert put(it, "sources/sabot", source="lip").json()["play"] == "discreet"
    with room(tmp_path) as it:
        choices = it.client.get("/api/setup").json()
    assert (choices["sources"], choices["play"]) == ({"sabot": {"id": "lip"}, "overhead": {"id": "above"}}, "discreet")
    assert load_settings(tmp_path / "settings.toml").zones.hand_at((0.2, 0.2)) == "banker"


@pytest.mark.slow
def test_a_discreet_shoe_shows_no_sabot_picture_however_the_sources_are_swapped(tmp_path):
    with room(tmp_path, BOTH) as it:
        assert seen(it) == [403, 403, 200]
        enter(it.inputs, "shoe 4H")
        assert seen(it) == [403, 403, 403]
        enter(it.inputs, "undo")
        assert put(it, "play", play="open").status_code == 422
        assert put(it, "sources/sabot", source="above").status_code == 422
        assert put(it, "sources/sabot", source="").status_code == 200
        assert put(it, "sources/overhead", source="lip").status_code == 422
        enter(it.inputs, four(9, 1) + " show:P show:B stop end")
        assert put(it, "sources/overhead", source="lip").status_code == 200
        assert seen(it) == [403, 403, 403]
        assert put(it, "play", play="open").status_code == 200
        assert seen(it) == [404, 404, 200]
    with Journal(tmp_path, write=False) as journal:
        assert [row.data["open"] for row in journal.rows() if row.kind == "opened"][-2:] == [False, True]


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [("0", "/dev/video0", True), ("rtsp://a:b@Cam/1", "rtsp://cam/1/", True), ("rtsp://cam/1", "rtsp://cam/2", False)],
)
def test_a_source_is_known_under_another_name(one, other, same):
    assert is_same_source(one, other) == same


@pytest.mark.slow
def test_a_streams_password_reaches_only_the_settings_file(tmp_path):
    with room(tmp_path) as it:
        sources = ("admin:hunter2@absent.invalid/1", "rtsp://admin:hunter2@absent.invalid/1?key=hunter2")
        told = [put(it, "sources/overhead", source=source).text for source in sources]
        eventually(lambda: it.warnings)
        enter(it.inputs, "4H")
        paths = ("setup", "health", "about", "review/coups/1", "setup/pictures/overhead")
        told += [it.client.get(f"/api/{path}").text for path in paths] + it.warnings
    assert "absent.invalid" in told[3] and "hunter2" not in "".join(told)
    assert [path.name for path in tmp_path.iterdir() if b"hunter2" in path.read_bytes()] == ["settings.toml"]


def test_a_choice_that_cannot_be_saved_holds_for_the_evening_and_says_so(tmp_path):
    with room(tmp_path, "what is this") as it:
        choices = put(it, "play", play="discreet").json()
        assert choices["play"] == "discreet" and "line 1 is not understood" in choices["unsaved"]
