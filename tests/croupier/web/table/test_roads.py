"""Punto banco's display, in a browser."""

import pytest
from playwright.sync_api import expect

from croupier.demo import dealer
from croupier.game.log import check_coup
from croupier.game.play.entries import Deal
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import reader, room
from vision.sabot.watcher import SabotWatcher

SETTINGS = 'play = "discreet"\n[voice]\nengine = "browser"\n[house]\nbase = "punto-banco"\n'
COUPS = {"P": "4H KS 3D 6C next ", "B": "3H 3S 3D 4C next ", "T": "7H 3S KD 4C next "}
ROADS = ("bead-plate", "big-road", "big-eye-boy", "small-road", "cockroach-pig")
MARKS = """(road) => [...road.querySelectorAll(".mark")].map((mark) => {
  const [own, whole] = [mark, road].map((each) => each.getBoundingClientRect());
  const bottom = Math.min(whole.bottom + 1, innerHeight);
  const isOnShow = own.left >= whole.left - 1 && own.right <= whole.right + 1 && own.bottom <= bottom;
  const { e, f } = mark.transform.baseVal[0].matrix;
  return [Math.floor(e / 20), Math.floor(f / 20), mark.querySelector(".disc, .hoop, .slash").classList[1], isOnShow];
})"""


def drawn(page):
    """For each road, each mark's column, row and colour, and whether all of it can be seen."""
    return [page.locator(f".{road}").evaluate(MARKS) for road in ROADS]


def due(client):
    roads = client.get("/api/table").json()["roads"].values()
    return [[[it["column"], it["row"], it.get("winner") or it["colour"], True] for it in road] for road in roads]


@pytest.mark.parametrize(("dealing", "presses"), [("face-up", 1), ("squeezed", 2)])
def test_a_rendered_shoe_goes_from_film_to_roads(tmp_path, visit, monkeypatch, dealing, presses):
    """One deck, with its burn and its stop card. The table learns each card from the sabot's pictures alone."""
    for pause in ("_CALL_S", "_RESULT_S", "_MISDEAL_S"):
        monkeypatch.setattr(dealer, pause, 0.1)
    with room(tmp_path, f'{SETTINGS}decks = 1\ndealing = "{dealing}"') as it:
        page, film, watcher = visit(f"{it.url}/display", 1280, 720), dealer.Dealer(seed=1), SabotWatcher(reader())
        film.sit_at(it.inputs)
        dealt, pressed, views = [], [], []
        deal, press = film._sabot.coup, film._press
        monkeypatch.setattr(film._sabot, "coup", lambda order: dealt.append(deal(order)) or dealt[-1])
        monkeypatch.setattr(film, "_press", lambda entry: (pressed.append(entry), press(entry)))
        it.table.listen(views.append)
        for frame, time in film:
            for sighting in watcher.feed(frame, time):
                it.inputs.sighted(sighting)
            if views and views[-1].ended and views[-1].call.endswith("The shoe is finished."):
                break
            assert time < 300, views[-1].call
        house, expected = it.table.game.house, due(it.client)
        expect(page.locator("#call")).to_contain_text("The shoe is finished.")
        assert drawn(page) == expected and all(expected[:3])
    lines = [" ".join(str(entry) for entry in coup if isinstance(entry, Deal)) for coup in dealt]
    truth = [check_coup(line, house) for line in lines]
    assert [mark[2] for mark in expected[0]] == [coup.winner or coup.restored.winner for coup in truth]
    assert [past.verdict for past in views[-1].history] == [coup.status for coup in truth]
    assert {coup.status for coup in truth} == {"clean", "misdeal"}
    assert len(truth) > 6 and sum(entry in ("next", "end") for entry in pressed) == presses * len(truth)
    at_four = [view for view in views if len(view.banker.cards) == 2 and not view.player.shown]
    assert any(view.player.cards[0].card is None for view in at_four) == (dealing == "squeezed")


@pytest.mark.parametrize("size", [(1024, 576), (720, 1280)])
def test_a_display_that_joins_late_in_a_long_shoe_draws_every_road_whole(tmp_path, visit, barriers, size):
    with room(tmp_path, f'{SETTINGS}dealing = "face-up"') as it:
        shoe = "TT" + "B" * 14 + "TTT" + "P" * 11 + "B" * 7 + "PB" * 24
        enter(it.inputs, "".join(map(COUPS.get, shoe)) + "4H 4S 4D 5C")
        page = visit(f"{it.url}/display?language=fr", *size)
        expect(page.locator(".player .badges")).to_have_text("NaturelPaire")
        expect(page.locator(".banker .badges")).to_have_text("GagneNaturel")
        expect(page.locator(".counts dd")).to_have_text(["35", "46", "5", "46", "0", "1"])
        expect(page.locator(".big-road .ties")).to_have_text(["2", "3"])
        assert (page.title(), page.locator(".crest").inner_text()) == (
            "Tableau des joueurs · Punto banco",
            "Punto banco",
        )
        assert drawn(page) == due(it.client) and len(drawn(page)[0]) == 86
        assert size[0] != 1024 or barriers(page) == []


def test_a_display_that_is_turned_upright_keeps_its_cards_and_names_no_limit_of_a_bank(tmp_path, visit):
    with room(tmp_path, f'{SETTINGS}dealing = "face-up"\nminimum_bank = 200\nminimum_bet = 20') as it:
        enter(it.inputs, COUPS["P"] + "4H 4S 4D 5C")
        page = visit(f"{it.url}/display", 1024, 768)
        expect(page.locator(".limits")).to_have_text("Minimum bet 20")
        for width, height in ((768, 1024), (720, 1280), (360, 664)):
            page.set_viewport_size({"width": width, "height": height})
            page.wait_for_function("() => document.querySelector('.laid .card').offsetWidth > innerWidth / 12")
            assert drawn(page) == due(it.client)
