"""The course, its gates and the graduate's page, and two games kept apart in one class."""

import csv

import pytest

from croupier.school import exams, items
from croupier.school.marking import Mark
from tests.croupier.school.audition.test_audition import acted
from tests.croupier.school.candidates import Candidate, Croupier
from tests.croupier.school.pupils import CDF, PUNTO, SQUEEZED, bearer, join, never_flag, sit, unlock, work

DAY_MS = 86_400_000
NOTHING = {"draw": 0, "spot": 0, "bank": 0}
SHORT = {
    "weeks": [
        {
            "id": "a",
            "title": "Sums" + " " * 80,
            "days": [
                {
                    "id": "a1",
                    "tasks": [{"topic": "lesson"}, {"topic": "draw", "count": 1}, {"topic": "totals", "count": 2}],
                },
                {"id": "a2", "tasks": [{"topic": "audition", "count": 1}]},
            ],
            "table": 2,
            "gate": NOTHING | {"draw": 2},
        },
        {"id": "b", "title": "<Eyes>", "days": [], "gate": NOTHING | {"spot": 2, "table": 2}},
    ]
}


class Device:
    def __init__(self, phone, headers):
        self.phone, self.headers = phone, headers

    def __call__(self, method, path, body=None, status=200):
        reply = self.phone.request(method, f"/api/{path}", json=body, headers=self.headers)
        assert reply.status_code == status, reply.text
        return reply.json() if "json" in reply.headers["content-type"] else reply.content.decode("utf-8-sig")

    def get(self, path):
        return self("GET", path)

    def sheet(self, which):
        return list(csv.DictReader(self.get(f"class/export.csv?sheet={which}").splitlines()))


@pytest.fixture
def me(phone, room):
    return Device(phone, bearer(join(phone, room, "Zoé")))


@pytest.fixture
def desk(phone):
    return Device(phone, bearer(unlock(phone)))


def today(me, query=""):
    place = me.get(f"class/me/course{query}")
    return place["week"], place["day"], [it["done"] for it in place["tasks"]]


def deal(room, *marks, exam=None):
    """Stores the marks of one turn at a real table, a minute apart."""
    with room.school.store.work() as db:
        turn = db.execute("INSERT INTO practicals (trainee, exam, finished, record) VALUES (1, ?, 1, '{}')", (exam,))
        for coup, mark in enumerate(marks):
            room.now += 60_000
            asked = "extra_card" if mark.outcome in ("caught", "missed") else "clean"
            items.record(db, 1, "table", exam, asked, mark, room.now, turn=turn.lastrowid, coup=coup)


CAUGHT, PASSED = Mark.caught(1500, True, True), Mark(outcome="passed", points=3, out_of=3)
MISSED = Mark(outcome="missed", points=0, out_of=3)


@pytest.mark.slow
def test_a_trainee_works_through_the_days_and_the_gates_to_his_page(phone, room, me, desk):
    desk("PUT", "class/school", {"school": " École  du Lac ", "games": [CDF]})
    desk("PUT", "class/course", SHORT)
    me("POST", "class/me/course/lesson")
    for number in (1, 2):
        view = room.school.practise(1, "draw", topic="totals")
        assert (view.set_work.label.en, view.set_work.number, view.set_work.length) == ("Totals", number, 2)
        assert work(room, 1, view).prompt.ask.en == "What is this hand worth?"
    assert today(me) == (1, 1, [1, 0, 2])
    work(room, 1, room.school.practise(1, "draw"))
    assert (today(me), me.get("class/me/course")["ahead"]) == ((1, 2, [0]), True)
    room.now += DAY_MS
    assert not me.get("class/me/course")["ahead"]
    acted(phone, me.headers, me("POST", "drills/audition", {"coups": 1, "guided": True}), Croupier(room.house))
    assert (today(me), me.get("class/me/course")["ready"]) == ((1, None, []), False)
    deal(room, CAUGHT, MISSED)
    assert desk.get("class/course")["trainees"][0]["ready"]

    later, stale, first = (desk("POST", f"class/course/gates/{week}")["id"] for week in "baa")
    assert [(it["exam"]["id"], it["exam"]["title"]) for it in me.get("exams")] == [(first, "Week 1: Sums")]
    assert "later week" in me("POST", f"exams/{later}/next", status=409)["detail"]
    while view := room.school.sit(1, first):
        work(room, 1, view, answer="")
    assert (today(me)[0], len(me.get("exams"))) == (1, 1)
    sit(room, 1, desk("POST", "class/course/gates/a")["id"])
    assert today(me)[0] == 2 and stale not in [it["exam"]["id"] for it in me.get("exams")]

    sit(room, 1, later)
    waiting = me.get(f"exams/{later}/result")
    assert (waiting["finished"], waiting["awaits_table"], waiting["points"]) == (False, True, None)
    me("POST", "drills/draw/next")
    with room.school.store.work() as db:
        assert [it.id for it in exams.awaiting_table(db, 1)] == [later]
    deal(room, PASSED, CAUGHT, MISSED, exam=later)
    page = me.get("class/me/record")
    assert page == desk.get("class/trainees/1/record")
    assert (page["school"], page["place"]["graduated"], page["minutes"]) == ("École du Lac", room.now - 60_000, 5)
    assert page["table"] == {
        **{"coups": 5, "misdeals": 4, "caught": 2, "handled": 2, "clean": 1, "false_alarms": 0},
        **{"reaction_ms": 1500, "coups_an_hour": 60, "lately": {"points": 2, "out_of": 4}},
    }
    assert (page["screen"]["coups"], sorted(it["passed"] for it in page["exams"])) == (3, [False, True, True])


def test_the_instructor_lets_a_trainee_through_and_takes_it_back(me, desk):
    desk("PUT", "class/trainees/1/gates/1")
    assert [(it["week"], it["exam"]) for it in me.get("class/me/record")["place"]["passages"]] == [("1", None)]
    assert today(me)[:2] == (2, 1)
    desk("DELETE", "class/trainees/1/gates/1")
    assert today(me)[:2] == (1, 1)
    desk("PUT", "class/trainees/1/gates/nine", status=404)


@pytest.mark.parametrize("game", [CDF, PUNTO])
def test_the_shipped_plan_can_be_sent_back_edited_and_keeps_the_work_done(room, me, desk, game):
    query = f"?game={game}"
    work(room, 1, room.school.practise(1, "draw", game=game, topic="totals"))
    course = desk.get(f"class/course{query}")
    assert ([len(week["days"]) for week in course["weeks"]], course["edited"]) == ([5] * 4, False)
    practised = {task["topic"] for week in course["weeks"] for day in week["days"] for task in day["tasks"]}
    assert practised >= {it["id"] for it in course["topics"] if it["drill"] in ("bank", "lesson", "audition")}
    course["weeks"][0]["days"][0]["tasks"].insert(0, {"topic": "spot", "count": 3})
    assert desk("PUT", f"class/course{query}", course)["weeks"][0]["title"]["fr"] == course["weeks"][0]["title"]["fr"]
    assert today(me, query) == (1, 1, [0, 0, 1, 0, 0])
    assert not desk("DELETE", f"class/course{query}")["edited"]
    assert today(me, query) == (1, 1, [0, 1, 0, 0])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"title": " "}, "Week 1 needs a title"),
        ({"title": {}}, "Week 1 needs a title"),
        ({"gate": NOTHING}, "The gate of week 1 needs"),
        ({"id": "b"}, "the same id"),
        ({"days": [{"tasks": [{"topic": "commission"}]}]}, "Week 1, day 1 has an unknown topic"),
        ({"days": [{"tasks": []}, {"tasks": [{"topic": "spot"}] * 2}]}, "Week 1, day 2 has one topic twice"),
    ],
)
def test_a_plan_that_could_not_be_followed_is_refused_with_its_place(desk, change, cause):
    plan = {"weeks": [SHORT["weeks"][0] | change, SHORT["weeks"][1]]}
    assert cause in desk("PUT", "class/course", plan, status=422)["detail"]
    assert not desk.get("class/course")["edited"]


@pytest.mark.slow
def test_an_audition_cannot_make_up_for_a_paper_and_the_result_says_why(phone, room, me, desk):
    desk("POST", "exams", {"seed": 1, "draw": 3, "spot": 0, "bank": 1, "audition": 3})
    while view := room.school.sit(1, 1):
        work(room, 1, view, answer="" if view.drill == "draw" else None)
    acted(phone, me.headers, me("POST", "drills/audition", {"exam": 1}), Croupier(room.house))
    result = me.get("exams/1/result")
    assert (result["percent"] > 85, result["passed"]) == (True, False)
    (row,) = desk.sheet("exams")
    assert [why["en"] for why in result["failed_on"]] == [row["failed_on"]] == ["Call the draw: 0 of 3"]
    assert (row["draw_percent"], row["spot_percent"], row["audition_percent"]) == ("0", "", "100")


@pytest.mark.slow
def test_misdeals_missed_in_an_audition_are_on_the_signed_page_and_in_the_sheet(phone, room, me, desk):
    class Blind(Croupier):
        def next(self, view):
            return ("wait", "") if (act := super().next(view))[0] == "stop" else act

    desk("POST", "exams", NOTHING | {"seed": 1, "audition": 4})
    acted(phone, me.headers, me("POST", "drills/audition", {"exam": 1}), Blind(room.house))
    (row,) = desk.sheet("exams")
    assert (me.get("exams/1/result")["outcomes"]["missed"], row["missed"], row["result"]) == (2, "2", "fail")
    assert row["failed_on"].startswith("Audition · Misdeals: 6 of 12")


@pytest.mark.slow
def test_two_games_in_one_class_are_kept_apart(room, me, desk):
    assert desk.get("class/school")["games"] == [CDF]
    assert desk("PUT", "class/school", {"games": [PUNTO, CDF]})["games"] == [CDF, PUNTO]
    desk("POST", f"class/trainees/1/practice?game={PUNTO}", {"skill": "commission"})
    desk("POST", "class/trainees/1/practice", {"skill": "commission"}, status=422)
    left_open = room.school.practise(1, "draw")
    work(room, 1, room.school.practise(1, "draw", game=PUNTO, topic="totals"), answer="")
    work(room, 1, room.school.practise(1, "bank", game=PUNTO))
    assert room.school.practise(1, "draw").id == left_open.id
    room.house = SQUEEZED
    Candidate(room, 1, "totals", seed=1, coups=1).run()
    sit(room, 1, desk("POST", "exams", NOTHING | {"spot": 1, "game": PUNTO})["id"], never_flag)

    def of(game):
        page, (row,) = desk.get(f"class/trainees/1?game={game}"), desk.get(f"class/skills?game={game}")["trainees"]
        listed = page["exams"], page["auditions"], desk.get(f"class?game={game}")["exams"]
        return "totals" in row["weak"], row["assigned"], list(map(len, listed)), today(me, f"?game={game}")[2]

    assert of(PUNTO) == (True, {"commission": 9}, [1, 1, 1], [0, 1, 0, 0])
    assert of(CDF) == (False, {}, [0, 0, 0], [0, 0, 0, 0])
    assert (me.get("class/me")["report"]["figures"]["answers"], me.get("drills/audition")) == (0, None)
    assert {row["game"] for row in desk.sheet("answers")} == {PUNTO}
    desk("PUT", "class/school", {"games": [PUNTO]})
    assert "cognette" not in me.get("drills")["bank"]


def test_set_practice_names_its_skill_and_its_length_and_puts_an_old_question_aside(room, me, desk):
    left_open = room.school.practise(1, "bank")
    skill = "fading" if room.exercise(1, left_open).skill != "fading" else "cognette"
    desk("POST", "class/trainees/1/practice", {"skill": skill})
    for number in range(1, 11):
        view = room.school.practise(1, "bank")
        assert (room.exercise(1, view).skill, view.set_work.number, view.set_work.length) == (skill, number, 10)
        work(room, 1, view)
    assert room.school.practise(1, "bank").set_work is None
