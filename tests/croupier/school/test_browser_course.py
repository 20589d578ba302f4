"""The course, the roster and punto banco, on the smallest phone."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.game.rules.house import STANDARD
from croupier.school import exams
from tests.croupier.school.candidates import Croupier
from tests.croupier.school.pupils import SQUEEZED
from tests.croupier.school.test_browser import answer, catch, fits, press, run_the_table, unlock

SMALL = {"width": 360, "height": 600, "has_touch": True, "is_mobile": True}


@pytest.fixture
def school(visit, tmp_path):
    def phone(name=None):
        page = visit(it.url, **SMALL)
        page.on("dialog", lambda dialog: dialog.accept())
        if name:
            page.get_by_label("Your name").fill(name)
            press(page, "Join the class")
            expect(page.locator("h1")).to_have_text(name)
        return page

    with open_school(tmp_path, 0, pin="2468") as it:
        yield SimpleNamespace(phone=phone, desk=lambda at: unlock(visit(f"{it.url}/instructor#{at}", 1280, 720)))


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def test_from_a_spreadsheet_through_an_edited_plan_and_its_gate_to_the_graduates_page(school, barriers):
    desk = school.desk("invite")
    file = "Classe de mars\r\nNom;Prénom\r\nDupont;Zoé\r\nRoy;Max\r\nParti;Paul\r\n".encode("cp1252")
    desk.locator("[type=file]").set_input_files({"name": "liste.csv", "mimeType": "text/csv", "buffer": file})
    desk.get_by_label("Paul Parti").uncheck()
    press(desk, "Add them to the class")
    expect(desk.locator("#notice")).to_have_text("Names added: 2")

    follow(desk, "Course")
    desk.get_by_label("Its name").fill("École du Lac")
    with desk.expect_navigation():
        press(desk, "Save")
    follow(desk, "See and edit the plan")
    for number in (4, 3, 2):
        desk.get_by_text(f"Week {number}:").click()
        press(desk, "Remove this week")
    desk.get_by_text("Week 1:").click()
    for control in ["Remove this day"] * 4 + ["Remove this task"] * 3:
        desk.get_by_role("button", name=control).last.click()
    press(desk, "Add a task")
    desk.get_by_label("Topic").last.select_option("totals")
    for name, value in {"count": 2, "draw": 1, "title": "Sums"}.items():
        desk.locator(f"[name={name}]").last.fill(str(value))
    desk.locator("[name=table]").first.fill("0")
    assert barriers(desk) == []
    press(desk, "Save")
    expect(desk.get_by_text("Week 1: Sums")).to_be_visible()

    phone = school.phone()
    phone.get_by_label("Find yourself on the roster").select_option("Zoé Dupont")
    press(phone, "Join the class")
    expect(phone.locator(".door").first).to_contain_text("The lesson")
    assert barriers(phone) == []
    follow(phone, "The lesson")
    expect(phone.locator(".example")).to_contain_text("1,000 + 650 − 32.50 = 1,617.50")
    phone.go_back()
    follow(phone, "Totals Questions: 0 of 2")
    for number in (1, 2):
        expect(phone.locator(".heading")).to_have_text(f"←Totals{number}/2")
        phone.locator(".options button").first.tap()
        press(phone, "Next")
    expect(phone.get_by_text("Done · 2/2")).to_be_visible()
    follow(phone, "Back")
    expect(phone.get_by_text("The week's work is done")).to_be_visible()

    desk.reload()
    expect(desk.locator(".places li", has_text="Zoé")).to_contain_text("Ready for the exam")
    with desk.expect_response("**/gates/*") as opened:
        press(desk, "Open this week's exam")
    headers = opened.value.request.headers
    terms = desk.request.get(opened.value.url.split("class/")[0] + "exams/1/results", headers=headers).json()["terms"]
    phone.reload()
    follow(phone, "Week 1: Sums")
    press(phone, "Begin")
    answer(phone, exams.paper(exams.Terms(**terms), STANDARD)[0])
    expect(phone.locator(".score")).to_have_text("100% · Pass")
    follow(phone, "Back")
    follow(phone, "Your graduate's page")
    expect(phone.locator(".graduate")).to_contain_text(re.compile("École du Lac.*Zoé Dupont.*Passed the course.*Sums"))
    assert barriers(phone) == []


def test_a_trainee_passes_a_punto_banco_exam_in_a_class_that_learns_both_games(school):
    phone, desk = school.phone("Zoé"), school.desk("course")
    expect(phone.locator("#game")).to_have_count(0)
    desk.get_by_label("Punto banco").check()
    press(desk, "Save")
    press(desk, "⇄ Punto banco")
    expect(desk.locator("#crest")).to_contain_text("Punto banco")
    follow(desk, "Exams")
    terms = {"title": "Finals", "seed": 3, "draw": 2, "spot": 2, "bank": 2, "audition": 1}
    for name, value in terms.items():
        desk.locator(f"[name={name}]").fill(str(value))
    desk.locator("[name=pace_ms]").evaluate("select => select.selectedOptions[0].value = 400")
    press(desk, "Open it to the class")
    expect(desk.locator("h1")).to_have_text("Finals")

    phone.reload()
    follow(phone, "Finals · Punto banco")
    press(phone, "Begin")
    *paper, last = exams.paper(exams.Terms(**terms), SQUEEZED)
    for number, exercise in enumerate(paper, 1):
        expect(phone.locator(".heading")).to_contain_text(f"{number}/6")
        assert fits(phone)
        if exercise.drill != "spot":
            answer(phone, exercise)
        elif exercise.fault:
            catch(phone, exercise.fault)
    expect(phone.locator(".heading")).to_have_text("←Take and pay6/6")
    expect(phone.locator(".chip").first).to_have_css("color", "rgb(255, 255, 255)")
    expect(phone.locator(".controls")).not_to_have_attribute("inert", "")
    phone.clock.install(time=0)
    phone.clock.pause_at(600)

    def begin():
        answer(phone, last)
        expect(phone.locator(".between")).to_be_visible()
        phone.clock.run_for(500)

    run_the_table(phone, Croupier(SQUEEZED), begin)
    expect(phone.locator(".score")).to_have_text(["100% · Pass"] * 2)
    expect(phone.locator(".certificate").first).to_contain_text(re.compile("Finals · Punto banco.*Take and pay2/2"))
    press(phone, "⇄ Chemin de Fer")
    expect(phone.get_by_role("link", name="Run the bank")).to_be_visible()
    expect(phone.locator(".tiles dd")).to_have_text(["–"] * 4)


def test_a_double_tap_on_next_answers_nothing_and_stop_is_always_on_the_screen(school):
    phone = school.phone("Zoé")
    follow(phone, "Spot the misdeal")
    expect(phone.get_by_role("button", name="Stop play")).to_be_in_viewport(ratio=1)
    phone.go_back()
    phone.clock.install(time=0)
    phone.clock.pause_at(600)
    follow(phone, "Call the draw")
    for control in (".options button", ".onward"):
        expect(phone.locator(control).first).to_be_visible()
        phone.clock.run_for(450)
        phone.locator(control).first.tap()
    expect(phone.locator(".heading")).to_contain_text("№ 2")
    sent, box = [], phone.locator(".options button").first.bounding_box()
    phone.on("request", lambda request: sent.append(request.post_data_json) if "/answer" in request.url else None)
    phone.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    phone.clock.run_for(450)
    phone.locator(".options button").last.tap()
    expect(phone.locator(".verdict")).to_be_visible()
    assert [it["ms"] >= 450 for it in sent] == [True]

    phone.go_back()
    follow(phone, "Audition")
    phone.get_by_label("Coups").fill("1")
    press(phone, "Begin")
    expect(phone.locator(".guide")).to_contain_text("Call: “The bank is")
    expect(phone.get_by_role("button", name="Stop play")).to_be_in_viewport(ratio=1)
    expect(phone.locator(".pointed")).to_have_text("Announce the bank")


def test_a_form_that_the_inspector_has_answered_closes(school):
    phone = school.phone("Zoé")
    follow(phone, "Audition")
    phone.get_by_label("Begin with a guided coup").uncheck()
    phone.get_by_label("Pace").evaluate("select => select.selectedOptions[0].value = 5000")
    phone.clock.install(time=0)
    phone.clock.pause_at(600)
    press(phone, "Begin")
    press(phone, "Announce the bank")
    for turn in range(1, 11):
        expect(phone.locator("[name=amount]")).to_be_visible()
        phone.clock.run_for(5000)
        expect(phone.locator(f".audition[data-turn='{turn}']")).to_be_visible()
    expect(phone.locator(".spoken")).to_contain_text("Inspector: The bank is")
    expect(phone.locator(".calls")).to_be_visible()


def test_after_signing_out_only_the_key_opens_the_record(school):
    phone = school.phone("Zoé")
    phone.get_by_text("My name, and signing out").tap()
    key = phone.locator(".key").inner_text()
    press(phone, "Sign out")
    expect(phone.locator("h1")).to_have_text("Take your place")
    phone.get_by_label("Your name").fill("zoé")
    press(phone, "Join the class")
    expect(phone.locator("#notice")).to_contain_text("give your key")
    phone.get_by_label("Your key").fill(key.lower())
    press(phone, "Join the class")
    expect(phone.locator("h1")).to_have_text("Zoé")
