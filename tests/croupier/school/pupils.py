"""A school on a fake clock, and simulated trainees who know only what their browsers are sent."""

from dataclasses import replace
from random import Random

from croupier.game.house import HOUSES
from croupier.game.rules.house import STANDARD
from croupier.school import items, reports, roster
from croupier.school.school import School
from croupier.school.store import Store
from tests.croupier.school import eyes

PACE = 1000
CDF, PUNTO = "chemin-de-fer", "punto-banco"
SQUEEZED = HOUSES[PUNTO]
FACE_UP = replace(SQUEEZED, dealing="face-up")


class Room:
    def __init__(self, folder, house=STANDARD):
        self.folder, self.house, self.now = folder, house, 1_800_000_000_000
        self._open()

    def _open(self):
        self.school = School(Store(self.folder), self.house, lambda: self.now, Random(self.now))

    def restart(self, down_ms=60_000):
        self.school.store.close()
        self.now += down_ms
        self._open()

    def join(self, name="Trainee"):
        with self.school.store.work() as db:
            return roster.join(db, name, self.now)[0].id

    def report(self, trainee, **options):
        with self.school.store.work() as db:
            return reports.report(db, self.house.game, trainee, **options)

    def exercise(self, trainee, item):
        """With its key: for a test's own checks, and for sums that a simulated trainee is not asked to do."""
        with self.school.store.work() as db:
            return items.load(db, trainee, item.id).exercise


def fault_seen(view, house):
    sent = view.model_dump()
    found = eyes.first_fault(sent["beats"], sent["note"], house)
    return found and found[1]


def perfect(view, house):
    return fault_seen(view, house)


def never_flag(view, house):
    return None


def always_flag(view, house):
    """At the first fault, or else when the bets are settled."""
    says = view.beats[-1].says
    return fault_seen(view, house) or (says and "settled" in says.en and "extra_card")


def work(room, trainee, view, policy=perfect, *, think_ms=600, answer=None, remedy_right=True):
    """Takes one exercise to its end."""
    school = room.school
    while view.stage == "watch":
        if named := policy(view, room.house):
            room.now += think_ms
            school.stop(trainee, view.id, len(view.beats))
            view = school.answer(trainee, view.id, "fault", named)
            wording = room.house.irregularity(named).remedy
            picks = [option for option in view.options if (option.label == wording) == remedy_right] or view.options
            return school.answer(trainee, view.id, "remedy", picks[0].value)
        room.now += PACE
        view = school.advance(trainee, view.id, len(view.beats))
    if view.stage == "question":
        room.now += think_ms
        if answer is None and view.drill == "draw":
            answer = eyes.draw_answer(view.prompt.model_dump(), room.house)
        view = school.answer(
            trainee, view.id, "question", room.exercise(trainee, view).key if answer is None else answer
        )
    return view


def sit(room, trainee, exam, policy=perfect):
    views = []
    while view := room.school.sit(trainee, exam):
        views.append(work(room, trainee, view, policy))
    return views


def bearer(reply):
    return {"authorization": f"Bearer {reply.json()['token']}"}


def join(phone, room, name="Zoé Ünique", key=""):
    return phone.post("/api/class/join", json={"name": name, "code": room.school.code.lower(), "key": key})


def unlock(phone, pin="2468"):
    return phone.post("/api/class/sign-in", json={"pin": pin})
