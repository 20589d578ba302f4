"""A card of one plain colour at the sabot: the stop card, or a card face up with a plain back."""

import io
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from croupier.app import open_school
from croupier.cli import watch
from croupier.game.log import check_coup
from croupier.game.notation.parsing import parse_entry
from croupier.game.play.fold import play
from croupier.game.play.pedal import pedal
from croupier.game.play.plain_cards import MAX_UNANSWERED
from croupier.game.play.state import Game, judgement, verdict
from croupier.game.rules.cards import DECK
from croupier.game.rules.house import STANDARD
from croupier.game.text import Refused
from croupier.record.export import coups, write_log
from croupier.school.errors import BadInput
from croupier.school.tables.floor import Calling
from croupier.school.tables.presses import Press
from croupier.table.cues import lamps
from croupier.voice.script import speech
from hardware.lamps import Meaning
from tests.croupier.game.stories import checked
from tests.croupier.school.cameras import HandCamera
from tests.croupier.table.tables import opened
from tests.croupier.web.rooms import room
from tests.croupier.web.tablet import Tablet
from vision.sighting import Sighting

ASKED = "Stop card, or a card face up?"
STOP, DISCARDED, DEALT = "Stop card", "Face up, discarded", "Face up, dealt"
FIRST = "bank:3=1000 banco:5 4H KS AD 3C carte show:B 7S 6D show:P end"
SECOND = "banco:6 9C 7D 10H JS show:P show:B end"
PLAYED = [(["4H", "AD", "7S"], ["KS", "3C", "6D"], "banker"), (["9C", "10H"], ["7D", "JS"], "player")]
KINDS = {"PLAIN": "plain", "STOP": "stop card", "BACK": "returned"}
PLAIN = Sighting("??", 0.9, 0, kind="plain")


def tell(table, story):
    """Words in capitals pass the sabot camera, and the others are pressed."""
    for word in story.split():
        if word.isupper():
            table.sighted(Sighting("??", 0.9, 0, kind=KINDS[word]) if word in KINDS else Sighting(word, 0.99, 0))
        else:
            table.submit(word, "test")
    return table.table.view()


def answer(table, label):
    return tell(table, next(each.entry for each in table.view().question.answers if each.label == label))


def exported(table):
    """The finished coups, once their log has been seen to replay to the same verdicts and money."""
    write_log(table.journal, log := io.StringIO())
    kept, keys = list(coups(table.journal)), ("player", "banker", "verdict", "fault", "winner", "cognette", "bank")
    for one, again in zip(kept, checked(*log.getvalue().splitlines()), strict=True):
        assert [one[key] for key in keys] == [again[key] for key in keys], one["line"]
    return kept


@pytest.mark.parametrize("open_play", [True, False], ids=["open", "discreet"])
@pytest.mark.parametrize("label", [STOP, DISCARDED])
@pytest.mark.parametrize("comes", [2, 3, 6, 9, 11, 12])
@pytest.mark.parametrize("delay", [0, 2, 7, 99])
def test_the_hands_are_right_wherever_it_comes_and_however_late_the_answer(tmp_path, open_play, label, comes, delay):
    words = f"{FIRST} {SECOND}".split()
    with opened(tmp_path, replace(STANDARD, after_stop_card="one-more"), open_play) as table:
        view = tell(table, " ".join(["shoe", *words[:comes], "PLAIN"]))
        assert (view.question.text, view.fault, lamps(view).third) == (ASKED, None, Meaning.QUESTION)
        view = tell(table, " ".join(words[comes : comes + delay]))
        assert (view.question.kind, view.fault, view.shoe.stop_card) == ("plain", None, False)
        answer(table, label)
        view = tell(table, " ".join(words[comes + delay :]))
        kept = exported(table)
    assert (kept[0]["player"], kept[0]["banker"], kept[0]["winner"]) == PLAYED[0]
    assert (kept[1]["player"], kept[1]["banker"], kept[0]["bank"]) == (*PLAYED[1][:2], "1950.00")
    # One more coup follows the stop card. If it came before the first card of all, that coup is the first.
    too_late = label == STOP and comes == 2
    faults = [None, "dealt_after_stop_card" if too_late else None]
    if label == DISCARDED:  # After the first coup's last card, it is the second's once that has begun.
        faults[comes > 10 and comes + delay > 12] = "face_up_in_sabot"
    assert ([coup["fault"] for coup in kept], kept[1]["winner"]) == (faults, None if too_late else "player")
    assert (view.question, view.shoe.stop_card) == (None, label == STOP)
    assert view.shoe.left == 312 - 10 - (label == DISCARDED)
    assert ("stop" if label == STOP else "burn:??") in " ".join(coup["line"] for coup in kept).split()


def test_a_stop_card_ends_the_coup_in_which_it_came_and_the_question_outlives_a_restart(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        tell(table, "shoe " + FIRST.replace("KS", "KS PLAIN"))
    with opened(tmp_path, open_play=False) as table:
        assert (table.view().call_kind, table.view().call) == ("question", ASKED)
        assert answer(table, STOP).call.endswith("The shoe is finished.")
        view = tell(table, f"undo {SECOND}")
        assert view.question.text == "At coup 1: stop card, or a card face up?"
        assert answer(table, STOP).fault == "dealt_after_stop_card"
        assert [coup["fault"] for coup in exported(table)] == [None, "dealt_after_stop_card"]


def test_in_a_deal_whose_end_was_forgotten_it_is_the_next_coups_stop_card(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        view = tell(table, "shoe " + FIRST.removesuffix("end") + "2C PLAIN 7D 5H JS non show:B show:P stop end")
        assert (view.coup, view.winner, view.fault) == (2, "tie", None)
        assert view.call.endswith("The shoe is finished.")
        assert len(exported(table)) == 2


@pytest.mark.parametrize(
    ("story", "rest"),
    [
        ("4H PLAIN AD 3C", "carte show:B fix:B1=KS 7S 6D show:P end"),
        ("PLAIN KS AD", "3C carte show:B 7S 6D show:P fix:P1=4H end"),
        ("4H KS AD 3C carte show:B PLAIN", "fix:P3=7S 6D show:P end"),
        ("4H KS AD 3C carte show:B PLAIN 6D", "fix:P3=7S show:P end"),
    ],
)
def test_a_face_up_card_that_was_dealt_takes_its_place(tmp_path, story, rest):
    with opened(tmp_path, open_play=False) as table:
        tell(table, f"shoe bank:3=1000 banco:5 {story}")
        answer(table, DEALT)
        view = tell(table, rest)
        assert [(coup["player"], coup["banker"], coup["winner"]) for coup in exported(table)] == PLAYED[:1]
    assert (view.question, view.shoe.left) == (None, 306)


def test_one_that_was_dealt_and_not_answered_for_turns_up_no_card(tmp_path):
    with opened(tmp_path, open_play=False) as table:
        view = tell(table, "4H PLAIN AD 3C carte show:B")
        assert [card.card for card in view.player.cards + view.banker.cards] == [None] * 3
        view = answer(table, DEALT)
    assert ([card.card for card in view.player.cards + view.banker.cards], view.shoe.plain) == (
        [None, None, "??", "3C"],
        None,
    )


def faces(view):
    return [card.card for card in view.player.cards], [card.card for card in view.banker.cards]


@pytest.mark.parametrize(
    ("story", "player", "banker"),
    [
        ("4H PLAIN AD 3C 7S carte show:B", [None, None], [None, None]),
        ("4H PLAIN AD 3C 7S flag:face_up_in_sabot carte show:B", [None, None], [None, None]),
        ("PLAIN KS AD 3C 7S shoe carte show:B", [None, None], [None, None]),
        ("4H KS PLAIN 3C 7S carte show:B", [None, None], ["KS", None]),
        ("4H KS AD 3C PLAIN carte next next", [None, None], ["KS", "3C"]),
        ("4H KS AD 3C 7S PLAIN 6D carte show:B show:P", ["4H", "AD", "7S"], ["KS", "3C"]),
        ("4H KS AD 3C carte show:B 9S PLAIN show:P", ["4H", "AD", "9S"], ["KS", "3C"]),
        ("4H doubt AD 3C 7S carte show:B", [None, None], [None, None]),
        ("doubt KS AD 3C 7S carte show:B", [None, None], [None, None]),
        (f"{FIRST.removesuffix('end')} doubt KS AD 3C 7S carte show:B", [None, None], [None, None]),
    ],
)
def test_only_what_no_answer_can_change_is_turned_up(tmp_path, story, player, banker):
    with opened(tmp_path, open_play=False) as table:
        view = tell(table, f"shoe {story}")
    assert (faces(view), view.winner, view.question.kind in ("plain", "missed")) == ((player, banker), None, True)
    assert view.fault or (lamps(view).player, lamps(view).banker, view.call_kind) == (*[Meaning.OFF] * 2, "question")


@pytest.mark.parametrize(
    ("story", "winner"),
    [
        ("9H KS 10D 3C PLAIN show:P show:B", "player"),
        ("4H KS AD 3C carte show:B 7S 6D PLAIN show:P", "banker"),
        ("4H KS AD 3C carte show:B 9S PLAIN non show:P", "player"),
        ("4H PLAIN KS AD 3C carte show:B 7S 6D show:P end 9C 7D 10H JS show:P show:B", "player"),
    ],
)
def test_a_coup_that_no_answer_can_change_is_not_held_up(tmp_path, story, winner):
    with opened(tmp_path, open_play=False) as table:
        view = tell(table, f"shoe {story}")
    assert (view.winner, view.question.kind) == (winner, "plain")


@pytest.mark.parametrize("presses", ["7S carte show:B 6D show:P end", "carte next 7S 6D next next"])
def test_one_that_was_dealt_is_answered_for_a_coup_later_and_after_a_restart(tmp_path, presses):
    with opened(tmp_path, open_play=False) as table:
        view = tell(table, f"shoe bank:3=1000 banco:5 4H PLAIN AD 3C {presses} {SECOND}")
        assert ([past.winner for past in view.history], view.cognette.total) == ([None, "player"], "0.00")
    with opened(tmp_path, open_play=False) as table:
        asked = answer(table, DEALT).question
        assert (asked.kind, asked.text) == ("unread", "Which card was dealt face up in coup 1?")
        view = tell(table, f"fix:{asked.id}=KS")
        assert [(coup["player"], coup["banker"], coup["winner"]) for coup in exported(table)] == PLAYED
    assert (view.question, view.shoe.left, view.cognette.total) == (None, 302, "50.00")


def after(game, words):
    for word in words:
        game = play(game, pedal(game) if word == "next" else parse_entry(word))
    return game


def public(game):
    return {dealt.id: (dealt.hand, dealt.card) for dealt in game.coup.cards if dealt.public}


@pytest.mark.slow
@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(DECK), min_size=6, max_size=6), st.sampled_from([STOP, DISCARDED, DEALT]), st.data())
def test_whatever_the_cards_nothing_is_turned_up_early_and_the_answer_gives_the_true_coup(cards, label, data):
    """The true coup is that of a table which was told every card, and had the same presses."""
    start = after(Game(open=False), ["shoe", "bank:3=1000", "banco:5"])
    words, left = list(map(str, cards[:4])), list(map(str, cards[4:]))
    points = [(cards[at].value + cards[at + 2].value) % 10 for at in (0, 1)]
    words += ["show:P" if points[0] > 7 else "carte" if points[0] < 6 else "non", "show:B"]
    if max(points) < 8 and points[0] < 6:
        words.insert(data.draw(st.integers(4, 6)), left.pop())  # His third card may come before either press.
    turn = judgement(after(start, words)).turn
    choice = [data.draw(st.sampled_from(["carte", "non"]))] if turn.step == "choose" else []
    words += choice + ([left.pop()] if turn.step == "draw" or choice == ["carte"] else [])
    words += ["show:P"] * (points[0] < 8) + ["end"]
    at = data.draw(st.sampled_from([at for at, word in enumerate(words) if word.isupper()]))
    plain = sum(map(str.isupper, words[:at])) + 1
    told = [*words[:at], "plain", *words[at + (label == DEALT) :]]

    game = after(start, told[:at])
    for word in told[at:]:
        game = after(game, [word])
        assert (max(public(game), default=0) < plain, verdict(game).winner) == (True, None)
    if label == DEALT:
        game = after(game, ["banco:6", "9C", f"fix:{plain}={words[at]}"])
    else:
        game = after(game, ["stop" if label == STOP else f"to:{plain}=burn"])
    late, true = game.past(1) or verdict(game), verdict(after(start, words))
    assert [dealt[1:4] for dealt in late.final.cards] == [dealt[1:4] for dealt in true.final.cards]
    if (label, plain) != (STOP, 1):  # A stop card before the first card has ended the shoe.
        assert (late.winner, late.settlement) == (true.winner, true.settlement)


def test_one_that_was_discarded_is_among_the_incidents(tmp_path):
    with room(tmp_path) as it:
        tell(it.inputs, f"shoe {FIRST.replace('KS', 'KS PLAIN')} {SECOND} 4H")
        tell(it.inputs, f"to:{it.table.view().shoe.plain}=burn")
        listed = it.client.get("/api/review/coups?incidents=true").json()["coups"]
    assert [(coup["coup"], coup["fault"], coup["winner"]) for coup in listed] == [(1, "face_up_in_sabot", "banker")]


@pytest.mark.parametrize("label", [STOP, DISCARDED, DEALT])
def test_nothing_that_is_shown_depends_on_a_face_down_card(tmp_path, label):
    def views(first, second):
        with opened(tmp_path / first, open_play=False) as table:
            return [tell(table, word) for word in f"shoe {first} KS PLAIN {second}".split()] + [answer(table, label)]

    assert views("9H", "KD") == views("2C", "3D")


def test_the_call_goes_on_and_the_question_is_asked_in_the_earpiece_in_either_language(tmp_path):
    with opened(tmp_path) as table:
        view = tell(table, "9H KS 10D 3C PLAIN")
        french = table.view("fr")
    assert (view.call_kind, speech(view, False)["earpiece"]) == ("call", f"{view.call} {ASKED}")
    assert " ".join(speech(french, False)["earpiece"].split()).endswith("Carte d'arrêt, ou carte retournée ?")


def test_of_two_the_newer_is_asked_about_first_and_a_cameras_stop_card_answers_for_neither(tmp_path):
    with opened(tmp_path) as table:
        tell(table, f"shoe {FIRST.replace('KS', 'KS PLAIN')} banco:6 9C PLAIN 7D STOP 10H JS")
        assert (table.view().question.text, table.view().fault, table.view().shoe.last_coup) == (ASKED, None, True)
        view = answer(table, DISCARDED)
        assert [each.label for each in view.question.answers] == [STOP, DISCARDED, DEALT]
        assert (answer(table, DISCARDED).shoe.left, table.view().winner) == (300, "player")


@pytest.mark.parametrize(
    ("story", "left", "asked"),
    [
        ("4H PLAIN flag:face_up_in_sabot rule:burn", 310, False),
        ("4H PLAIN BACK", 311, True),
        ("PLAIN shoe", 312, False),
        ("PLAIN 4H shoe", 311, True),
        ("4H PLAIN shoe", 311, True),
    ],
)
def test_other_entries_that_meet_the_question(tmp_path, story, left, asked):
    with opened(tmp_path) as table:
        view = tell(table, f"shoe {story}")
    assert (view.shoe.left, view.fault, view.question is not None) == (left, None, asked)


def test_a_shoe_entered_late_burns_none_of_the_cards_that_waited(tmp_path):
    with opened(tmp_path, replace(STANDARD, opening_burn=2)) as table:
        view = tell(table, "PLAIN 4H KS shoe stop")
    assert (faces(view), view.burnt) == ((["4H"], ["KS"]), [])


def test_in_the_opening_burn_it_is_one_of_the_burnt(tmp_path):
    with opened(tmp_path, replace(STANDARD, opening_burn=2)) as table:
        view = tell(table, "shoe PLAIN 2C 4H")
    assert ([card.card for card in view.burnt], view.player.cards[0].card, view.question) == (["??", "2C"], "4H", None)


def test_it_is_refused_in_a_log_and_past_any_real_number(tmp_path):
    with pytest.raises(Refused, match="Write stop, or burn"):
        check_coup("4H plain KS", STANDARD)
    with opened(tmp_path) as table, pytest.raises(Refused, match="answer the question"):
        tell(table, "plain " * (MAX_UNANSWERED + 1))


def test_watch_tells_of_it_as_neither_a_card_nor_the_stop_card(monkeypatch, capsys):
    monkeypatch.setattr(watch, "load_reader", lambda model: None)
    monkeypatch.setattr("vision.sabot.watcher.SabotWatcher", lambda reader: None)
    monkeypatch.setattr("vision.sources.frames.watched", lambda frames, watcher: [(0, [PLAIN])])
    source = type("Source", (), {"refusal": None, "cut_short": False, "patiently": lambda self: ()})()
    monkeypatch.setattr("vision.sources.frames.Source", lambda *given: source)
    watch.watch("lip.mp4", watch.View.sabot, as_json=True)
    watch.watch("lip.mp4", watch.View.sabot)
    line, words = capsys.readouterr().out.splitlines()
    assert (json.loads(line)["event"], words.endswith("the stop card, or a card face up")) == ("plain", True)


def test_the_console_asks_in_french_and_takes_a_double_tap_once(tmp_path, visit):
    with room(tmp_path, 'language = "fr"') as it:
        tablet = Tablet(page := visit(it.url, has_touch=True), "fr")
        tell(it.inputs, "shoe 4H PLAIN KS")
        expect(page.get_by_role("region", name=tablet.words("The call"))).to_contain_text(tablet.words(ASKED))
        tablet.double_tap(DISCARDED)
        expect(page.locator("section.question")).to_have_count(0)
        tell(it.inputs, "AD PLAIN 3C")
        tablet.tap(STOP)
        expect(page.locator("section.question")).to_have_count(0)
        view = it.table.view()
        steps = [step["text"] for step in it.client.get("/api/review/coups/1").json()["steps"]]
    assert (view.shoe.left, view.shoe.last_coup, view.player.total, view.banker.total) == (307, True, 5, 3)
    assert steps.count("Une carte unie sort du sabot") == 2


def test_the_console_takes_the_face_of_one_dealt_to_an_earlier_coup(tmp_path, visit):
    with room(tmp_path) as it:
        tablet = Tablet(page := visit(it.url, has_touch=True))
        tell(it.inputs, f"shoe {FIRST.replace('KS', 'PLAIN')} {SECOND}")
        tablet.tap(DEALT)
        expect(asked := page.get_by_text("Which card was dealt face up in coup 1?")).to_be_visible()
        tablet.keys("KS")
        expect(asked).to_have_count(0)
        assert [past.winner for past in it.table.view().history] == ["banker", "player"]


def test_the_school_asks_the_trainee_and_an_unanswered_card_does_not_reach_the_next_turn(tmp_path, visit):
    with open_school(tmp_path, 0, sabot=HandCamera) as school:
        floor, inputs = school.room.floor, school.station.inputs
        phone = visit(school.url + "/?class=ANY", width=360, height=700, has_touch=True, is_mobile=True)
        phone.locator("[name=name]").fill("Trainee")
        phone.locator("form button").tap()
        expect(phone.locator("h1")).to_have_text("Trainee")
        floor.call(Calling(trainee=(me := 1)), "chemin-de-fer")
        phone.get_by_role("link", name="At the real table").tap()
        with pytest.raises(BadInput):
            floor.press(me, Press(coup=1, kind="entry", value="stop"))
        for coup, label in enumerate((DISCARDED, STOP), 1):
            tell(inputs, "9H PLAIN 3S KD QC")
            expect(phone.locator(".asking")).to_contain_text(ASKED)
            Tablet(phone).tap(label)
            expect(phone.locator(".asking")).to_have_count(0)
            assert inputs.table.view().shoe.stop_card == (label == STOP)
            floor.press(me, Press(coup=coup, kind="end"))
        floor.finish(trainee=me)
        marked = [(coup.player, coup.mark.outcome) for coup in floor.status(trainee=me).debrief]
        assert marked == [(["9H", "KD"], "passed")] * 2
        tell(inputs, "shoe PLAIN")
        assert floor.call(Calling(trainee=me), "chemin-de-fer").dealing.plain is None
