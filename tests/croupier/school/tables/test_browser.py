"""The real tables in Chromium: the instructor on a laptop, and everybody at a table on a small phone."""

import queue
from contextlib import contextmanager
from functools import partial
from itertools import count
from types import SimpleNamespace

import numpy as np
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.bench.coups import Script, act
from croupier.game.log import check_coup
from croupier.game.rules.cards import CARDS, Hand
from croupier.school.exams import Terms
from croupier.table.setup import Setup
from models.render.lip import WHOLE, LipFilm
from models.render.own import own_card
from models.render.table import TableFilm
from tests.croupier.school.tables.hall import HandSetup
from tests.croupier.web.rooms import reader

PHONE = {"width": 360, "height": 600, "has_touch": True, "is_mobile": True}
FILM_MS = 240_000
"""For a loaded machine to render and read a coup."""


class Film:
    """Rendered frames, as a recording that rests between takes. A slow machine then drops none of them."""

    is_recording = True

    def __init__(self, rate, rest):
        self.takes, self._rate, self._rest = queue.SimpleQueue(), rate, rest

    def __iter__(self):
        return zip(self._frames(), count(0, 1 / self._rate), strict=False)

    def _frames(self):
        while True:
            yield from self._rest()
            try:
                yield from (frame for frame in self.takes.get(timeout=1) if isinstance(frame, np.ndarray))
            except queue.Empty:
                continue


@contextmanager
def school(visit, folder, setup):
    """Its clock stands still until a test moves it, so that no reaction depends on the machine's speed."""
    with open_school(folder, 0, pin="2468", setup=setup) as it:
        now = [it.room.school.clock()]
        it.room.school.clock = lambda: now[0]

        def phone(name, **device):
            page = visit(f"{it.url}/?class=ANY", **PHONE | device)
            page.locator("[name=name]").fill(name)
            page.locator("form button").first.tap()
            expect(page.locator("h1")).to_have_text(name)
            return page

        def pass_ms(ms, *phones):
            """Each phone sets its clock by the next reply, and asks for one more only when it has that."""
            now[0] += ms
            for page in phones:
                for _ in range(2):
                    with page.expect_request(
                        lambda request: "/drills/table" in request.url and "summons" not in request.url
                    ):
                        pass

        desk = visit(f"{it.url}/instructor#table", 1280, 720)
        desk.get_by_label("PIN").fill("2468")
        desk.get_by_role("button", name="Unlock").click()
        yield SimpleNamespace(
            desk=desk, phone=phone, pass_ms=pass_ms, floor=it.room.floor, school=it.room.school, url=it.url
        )


def tap(page, name):
    """New controls take no tap for a moment, so it waits as a finger would."""
    page.locator("main [inert]").first.wait_for(state="detached")
    page.get_by_role("button", name=name, exact=True).click()


def fits(page):
    """Nothing needs scrolling to."""
    return page.evaluate(
        "[document.documentElement].every((it) => it.scrollWidth <= innerWidth && it.scrollHeight <= innerHeight)"
    )


def equip(desk, number, view):
    table = desk.locator(f"#table-{number}")
    table.get_by_text("Choose its camera").click()
    table.get_by_label("Camera").select_option("cable")
    table.get_by_label(view).fill(f"{view}.mp4")
    table.get_by_role("button", name="Save").click()
    expect(table).to_contain_text(f"{view}: live", timeout=FILM_MS)


def call(desk, number, fault=None, **people):
    desk.locator(f"#table-{number}").get_by_role("link", name="Call a trainee").click()
    for role, name in people.items():
        choices = desk.locator(f"[name={role}]")
        choices.select_option(label=choices.locator("option", has_text=name).first.text_content())
    if fault:
        desk.locator("[name=one_in]").select_option("1")
        for box in desk.locator("[name=faults]").all():
            box.set_checked(box.get_attribute("value") == fault)


def test_two_tables_at_once_from_film_to_the_skills_table_and_the_graduates_page(visit, tmp_path):
    rng = np.random.default_rng(4)
    lip, cloth = LipFilm(WHOLE, np.random.default_rng(1)), TableFilm(rng, (896, 504))
    films = {
        "Sabot.mp4": Film(WHOLE.rate, lambda: lip.idle(0.2)),
        "Overhead.mp4": Film(cloth.rate, lambda: cloth.wait(0.2)),
    }

    def pull(*cards):
        for card in cards:
            films["Sabot.mp4"].takes.put(lip.pull(own_card(card), "steady", 1.5))

    with school(visit, tmp_path, partial(Setup, reader=reader, open_source=films.get)) as it:
        desk, (tess, ann, theo, abe) = it.desk, map(it.phone, ("Tess", "Ann", "Theo", "Abe"))
        tap(desk, "Add a table")
        equip(desk, 1, "Sabot")
        equip(desk, 2, "Overhead")
        for number, fault, trainee, accomplice in (
            (1, "player_drew_must_stand", "Tess", "Ann"),
            (2, "banker_drew_must_stand", "Theo", "Abe"),
        ):
            call(desk, number, fault, trainee=trainee, accomplice=accomplice)
            tap(desk, "Start")
        for page, number in ((tess, 1), (ann, 1), (theo, 2), (abe, 2)):
            page.get_by_role("link", name=f"Go to table {number}").tap()
        expect(ann.locator(".cue")).to_have_text("Look again when four cards are out.")
        expect(abe.locator(".cue")).to_contain_text(
            "If the Banker is in one of these cases: Draw a card for the Banker."
        )

        line = "P:2H B:3S P:KD B:QC P:8D B:5C"
        cards = [(Hand.PLAYER if word[0] == "P" else Hand.BANKER, CARDS[word[2:]]) for word in line.split()]
        films["Overhead.mp4"].takes.put(act(cloth, Script(cards, check_coup(line)), "face down", rng))
        pull("6H", "3S", "KD", "QC")
        expect(ann.locator(".cue")).to_contain_text("The Player has 6. Ask for a card.", timeout=FILM_MS)
        assert (
            all(map(fits, (tess, ann, theo, abe))) and "Ask for" not in tess.content() + theo.content() + desk.content()
        )
        pull("5C")
        expect(tess.locator(".facts")).to_contain_text("cards seen: 5", timeout=FILM_MS)
        tap(ann, "Done")
        expect(ann.get_by_text("Noted.")).to_be_visible()
        it.pass_ms(1500, tess)
        tess.keyboard.press("PageDown")
        expect(tess.locator(".ask")).to_have_text("What went wrong?")
        assert fits(tess)
        tap(tess, "Player drew, must stand")
        expect(tess.locator(".ask")).to_have_text("What is the remedy?")
        tap(tess, "The card goes to the Banker if he must draw; otherwise burn it.")
        expect(tess.get_by_text("Put the coup right")).to_be_visible()
        tap(tess, "Next coup")
        expect(tess.locator(".facts")).to_have_text("Coup 2 · cards seen: 0")
        tap(tess, "Finish and debrief")
        expect(tess.locator(".verdict")).to_have_text("Caught1.5\u00a0s · 3/3")

        # Theo lets the Banker's card pass, and the cloth is cleared. Abe need not even say that he did it.
        expect(theo.locator(".facts")).to_have_text("Coup 2 · cards seen: 0", timeout=FILM_MS)
        desk.locator("#table-2").get_by_role("button", name="Finish and debrief").click()
        expect(theo.locator(".verdict")).to_have_text("Missed0/3")
        expect(theo.locator(".coups")).to_contain_text("It was planted.")
        expect(theo.locator(".coups .card")).to_have_count(6)

        desk.get_by_role("link", name="Skills").click()
        expect(desk.locator(".skills .weak")).to_have_count(1)
        expect(desk.locator(".skills .weak")).to_have_attribute("data-skill", "banker_drew_must_stand noticing")
        expect(desk.locator(".skills .sure[data-skill^=player_drew_must_stand]")).to_have_count(3)
        for trainee, caught, reaction in ((1, "1 of 1", "1.5\u00a0s"), (3, "0 of 1", "–")):
            desk.goto(f"{it.url}/instructor#trainee/{trainee}")
            desk.get_by_role("link", name="Graduate's page").click()
            for row, figure in (("Coups", "1"), ("Misdeals caught", caught), ("Reaction", reaction)):
                cells = desk.locator(".graduate tr").filter(has=desk.get_by_text(row, exact=True)).locator("td")
                expect(cells.nth(1)).to_have_text(figure)


def test_a_stacked_shoe_with_no_camera_is_marked_by_an_inspector_and_the_instructor_changes_a_mark(visit, tmp_path):
    with school(visit, tmp_path, None) as it:
        desk, tess, ida = it.desk, it.phone("<b>Tess</b>"), it.phone("Ida")
        call(desk, 1, trainee="<b>Tess</b>", inspector="Ida", shoe="Stacked", stacked_one_in="Every coup")
        for box in desk.locator("[name=faults]").all():
            box.set_checked(box.get_attribute("value") == "wrong_order")
        desk.locator("[name=coups]").fill("2")
        tap(desk, "Start")
        expect(desk.locator("#notice")).to_contain_text("Make the sheet first")
        tap(desk, "Make the sheet")
        expect(desk.locator("tbody tr")).to_have_count(2)
        desk.get_by_role("link", name="Back to the call").click()
        tap(desk, "Start")
        for page in (tess, ida):
            page.get_by_role("link", name="Go to table 1").tap()
        tap(ida, "I see a misdeal")
        expect(ida.locator(".ask")).to_be_visible()
        tap(ida, "Dealt in the wrong order")
        expect(ida.get_by_text("Noted:")).to_be_visible()
        it.pass_ms(12_000, tess)
        # A double tap: the second must not answer the question that has come to lie there.
        tess.get_by_role("button", name="Stop", exact=True).dblclick(delay=60)
        expect(tess.locator(".ask")).to_have_text("What went wrong?")
        tess.reload()
        expect(tess.locator(".ask")).to_have_text("What went wrong?")
        tap(tess, "Dealt in the wrong order")
        expect(tess.locator(".ask")).to_have_text("What is the remedy?")
        tap(
            tess,
            "Give the cards again in the order they left the sabot. If that cannot be done at once, void the coup.",
        )
        tap(ida, "Next coup")
        expect(ida.locator(".facts").first).to_contain_text("Coup 2")
        it.pass_ms(20_000)
        tap(ida, "End of the coup")
        expect(ida.get_by_text("The turn is over.")).to_be_visible()
        it.pass_ms(3000)
        expect(tess.locator(".verdict")).to_have_text(["Caught12.0\u00a0s · 2/3", "Missed0/3"])

        desk.get_by_role("link", name="Debrief: <b>Tess</b>").click()
        second = desk.locator(".coups .panel").nth(1)
        second.get_by_text("Change a mark").click()
        second.locator("[name=outcome]").select_option("caught")
        second.get_by_label("Reason").fill("She called it <i>aloud</i>")
        second.get_by_role("button", name="Change the mark").click()
        for page in (desk, tess):
            expect(page.locator(".change")).to_contain_text("from Missed 0/3 to Caught 3/3. She called it <i>aloud</i>")


def test_with_his_calls_on_the_phone_every_button_keeps_its_place_and_a_slip_can_be_undone(visit, tmp_path):
    with school(visit, tmp_path, partial(HandSetup, reader=None)) as it:
        desk, tess = it.desk, it.phone("Tess")
        equip(desk, 1, "Sabot")
        call(desk, 1, shoe="Shuffled, with nothing planted")
        desk.locator("[name=calls]").check()
        tap(desk, "Start")
        tess.get_by_role("link", name="Go to table 1").tap()
        stop = tess.get_by_role("button", name="Stop", exact=True)
        place = stop.bounding_box()
        for card in ("6H", "3S", "KD", "QC", "5C"):
            it.floor.station(1).cameras["sabot"].sees(card)
        tess.locator(".asking").get_by_role("button", name="Banker").tap()
        expect(tess.locator(".asking")).to_have_count(0)
        tap(tess, "Undo")
        expect(tess.locator(".asking")).to_have_count(1)
        assert stop.bounding_box() == place and place["height"] >= 90 and fits(tess)
        tess.keyboard.press("Space")
        expect(tess.locator(".ask")).to_be_visible()
        tap(tess, "I did not mean to stop")
        expect(stop).to_be_visible()
        assert it.floor.status(trainee=1).dealing.place


def test_an_exams_coups_are_offered_first_and_the_call_reaches_a_phone_that_is_not_at_home(visit, tmp_path):
    with school(visit, tmp_path, None) as it:
        desk, ann, tess = it.desk, it.phone("Ann"), it.phone("Tess")
        exam = it.school.set_exam(Terms(seed=1, draw=0, spot=0, bank=1, table=2)).id
        item = it.school.sit(2, exam)
        it.school.answer(2, item.id, item.stage, item.options[0].value if item.options else "1")
        tess.goto(f"{tess.url.split('#')[0]}#result/{exam}")
        ann.get_by_role("link", name="Run the bank").tap()
        call(desk, 1, "wrong_order", accomplice="Ann")
        expect(desk.locator("[name=trainee] :checked")).to_have_text("Tess · his exam waits for a table")
        expect(desk.locator("[name=exam]")).to_have_value(str(exam))
        tap(desk, "Start")
        for page in (tess, ann):
            page.locator(".summons").get_by_role("link", name="Go to table 1").tap()
            expect(page.locator(".summons")).to_have_count(0)
        tap(ann, "Done")
        tap(tess, "Stop")
        expect(ann.get_by_text("Play is stopped.")).to_be_visible()
        it.pass_ms(20_000)
        tap(ann, "Next coup")
        expect(ann.locator(".facts").first).to_contain_text("Coup 2")
        it.pass_ms(1000, tess)
        expect(tess.locator(".facts")).to_have_text("Coup 1")
        tap(tess, "Card exposed")
        expect(tess.locator(".ask")).to_have_text("What is the remedy?")
        it.floor.finish(table=1)
        expect(tess.locator(".ticks").first).to_contain_text("the answer given was “A face-down card was exposed.”")

        desk.set_viewport_size({"width": 360, "height": 600})
        for _ in ("en", "fr"):
            expect(desk.locator(".tabs > *")).to_have_count(7)
            boxes = [tab.bounding_box() for tab in desk.locator(".tabs > *").all()]
            assert len({box["y"] for box in boxes}) == 1 and boxes[-1]["x"] + boxes[-1]["width"] <= 360
            with desk.expect_navigation():
                desk.locator("#language").click()
        expect(desk.locator(".tabs > *")).to_have_count(7)  # The page has started, so the school may now stop.
