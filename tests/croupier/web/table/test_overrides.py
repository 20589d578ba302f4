"""No result is changed quietly: through the real server, with the croupier's PIN and the supervisor's."""

import csv
import io
import json
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest
from typer.testing import CliRunner

from croupier.cli.main import app
from croupier.game.notation.parsing import parse_entry
from croupier.game.rules.cards import CARDS
from croupier.game.rules.house import House
from croupier.game.text import Refused
from croupier.record.review import Review
from croupier.table.submission import Submission
from tests.croupier.game.stories import checked
from tests.croupier.table.tables import enter, opened
from tests.croupier.web.rooms import PINS, room
from tests.released.test_971e107 import copied
from vision.sighting import Sighting

SEVEN_TO_SIX = "bank:3=5000 banco:4 KS 7S 6S KD non show:B show:P"
LIMIT = PINS + "[house]\noverride_limit = 1000\n"


def play(inputs, text):
    """The sabot camera reads the cards."""
    for word in text.split():
        inputs.sighted(Sighting(word, 0.99, 0)) if word in CARDS else enter(inputs, word)
    return inputs.table.view()


def overrides(inputs):
    found = Review(inputs.table.journal, inputs.table.game, None).coups(incidents=True).coups
    return [each for coup in found[::-1] for each in coup.overrides]


def export(folder, *words):
    return CliRunner().invoke(app, ["journal", "export", "--data", str(folder), *words], catch_exceptions=False)


@contextmanager
def staffed(folder, settings=None):
    with room(folder, settings) as it:
        passes = {
            pin: {
                "authorization": "Bearer "
                + it.client.post("/api/session", json={"pin": pin, "cookie": False}).json()["id"]
            }
            for pin in ("1234", "5678")
        }
        it.croupier = lambda entry, **more: it.client.post(
            "/api/entries", json={"entry": entry, **more}, headers=passes["1234"]
        )
        it.supervisor = lambda entry, **more: it.client.post(
            "/api/entries", json={"entry": entry, **more}, headers=passes["5678"]
        )
        it.get = lambda path: it.client.get(f"/api/{path}", headers=passes["5678"]).json()
        yield it


def test_a_corrected_card_that_gives_the_coup_away_is_an_incident_on_every_sheet_and_export(tmp_path):
    words = (
        "Correction. Card P2: was 6♠, now 9♦. Result: was Banker wins, now Player wins. "
        "Its effect: the Banker −9,750, "
        "the guests +10,000, the cognette −250. (Zoé, with the croupier's PIN)"
    )
    with staffed(tmp_path, 'play = "discreet"\n' + PINS) as it:
        play(it.inputs, f'table:2 relief("Zoé") shoe {SEVEN_TO_SIX}')
        assert it.croupier("fix:P2=9D").json()["table"]["winner"] == "player"
        it.croupier("end")
        (coup,) = it.get("review/coups?incidents=true")["coups"]
        (made,) = coup["overrides"]
        assert [made[key] for key in ("old_card", "new_card", "old_result", "new_result", "by", "source", "text")] == [
            *("6S", "9D", "banker", "player", "Zoé", "croupier", words)
        ]
        assert made["moved"] == {"cognette": "-250.00", "banker": "-9750.00", "guests": "10000.00"}
        assert abs(datetime.now(UTC) - datetime.fromisoformat(made["time"])) < timedelta(minutes=5)
        assert words in str(it.get("closing")["sheet"]).replace("\\'", "'")
        assert "6♠ devient 9♦" in it.get("review/coups/1?language=fr")["overrides"][0]["text"]
    (row,) = csv.DictReader(io.StringIO(export(tmp_path, "--format", "csv").stdout))
    assert (row["croupier"], row["table"], row["shoe"], words in row["overrides"]) == ("Zoé", "2", "1", True)
    assert json.loads(export(tmp_path, "--json").stdout)["overrides"][0]["new_card"] == "9D"
    log = export(tmp_path).stdout
    assert words in log and checked(*log.splitlines())[0]["winner"] == "player"


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (f"{SEVEN_TO_SIX} end", []),
        (f"{SEVEN_TO_SIX} fix:P1=QS", [("correction", "banker", "banker", "0.00")]),
        (f"{SEVEN_TO_SIX} end 2H fix:3=9D", [("correction", "banker", "player", "10000.00")]),
        (f"{SEVEN_TO_SIX} covered:100", [("correction", "banker", "banker", "4900.00")]),
        (f"{SEVEN_TO_SIX} rule:void", [("void", "banker", "void", "5000.00")]),
        (f"{SEVEN_TO_SIX} end undo", [("undo", "banker", "banker", "0.00")]),
        (f"{SEVEN_TO_SIX} undo", [("undo", "banker", None, "5000.00")]),
        (f"{SEVEN_TO_SIX} saw:P2=9D", [("switch", "banker", "misdeal", "5000.00")]),
        (f"{SEVEN_TO_SIX} P:3D rule:stand", [("ruling", "misdeal", None, "0.00")]),
        (f"{SEVEN_TO_SIX} end counted:250 undo", [("reopening", None, None, "0.00")]),
        (f"{SEVEN_TO_SIX} end counted:250 counted:25 reopen", [("reopening", None, None, "0.00")]),
        (
            f"{SEVEN_TO_SIX} end pass rule:void@1 owed:waived@1",
            [("void", "banker", "void", "5000.00"), ("waiver", "void", "void", "-5000.00")],
        ),
        ("bank:3=5000 banco:4 KS 7S 6S KD non show:B end result:player", [("result", None, "player", "5000.00")]),
        ("KS undo", [("undo", None, None, "0.00")]),
        (f"{SEVEN_TO_SIX} end 2H undo 3H", [("undo", None, None, "0.00")]),
        ("P:KS B:7S P:6S B:KD fix:P2=5S undo undo", []),
        ("KS 7? ?? KD non show:B show:P fix:P2=6S fix:B1=7S end", []),
        (f"{SEVEN_TO_SIX} paid undo bet:4=10 undo tip:5 undo", []),
        (f"{SEVEN_TO_SIX} flag:dropped_card rule:stand", []),
    ],
)
def test_what_is_an_override_and_what_is_not(entries, expected):
    with opened(None, open_play=False) as table:
        play(table, entries)
        assert [(it.kind, it.old_result, it.new_result, it.moved.guests) for it in overrides(table)] == expected


def test_a_shown_card_whose_face_changes_under_the_overhead_camera_is_recorded_and_never_waits():
    with opened(None, House(override_limit=Decimal(0)), open_play=False) as table:
        play(table, SEVEN_TO_SIX)
        table.write(Submission(parse_entry("fix:P2=9D"), "overhead", "read"))
        (seen,) = overrides(table)
    assert (seen.kind, seen.state, seen.old_card, seen.new_card, seen.by) == ("switch", "made", "6S", "9D", "")


def test_the_correction_of_a_face_down_card_tells_nothing_of_it_until_it_is_shown():
    told = []
    for hidden in ("6S", "9D", "??"):
        with opened(None, open_play=False, clock=lambda: datetime(2030, 1, 1, tzinfo=UTC)) as table:
            play(table, f"KS 7S {hidden} KD fix:P2=9D")
            told += overrides(table)
            play(table, "show:P")
            assert (overrides(table)[0].old_card, overrides(table)[0].new_card) == (hidden, "9D")
    assert told == [told[0]] * 3 and (told[0].old_card, told[0].new_card) == ("XX", "XX")


def test_a_large_override_waits_for_the_supervisor_through_a_restart_while_play_goes_on(tmp_path):
    with staffed(tmp_path, 'play = "discreet"\n' + LIMIT) as it:
        play(it.inputs, SEVEN_TO_SIX)
        for _ in range(2):
            view = it.croupier("fix:P2=9D", id="once", by="Zoé", reason="misread").json()["table"]
        assert (view["winner"], [each["coup"] for each in view["pending"]]) == ("banker", [1])
        assert "already" in it.croupier("fix:P2=9D").json()["detail"]
        assert it.croupier("approve:1").status_code == 403
        assert "An override waits for the supervisor in these coups: 1." in it.get("closing")["warnings"]
        play(it.inputs, "end bet:5=100 KS 7S 6S KD non show:B show:P end")
    with staffed(tmp_path) as it:
        assert it.get("review/coups?incidents=true")["coups"][0]["overrides"][0]["state"] == "pending"
        for _ in range(2):
            view = it.supervisor("approve:1", id="yes", by="Léa", reason="seen").json()["table"]
        assert (view["pending"], view["history"][0]["winner"], view["accounts"][0]["owing"]) == ([], "player", True)
        (made,) = it.get("review/coups/1")["overrides"]
        assert [made[key] for key in ("state", "by", "reason", "supervisor")] == ["approved", "Zoé", "misread", "Léa"]
        assert it.supervisor("approve:1").status_code == 422


@pytest.mark.parametrize(
    ("before", "entry", "waits"),
    [
        (SEVEN_TO_SIX, "rule:void", True),
        (SEVEN_TO_SIX, "undo", True),
        (SEVEN_TO_SIX.removesuffix(" show:P"), "fix:P2=9D", True),
        (SEVEN_TO_SIX.replace("show:P", "end"), "result:player", True),
        (f"{SEVEN_TO_SIX} flag:dropped_card", "rule:void", True),
        (f"{SEVEN_TO_SIX} flag:dropped_card", "fix:P2=9D", True),
        (f"{SEVEN_TO_SIX} P:3D", "rule:stand", True),
        (SEVEN_TO_SIX, "fix:P1=QS", False),
        (SEVEN_TO_SIX, "saw:P2=9D", False),
        (SEVEN_TO_SIX.replace("banco:4", "bet:4=1000"), "rule:void", False),
    ],
)
def test_the_limit_holds_by_whatever_way_the_money_is_reached(before, entry, waits):
    with opened(None, House(override_limit=Decimal(1000)), open_play=False) as table:
        was = play(table, before)
        view = play(table, entry)
        assert (bool(view.pending), view.model_copy(update={"pending": []}) == was) == (waits, waits)


def test_the_supervisor_s_own_needs_nobody_and_one_that_he_dismisses_stays_on_record():
    with opened(None, House(override_limit=Decimal(0)), open_play=False) as table:
        play(table, f"{SEVEN_TO_SIX} undo end")
        with pytest.raises(Refused, match="play has moved on"):
            table.submit("approve:1", "supervisor")
        table.submit("dismiss:1", "supervisor", by="Léa")
        table.submit("rule:void", "supervisor", by="Léa")
        assert [(each.kind, each.state) for each in overrides(table)] == [("undo", "dismissed"), ("void", "made")]


def test_an_undo_that_gives_its_revision_takes_back_only_what_it_saw(tmp_path):
    with staffed(tmp_path, PINS) as it:
        seen = it.croupier("bank:3=1000").json()["table"]
        assert (seen["undo_text"], seen["undo_asks"]) == ("Bank 1,000 (seat 3)", False)
        now = it.croupier("tip:20").json()["table"]
        assert (now["undo_text"], now["undo_asks"]) == ("Tip 20", True)
        assert it.croupier("undo", revision=seen["revision"]).status_code == 422
        assert it.get("closing")["seance"]["tips"] == "20.00"


def test_an_export_takes_a_range_of_dates_and_its_log_replays_with_the_bank(tmp_path):
    now = [datetime(2030, 1, 30, 12).astimezone()]
    with opened(tmp_path, clock=lambda: now[0]) as table:
        for entries in ('relief("=Zoé\\n4H") bank:3=1000', "", ""):
            enter(table, f"{entries} banco:4 KS 9S 6S KD end fix:P1=9H fix:P1=KH")
            now[0] += timedelta(days=1)

    def numbers(*words):
        return [json.loads(line)["coup"] for line in export(tmp_path, "--json", *words).stdout.splitlines()]

    assert numbers("--from", "2030-01-31") == [2, 3] and numbers("--to", "2030-01-31") == [1, 2]
    assert numbers("--from", "2030-01-30 12:01", "--to", "2030-02-01T11:59") == [2]
    log = export(tmp_path, "--from", "2030-01-31", "--to", "2030-01-31").stdout
    assert [coup["cognette"] for coup in checked(*log.splitlines())] == ["97.50"]
    assert next(csv.DictReader(io.StringIO(export(tmp_path, "--format", "csv").stdout)))["croupier"].startswith("'=")
    for bad in (["--from", "31/01/2030"], ["--to", "9999-12-31"], ["--from", "2030-02-02", "--to", "2030-02-01"]):
        assert export(tmp_path, *bad).exit_code == 2


def test_a_released_journal_s_coups_get_their_croupier_table_and_shoe_too(tmp_path):
    coups = map(json.loads, export(copied("table", tmp_path), "--json").stdout.splitlines())
    assert [(coup["croupier"], coup["table"], coup["shoe"]) for coup in coups] == [("Croupier", 2, 1), ("", 2, 1)]


BANKER_HAS_SHOWN = "bank:3=5000 banco:4 KS 7S 6S KD non show:B"


@pytest.mark.parametrize(
    ("change", "now"), [("bank:3=10", "10"), ("bank:3=9000", "9,000"), ("bet:4=0", "0"), ("covered:10", "10")]
)
def test_stakes_that_are_changed_once_cards_are_out_are_an_incident(tmp_path, change, now):
    with opened(tmp_path, open_play=False) as inputs:
        play(inputs, f"{BANKER_HAS_SHOWN} {change} show:P end")
        said = [each.text for each in overrides(inputs)]
    assert said == [f"Correction. Stakes: were 5,000, now {now}. (no name given)"]


@pytest.mark.parametrize(
    "story",
    [
        "bank:3=500 banco:4 bank:3=5000 bet:4=0 KS 7S 6S KD",
        "KS 7S bank:3=5000 bet:4=600 6S bet:5=400 banco:6 KD",
        "bank:3=5000 bet:4=600 KS 7S bank:3=4000 6S KD",
        f"{SEVEN_TO_SIX} bank:3=10 bet:4=5 end bet:4=0",
    ],
)
def test_stakes_that_are_caught_up_on_or_changed_between_coups_are_no_incident(tmp_path, story):
    with opened(tmp_path, open_play=False) as inputs:
        play(inputs, story)
        assert overrides(inputs) == []


@pytest.mark.parametrize(("word", "cognette"), [("approve:1", "0.50"), ("dismiss:1", "250.00")])
def test_a_large_change_of_stakes_waits_for_the_supervisor(tmp_path, word, cognette):
    with staffed(tmp_path, 'play = "discreet"\n' + LIMIT) as it:
        play(it.inputs, BANKER_HAS_SHOWN)
        it.croupier("bank:3=10")
        assert (it.get("table")["bank"]["covered"], len(it.get("table")["pending"])) == ("5000.00", 1)
        assert it.supervisor(word).is_success
        assert play(it.inputs, "show:P").cognette.coup == cognette


@pytest.mark.parametrize("answer", ["to:7=P", "to:7=B"])
def test_to_say_who_got_an_overdraw_is_a_misdeal_and_no_override(tmp_path, answer):
    with opened(tmp_path, house=House(game="punto-banco", dealing="face-up")) as inputs:
        assert play(inputs, "4H KS AD 6C 7S 3D").winner == "banker"
        assert play(inputs, f"5H {answer}").fault == "extra_card"
        assert overrides(inputs) == []
        play(inputs, "rule:void")
        assert [each.kind for each in overrides(inputs)] == ["void"]
