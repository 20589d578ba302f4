import json
import re
from contextlib import ExitStack
from decimal import Decimal
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.game.rules.house import STANDARD
from croupier.school import exams
from croupier.school.audition.script import pile
from tests.croupier.school import eyes
from tests.croupier.school.candidates import Croupier

PHONE = {"width": 360, "height": 700, "has_touch": True, "is_mobile": True}
NAME = "<b>Zoé</b>"


@pytest.fixture
def site(visit, tmp_path):
    opened = []

    def page(path, **device):
        return visit(url + path, **{"width": 1280, "height": 720} | device)

    def start(port):
        opened.append(server.enter_context(open_school(tmp_path, port, pin="2468")))
        return opened[-1].url

    def pass_ms(ms):
        school, clock = opened[-1].room.school, opened[-1].room.school.clock
        school.clock = lambda: clock() + ms

    with ExitStack() as server:
        url = start(0)
        yield SimpleNamespace(visit=page, pass_ms=pass_ms, stop=server.close, start=lambda: start(int(url[17:])))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def joined(site, **device):
    page = site.visit("/?class=ANY", **PHONE, **device)
    page.locator("[name=name]").fill(NAME)
    page.locator("form button").tap()
    expect(page.locator("h1")).to_have_text(NAME)
    return page


def unlock(page):
    page.get_by_label("PIN").fill("2468")
    press(page, "Unlock")
    return page


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def answer(phone, exercise):
    if exercise.prompt.options:
        phone.locator(f".options button[value='{exercise.key}']").tap()
    else:
        phone.get_by_label("Amount").fill(exercise.key.replace(".", ","))
        press(phone, "Answer")


def catch(phone, fault):
    """Holds back the next beat, so that a slow machine cannot let the coup run out."""
    held = []

    def gate(route):
        return held.append(route) if route.request.post_data_json["seen"] > fault.visible_at else route.continue_()

    phone.route("**/beat?*", gate)
    while not held:
        phone.wait_for_timeout(50)
    phone.get_by_role("button", name="Stop play").tap()
    phone.unroute("**/beat?*")
    press(phone, fault.what.en)
    press(phone, fault.remedy.en)


def test_a_trainee_goes_from_joining_to_a_marked_exam_and_the_instructor_sees_it(site):
    phone, desk = joined(site), unlock(site.visit("/instructor#exams"))
    terms = {"title": "Finals", "seed": 2, "draw": 2, "spot": 2, "bank": 1}
    for name, value in terms.items():
        desk.locator(f"[name={name}]").fill(str(value))
    desk.locator("[name=pace_ms]").evaluate("select => select.selectedOptions[0].value = 300")
    press(desk, "Open it to the class")
    phone.get_by_role("link", name="Finals").tap()
    press(phone, "Begin")
    for number, exercise in enumerate(exams.paper(exams.Terms(**terms), STANDARD), 1):
        expect(phone.locator(".heading")).to_contain_text(f"{number}/5")
        assert fits(phone)
        if number == 2:
            phone.reload()
        if number == 5:
            site.stop()
        if exercise.drill != "spot":
            answer(phone, exercise)
        elif exercise.fault:
            catch(phone, exercise.fault)
    expect(phone.locator("#notice")).to_contain_text("No connection")
    site.start()
    expect(phone.locator(".score")).to_have_text("100% · Pass")

    unlock(desk)
    expect(desk.locator("tbody tr")).to_have_text(f"{NAME}5/5100%Pass")
    desk.get_by_role("link", name=NAME).click()
    expect(desk.locator(".certificate")).to_contain_text("9/9")
    desk.get_by_role("link", name="Class", exact=True).click()
    expect(desk.locator(".tiles dd").first).to_have_text("100%")
    with desk.expect_download() as download:
        press(desk, "Exams (CSV)")
    assert f"Finals,{NAME}" in download.value.path().read_text("utf-8-sig")
    desk.get_by_role("link", name=NAME).click()
    desk.on("dialog", lambda dialog: dialog.accept())
    press(desk, "Delete this trainee's data")
    expect(desk.get_by_text("Nobody has joined yet")).to_be_visible()


def test_the_lesson_and_a_replay_in_french(site):
    phone = joined(site, locale="fr-FR")
    phone.get_by_role("link", name="La leçon").tap()
    expect(phone.locator("td.choose")).to_have_count(3)
    expect(phone.locator("main")).to_contain_text("45,87")
    assert fits(phone)
    phone.go_back()
    phone.get_by_role("link", name="Repérer la maldonne").tap()
    phone.get_by_role("button", name="Arrêter le jeu").tap()
    press(phone, "Une main a reçu une quatrième carte.")
    expect(phone.locator(".options button")).to_have_count(4)
    phone.locator(".options button").first.tap()
    expect(phone.locator(".verdict")).to_have_text(re.compile("Fausse alerte|Maldonne vue"))
    press(phone, "Revoir")
    expect(phone.locator(".voice.croupier")).to_have_text("Faites vos jeux.")


DRAWS = {
    "natural": "Natural",
    "player": "Card for the Player",
    "player_stands": "Player stands",
    "draw": "Banker draws",
    "stand": "Banker stands",
    "choose": "Banker chooses",
}
OPENS = {
    "bank": "Announce the bank",
    "hand": "Who has the hand",
    "limit": "Cut a bet",
    "close": "No more bets",
    "points": "Call the points",
    "cognette": "Cognette",
    "sabot": "Pass the sabot",
    "take": "Take a bet",
    "pay": "Pay a bet",
    "stop": "Stop play",
}


def tap_out(phone, kind, value):
    if kind in ("fault", "remedy"):
        phone.locator(f".options button[value='{value}']").tap()
        return
    phone.get_by_role("button", name=DRAWS[value] if kind == "draw" else OPENS[kind], exact=True).tap()
    keys = value.split("-") if kind in ("hand", "sabot", "points", "take") else value.split("=")[:-1]
    for key in keys:
        phone.locator(f".pad .options button[value='{key}']").tap()
    if kind in ("bank", "limit", "pay"):
        phone.locator("[name=amount]").fill(f"{Decimal(value.split('=')[-1]):,}")
        phone.keyboard.press("Enter")
    if kind == "cognette":
        for size, count in pile(Decimal(value)):
            for _ in range(count):
                phone.locator(f".pad [data-size='{float(size):g}']").tap()
        phone.locator(".pad .primary").tap()


def run_the_table(phone, croupier, begin):
    """The page's clock moves only when he has nothing to say, so a slow machine makes him miss nothing."""
    with phone.expect_response("**/drills/audition?*") as reply:
        begin()
    view = reply.value.json()
    expect(phone.locator(".calls")).to_be_visible()
    while view["stage"] != "done":
        kind, value = croupier.next(view)
        assert fits(phone)
        heard = (kind, value, view["game"]) == ("draw", "player", STANDARD.game)
        if heard and not any(frame["inspector"] for frame in view["frames"][1:]):
            expect(phone.locator(".spoken")).to_contain_text("Player: Carte.")
        with phone.expect_response("**/act?*") as reply:
            phone.clock.run_for(view["pace_ms"] if kind == "wait" else 350)
            if kind != "wait":
                tap_out(phone, kind, value)
        assert json.loads(reply.value.request.post_data)["kind"] == kind
        view = reply.value.json()
        expect(phone.locator(f".audition[data-turn='{view['turn']}'], .certificate").first).to_be_visible()


def test_a_trainee_runs_a_table_on_a_phone_and_the_instructor_sees_his_one_weakness(site):
    phone, desk = joined(site), unlock(site.visit("/instructor#exams"))
    for name, value in {"title": "Trial", "seed": 9, "draw": 0, "spot": 0, "bank": 0}.items():
        desk.locator(f"[name={name}]").fill(str(value))
    press(desk, "Open it to the class")
    expect(desk.locator("#notice")).to_contain_text("An exam needs at least one question")
    desk.locator("[name=audition]").fill("2")
    press(desk, "Open it to the class")
    phone.get_by_role("link", name="Trial").tap()
    # A clock that jumps while the exam is still being fetched would time that request out.
    expect(phone.get_by_role("button", name="Begin", exact=True)).to_be_visible()
    phone.clock.install(time=0)
    phone.clock.pause_at(60)
    run_the_table(phone, Croupier(STANDARD, "totals"), lambda: press(phone, "Begin"))
    expect(phone.locator(".score").last).to_contain_text("Fail")
    expect(phone.get_by_role("row", name="Totals")).to_contain_text("0/2")
    expect(phone.get_by_role("row", name="Cognette")).to_contain_text("1/1")

    desk.get_by_role("link", name=NAME).click()
    desk.get_by_label("Voice").select_option("true")
    press(desk, "Save the checklist")
    expect(desk.locator(".certificate .ticks")).to_have_text("✓Voice")
    desk.get_by_text("Coup 1").click()
    expect(desk.locator(".replay")).to_be_visible()
    desk.get_by_role("link", name="Skills").click()
    expect(desk.locator(".skills .weak")).to_have_count(1)
    desk.locator(".skills .weak[data-skill=totals]").click()
    expect(desk.locator("#notice")).to_contain_text("Practice is set")
    phone.get_by_role("link", name="Back").tap()
    phone.get_by_role("link", name="Totals Set by your instructor").tap()
    expect(phone.locator(".ask")).to_have_text("What is this hand worth?")


def test_a_network_that_falls_silent_hides_the_coup_until_it_is_back(site):
    phone, held = joined(site), []
    phone.route("**/beat?*", lambda route: held.append(route))
    phone.get_by_role("link", name="Spot the misdeal").tap()
    expect(phone.locator("#notice")).to_contain_text("No connection")
    expect(phone.locator(".stage")).to_be_hidden()
    phone.get_by_role("button", name="Stop play").tap()
    held[-1].continue_()
    expect(phone.locator(".ask")).to_have_text("What went wrong?")
    expect(phone.locator(".stage")).to_be_visible()


def test_an_answer_tapped_in_an_outage_stands_and_a_name_can_be_mended(site):
    phone = joined(site)
    with phone.expect_response("**/draw/next?*") as reply:
        phone.get_by_role("link", name="Call the draw").tap()
    expect(phone.locator(".clock")).to_be_visible()
    phone.context.set_offline(True)
    phone.locator(f".options button[value='{eyes.draw_answer(reply.value.json()['prompt'], STANDARD)}']").tap()
    expect(phone.locator("#notice")).to_contain_text("No connection")
    site.pass_ms(12_000)
    phone.context.set_offline(False)
    expect(phone.locator(".verdict")).to_contain_text("Right")
    phone.get_by_role("link", name="Back").tap()
    phone.get_by_text("My name, and signing out").tap()
    phone.get_by_label("Your name").fill("Zoé")
    press(phone, "Change my name")
    expect(phone.locator("h1")).to_have_text("Zoé")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_text("My name, and signing out").tap()
    press(phone, "Sign out")
    expect(phone.locator("h1")).to_have_text("Take your place")
