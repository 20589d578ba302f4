from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.game.play.state import Game, judgement
from croupier.game.rules.house import STANDARD
from croupier.school.audition.cards import play_cards
from croupier.school.audition.guide import guidance
from croupier.school.audition.running import LAG_MS, Act, Run
from croupier.school.audition.script import AuditionTerms, Stakes, pile
from croupier.school.audition.writing import write
from croupier.school.staging import STANDS
from tests.croupier.school.candidates import Candidate, Croupier, Lifelike, worth
from tests.croupier.school.pupils import FACE_UP, SQUEEZED, bearer, join, unlock
from tests.croupier.school.test_exercises import houses, punto_houses, seeds


def seen(run, known=None):
    """`known` keeps the frames that have been sent already, to save the time of writing them out again."""
    frames = [] if known is None else known.setdefault(run.now, [])
    frames += [frame.model_dump(mode="json") for frame in run.frames[len(frames) :]]
    return {
        "coup": -1 if run.is_guided else len(run.coups),
        "stage": run.stage,
        "seats": run.script.seats,
        "frames": frames,
        "options": [option.model_dump() for option in run.options],
    }


def played(script, choose):
    run = Run(script)
    while run.stage != "done":
        kind, value = choose(run)
        run.take(Act(kind, run.understood(kind, value, "en"), LAG_MS))
    return run


def played_lifelike(script, house):
    croupier, known = Lifelike(house, Random(script.terms.seed)), {}

    def choose(run):
        act = croupier.next(seen(run, known))
        if not run.now.step.faulty:
            # No call about the cards goes unpunished unless he, too, sees that it is true.
            fair = {said for said in run.now.step.fair if said[0] in ("draw", "points")}
            assert fair <= {call[:2] for call in croupier.cloth.calls()}, script.terms.seed
        return act

    return played(script, choose)


def lost(run):
    return [(skill, mark.outcome) for coup in run.coups for skill, mark in coup.marks if mark.points < mark.out_of]


@pytest.mark.slow
@settings(max_examples=20)
@given(houses | punto_houses, seeds)
def test_a_croupier_who_reads_only_the_table_earns_every_mark(house, seed):
    script, croupier = write(AuditionTerms(seed=seed, coups=5), house), Croupier(house)
    run = played(script, lambda run: croupier.next(seen(run)))
    assert lost(run) == []
    assert sum(mark.points for coup in run.coups for _, mark in coup.marks) == script.out_of
    assert not any(frame.inspector for coup in run.coups for frame in coup.replay)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("house", "seeds"), [(STANDARD, 500), (SQUEEZED, 40), (FACE_UP, 40)], ids=["cdf", "squeezed", "up"]
)
def test_right_calls_earn_every_mark_whenever_they_are_made(house, seeds):
    for seed in range(seeds):
        run = played_lifelike(write(AuditionTerms(seed=seed, coups=5), house), house)
        assert (seed, lost(run)) == (seed, [])
        assert not any(frame.inspector for coup in run.coups for frame in coup.replay), seed


def interrupted(seed, when, *acts, coups=5):
    """A right croupier, but for these acts, which he makes the first time that `when(run)` holds."""
    run, croupier, waiting = Run(write(AuditionTerms(seed=seed, coups=coups), STANDARD)), Croupier(STANDARD), list(acts)
    while run.stage != "done":
        while waiting and (len(waiting) < len(acts) or when(run)):
            run.take(waiting.pop(0))
        kind, value = croupier.next(seen(run))
        run.take(Act(kind, run.understood(kind, value, "en"), LAG_MS))
    assert not waiting
    return run


def is_due(call):
    return lambda run: any(duty.call == call for duty in run.now.due)


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["player_drew_must_stand", "card_against_call", "choice"])
def test_a_banker_whom_a_remedy_gives_a_choice_makes_it_once_and_with_the_next_card(fault):
    house, choices = replace(STANDARD, banker_5_after_stand="chooses"), 0
    for seed in range(60):
        game, coup = play_cards(Game(house, open=False), Stakes(), fault, True, Random(seed))
        mended = coup.steps[max(at for at, step in enumerate(coup.steps) if step.faulty) + 1 :]
        choices += ("draw", "choose") in mended[0].fair
        assert sum(step.beat.says == STANDS for step in mended) <= 1
        assert (judgement(game).winner is not None, game.coup.held(None), game.strays) == (True, (), ())
        assert [dealt.id for dealt in game.coup.cards] == sorted(dealt.id for dealt in game.coup.cards)
    assert choices


def test_banker_stands_costs_nothing_after_a_remedy():
    def mended_to_a_stand(run):
        return run.now.remedy and ("draw", "stand") in run.now.step.fair and not is_due("draw")(run)

    assert lost(interrupted(130, mended_to_a_stand, Act("draw", "stand", 900))) == []


def test_a_natural_that_is_called_on_the_players_showing_need_not_be_called_again():
    run = Run(write(AuditionTerms(seed=219, coups=5), STANDARD))
    croupier = Croupier(STANDARD)
    while ("draw", "natural") not in run.now.step.fair or run.now.due:
        kind, value = croupier.next(seen(run))
        run.take(Act(kind, value, LAG_MS))
    shown_at = run.now.frame_at
    run.take(Act("draw", "natural", 900))
    call = run.now.calls[-1]
    assert (call.skill, call.mark.outcome, call.made_at, call.due_at) == (
        "banker natural",
        "right",
        shown_at,
        shown_at + 1,
    )


def test_a_false_stop_costs_one_point_and_the_misdeal_after_it_is_still_caught():
    run = interrupted(1, is_due("bank"), Act("stop"), coups=1)
    (coup,) = run.coups
    assert (lost(run), coup.mark.outcome, coup.mark.points) == ([("clean", "false_alarm")], "caught", 2)
    assert (coup.false_stop_at, coup.named, coup.remedy) == (0, coup.fault.what, coup.fault.remedy)
    assert coup.stopped_at == coup.fault.visible_at


def test_a_stop_that_comes_just_after_the_inspectors_is_a_miss_and_no_false_alarm():
    run = interrupted(1, lambda run: run.now.step.faulty, *[Act("wait")] * 4, Act("stop"), coups=1)
    assert [outcome for _, outcome in lost(run)] == ["missed"]


@pytest.mark.parametrize("size", ["1.00", None])
def test_a_call_that_the_inspector_has_just_made_costs_no_second_mark(size):
    size = size or Run(write(AuditionTerms(seed=1, coups=1), STANDARD)).now.due[0].key
    run = interrupted(1, is_due("bank"), *[Act("wait")] * 33, Act("bank", size, 900), coups=1)
    assert lost(run) == [("new bank", "late")]


@pytest.mark.slow
@pytest.mark.parametrize(("ms", "losses"), [(200, []), (900, [("banker natural", "wrong")])])
def test_a_tap_that_was_on_its_way_is_judged_by_the_table_as_it_was(ms, losses):
    def carte_before_a_natural(run):
        now = run.now
        later = [said for step in now.coup.steps[now.at + 1 : now.at + 2] for said in step.fair]
        return ("draw", "player") in now.step.fair and ("draw", "natural") in later

    assert lost(interrupted(0, carte_before_a_natural, Act("wait"), Act("draw", "player", ms), coups=30))[:1] == losses


def test_the_replay_says_when_each_call_was_due_and_why_avec_la_table_has_the_cards():
    run = interrupted(219, is_due("hand"), Act("cognette", "1.00", 900))
    order = run.coups[0].calls[-1]
    assert (lost(run), order.given.en, order.made_at) == ([("order of play", "wrong")], "1 for the cognette.", 1)
    assert [(it.due_at, it.made_at) for it in run.coups[0].calls[:2]] == [(0, 0), (1, 2)]
    (hand,) = [it for it in run.coups[4].calls if it.skill == "who holds the cards"]
    assert hand.why.en.startswith("Avec la table is a banco for half the bank.")


@pytest.mark.parametrize("house", [STANDARD, SQUEEZED], ids=["cdf", "punto"])
def test_the_guided_coup_says_what_to_do_and_changes_no_mark(house):
    plain, guided = (write(AuditionTerms(seed=4, coups=2, guided=it), house) for it in (False, True))
    assert (plain.coups, plain.out_of) == (guided.coups, guided.out_of)
    run, kinds = Run(guided), set()
    while told := guidance(run):
        assert not run.frames[-1].inspector
        kinds.add(told.kind)
        run.take(Act(told.kind, told.value))
    assert kinds >= {"close", "draw", "stop", "fault", "remedy", "points"}
    assert (run.coups, seen(run)["frames"][0]["stakes"]) == ([], seen(Run(plain))["frames"][0]["stakes"])


def test_a_seed_gives_one_audition_and_an_exam_cannot_be_rehearsed():
    first, again, other = (write(AuditionTerms(seed=seed, coups=3), STANDARD) for seed in (1, 1, 2))
    assert first == again and first.coups not in (other.coups, write(first.terms, STANDARD, exam=True).coups)


def test_a_croupier_who_says_nothing_is_never_prompted_and_the_table_still_goes_on():
    run, stills = Run(write(AuditionTerms(seed=1, coups=2, pace_ms=5000), STANDARD)), []
    for _ in range(9):
        run.take(Act("wait"))
        stills.append(seen(run))
    assert stills == [seen(Run(run.script))] * 9
    run = played(run.script, lambda run: ("wait", ""))
    assert {outcome for _, outcome in lost(run)} == {"late", "missed"}


def test_stopping_at_every_beat_or_trying_every_call_earns_nothing():
    script = write(AuditionTerms(seed=3, coups=4, pace_ms=5000), STANDARD)
    run = played(script, lambda run: ("stop", "") if run.stage == "play" else (run.stage, run.options[0].value))
    assert [(coup.false_alarm or coup.mark).outcome for coup in run.coups] == ["false_alarm"] * 4
    run = played(script, lambda run: ("close", ""))
    assert [coup.calls[-1].mark.outcome for coup in run.coups] == ["wrong"] * 4


@given(st.decimals(0, 50_000, places=2))
def test_a_pile_is_worth_its_amount(size):
    assert worth(pile(size)) == size


def test_one_who_never_stops_play_fails_however_good_his_calls(room):
    class Blind(Croupier):
        def next(self, view):
            act = super().next(view)
            return ("wait", "") if act[0] == "stop" else act

    candidate = Candidate(room, room.join(), seed=5)
    candidate.croupier = Blind(room.house)
    result = candidate.run()
    assert result.percent >= result.pass_mark and not result.passed
    assert [name for name, part in result.parts.items() if part.points < part.out_of] == ["misdeals"]
    assert result.coups_an_hour == round(3600 * 8 / candidate.sitting.run.turn)


def test_one_who_always_gets_the_cognette_wrong_fails_whatever_his_other_marks(room):
    result = Candidate(room, room.join(), "cognette", seed=0, coups=12, pass_mark=60).run()
    assert all(part.points > 0.6 * part.out_of for part in result.parts.values()) and not result.passed
    assert [what.en for what in result.failed_on] == ["Cognette: 0 of 5"]


def acted(phone, me, view, croupier):
    while view["stage"] != "done":
        kind, value = croupier.next(view)
        act = {"turn": view["turn"], "kind": kind, "value": value}
        view = phone.post(f"/api/drills/audition/{view['id']}/act", json=act, headers=me).json()
    return view


def test_an_exam_audition_is_the_same_for_all_and_the_checklist_can_fail_it(phone, room):
    me, other, instructor = bearer(join(phone, room)), bearer(join(phone, room, "Other")), bearer(unlock(phone))
    terms = {"seed": 987654, "draw": 0, "spot": 0, "bank": 0, "audition": 2}
    assert phone.post("/api/exams", json=terms, headers=instructor).json()["audition"] == 2
    assert phone.post("/api/exams/1/next", headers=me).json() is None
    his, mine = (phone.post("/api/drills/audition", json={"exam": 1}, headers=who) for who in (other, me))
    assert his.json()["frames"] == mine.json()["frames"] and "987654" not in mine.text
    assert phone.post("/api/drills/audition", headers=me).status_code == 409
    assert phone.get("/api/drills/audition/1", headers=me).status_code == 404
    acted(phone, me, mine.json(), Croupier(room.house))
    assert phone.post("/api/drills/audition", json={"exam": 1}, headers=me).json()["stage"] == "done"
    result = phone.get("/api/exams/1/result", headers=me).json()
    assert (result["percent"], result["passed"], result["audition"]["review"]) == (100, True, [])
    assert phone.get("/api/drills/audition/2/result", headers=me).json()["review"] == []
    phone.post("/api/class/auditions/2/checklist", json={"voice": True, "palette": False}, headers=instructor)
    phone.post("/api/exams/1/close", headers=instructor)
    result = phone.get("/api/exams/1/result", headers=me).json()
    assert (result["percent"], result["passed"], len(result["audition"]["review"])) == (100, False, 2)
    page = phone.get("/api/class/trainees/1", headers=instructor).json()
    assert ([it["exam"]["id"] for it in page["exams"]], [it["id"] for it in page["auditions"]]) == ([1], [2])


def test_a_call_counts_once_and_a_slip_of_the_finger_costs_nothing(phone, room):
    me = bearer(join(phone, room))
    view = phone.post("/api/drills/audition", json={"seed": 2, "coups": 1}, headers=me).json()
    path, size = "/api/drills/audition/1/act", worth(view["frames"][0]["stakes"]["bank"])
    for kind, value in (("bank", "lots"), ("hand", "99"), ("limit", "3"), ("points", "10-2"), ("remedy", "0")):
        assert phone.post(path, json={"turn": 0, "kind": kind, "value": value}, headers=me).status_code == 422
    call = {"turn": 0, "kind": "bank", "value": f"{Decimal(size):,}"}
    first, again = (phone.post(path, json=call, headers=me).json() for _ in range(2))
    assert first == again == phone.get("/api/drills/audition", headers=me).json() and first["turn"] == 1
    acted(phone, me, first, Croupier(room.house))
    assert phone.get("/api/drills/audition/1/result", headers=me).json()["percent"] == 100
