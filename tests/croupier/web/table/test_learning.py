"""Learning the house's deck from the set-up page, in a real browser."""

import time
from itertools import count

import numpy as np
import pytest
from playwright.sync_api import expect

from croupier.config.loading import load_settings
from models.measure.learning import in_rows, runic
from tests.croupier.table.tables import enter
from tests.croupier.web import rooms
from tests.croupier.web.rooms import eventually, room
from tests.vision.scenes import faces, photo
from vision.learn import lessons

pytestmark = pytest.mark.slow
ABOVE = '[cameras]\noverhead = "above"\n'


def test_four_rows_under_the_overhead_camera_teach_the_table(tmp_path, visit, barriers, monkeypatch):
    deck, shown = runic(np.random.default_rng(2)), [photo(size=(160, 90))]

    def frames(_):
        for number in count():
            time.sleep(0.2)
            frame = shown[0].copy()
            frame[0, 0, 0] = number % 8  # A picture that never changes is a frozen camera's.
            yield frame, time.monotonic()

    monkeypatch.setattr(rooms.Cloth, "__iter__", frames)
    with room(tmp_path, ABOVE) as it:
        page = visit(it.url + "/setup#trial")
        news = page.locator(".learning [role=status]")
        page.get_by_text("Teach the table your own deck").click()
        page.get_by_role("button", name="Learn with: Overhead camera").click()
        expect(news).to_have_text("Cards seen: 0")
        assert barriers(page) == []
        eventually(lambda: it.station.cameras["overhead"]._borrower)
        shown[0] = in_rows(list(deck.values()), np.random.default_rng(0), 130)
        expect(news).not_to_have_text("Cards seen: 0", timeout=60_000)
        page.get_by_role("button", name="The whole pack is shown").click()
        expect(page.get_by_alt_text("Your pack, in four rows")).to_be_visible(timeout=120_000)
        page.get_by_role("button", name="They are in order").click()
        expect(news).to_contain_text("and 52 now. The table now uses this deck.", timeout=120_000)
        assert list(it.station.cameras) == ["overhead"]
        assert it.table.game.between_shoes
    kept = lessons.load(load_settings(tmp_path / "settings.toml").model)
    assert faces(photo((deck["7D"], 300, 250, 1)), kept) == ["7D"]


def test_the_camera_goes_back_to_the_table_as_soon_as_a_card_is_played(tmp_path):
    with room(tmp_path, '[cameras]\nsabot = "lip"\n') as it:
        assert it.client.post("/api/setup/learning", json={"view": "sabot"}).json()["stage"] == "watching"
        assert it.client.post("/api/setup/learning", json={"view": "sabot"}).status_code == 422
        assert it.client.get("/api/health").json()["setup"]
        enter(it.inputs, "shoe 4H")
        assert "only between shoes" in eventually(lambda: it.client.get("/api/setup/learning").json()["outcome"])
        assert list(it.station.cameras) == ["sabot"]
        assert it.client.post("/api/setup/learning", json={"view": "sabot"}).status_code == 422


def test_finishing_with_no_pack_keeps_nothing_and_says_why(tmp_path):
    with room(tmp_path, ABOVE) as it:
        it.client.post("/api/setup/learning", json={"view": "overhead"})
        it.client.post("/api/setup/learning/finish")
        outcome = eventually(lambda: it.client.get("/api/setup/learning?language=fr").json()["outcome"])
        assert outcome.startswith("Le jeu n'a pas été reconnu.")
        assert load_settings(tmp_path / "settings.toml").model is None
