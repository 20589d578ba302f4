"""What a browser plays. Its calls never end by themselves here, so the test does not depend on how long they take."""

from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room
from tests.croupier.web.tablet import SLOW_LINK, Tablet
from tests.programs import need

EARS = """
const note = (verb) => {
  document.documentElement.dataset.heard = `${document.documentElement.dataset.heard ?? ""}${verb} `;
};
AudioBufferSourceNode.prototype.start = function () {
  window.speaking = this;
  note(this.buffer.duration > 0.5 ? "start" : "silence");
};
AudioBufferSourceNode.prototype.stop = () => note("cut");
"""


@pytest.mark.slow
def test_the_room_finishes_a_result_but_stops_for_a_draw_and_hears_no_misdeal(tmp_path, visit, monkeypatch):
    need("espeak-ng")
    monkeypatch.setattr("croupier.voice.speaker.common_sentences", lambda language, house: [])
    with room(tmp_path) as it:
        enter(it.inputs, f"bank:3=1000 banco:4 {four(6, 9)}")
        page, asked, so_far = visit(it.url, script=SLOW_LINK + EARS, has_touch=True), [], []
        page.on("request", lambda sent: asked.extend(parse_qs(urlsplit(sent.url).query).get("say", [])))

        def hears(*verbs):
            so_far.extend(verbs)
            expect(page.locator("html")).to_have_attribute("data-heard", "".join(f"{verb} " for verb in so_far))

        expect(page.locator("#call")).to_contain_text("Banker wins")
        Tablet(page).tap("Voice off")
        hears("start")
        with page.expect_response(lambda reply: "1%2C950" in reply.url):
            enter(it.inputs, "end")
        hears()
        page.evaluate("speaking.onended()")
        hears("start")
        assert asked == [
            *("Nine, la grande.", "Banker wins, nine to six.", "50 for the cognette."),
            *("The bank is 1,950.", "Place your bets."),
        ]
        enter(it.inputs, four(6, 3))
        hears("cut", "start")
        assert asked[-2:] == ["Banker has three.", "Card for the Banker."]
        enter(it.inputs, "P:5S")
        hears("cut")
        assert it.client.get("/api/voice").status_code == 204
        Tablet(page).tap("Room · espeak-ng")
        Tablet(page).tap("Coaching · espeak-ng")
        hears("start")
        enter(it.inputs, "rule:restore")
        hears("cut", "start")
