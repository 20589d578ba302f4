import re
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.game.house import STANDARD
from croupier.school import exams
from tests.croupier.school.cameras import HandCamera

PHONE = {"width": 360, "height": 700, "has_touch": True, "is_mobile": True}
NAME = "<b>Zoé</b>"


@pytest.fixture
def site(visit, tmp_path):
    cameras = []

    def camera(*callbacks):
        cameras.append(HandCamera(*callbacks))
        return cameras[-1]

    def page(path, **device):
        return visit(url + path, **{"width": 1280, "height": 720} | device)

    def start(port):
        return server.enter_context(open_school(tmp_path, port, pin="2468", sabot=camera)).url

    with ExitStack() as server:
        url = start(0)
        yield SimpleNamespace(visit=page, cameras=cameras, stop=server.close, start=lambda: start(int(url[17:])))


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

    phone.route("**/beat", gate)
    while not held:
        phone.wait_for_timeout(50)
    phone.get_by_role("button", name="Stop play").tap()
    phone.unroute("**/beat")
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


def test_a_turn_at_the_real_table_ends_in_a_debrief_for_both(site):
    phone, desk = joined(site), unlock(site.visit("/instructor#table"))
    press(desk, "Start")
    phone.get_by_role("link", name="At the real table").tap()
    expect(phone.get_by_text("cards seen: 0")).to_be_visible()
    for card in ("6H", "3S", "KD", "QC", "5C"):
        site.cameras[0].sees(card)
    phone.locator(".asking").get_by_role("button", name="Player").tap()
    expect(phone.locator(".asking")).to_have_count(0)
    phone.get_by_text("Misdeal! Name it").tap()
    press(phone, "The Player took a card when he had to stand.")
    expect(phone.get_by_text("Coup 2")).to_be_visible()
    press(phone, "Finish and debrief")
    for page in (phone, desk):
        expect(page.locator(".verdict")).to_have_text("Caught2/2")
