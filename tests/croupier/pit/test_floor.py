"""What a pit makes of events: each once, the alerts, and the reports."""

import shutil
from contextlib import closing, contextmanager
from datetime import UTC, date, datetime, timedelta
from random import Random
from types import SimpleNamespace

import pytest

from croupier.game.text import Refused
from croupier.pit import presence, reports
from croupier.pit.floor import Floor, Link
from croupier.pit.presence import BROKER
from croupier.pit.staff import IDLE_S, Supervisors
from croupier.pit.store import PitError, Store
from tests.croupier.events.streams import CLEAN, MISDEAL, WELL, stream_of, streaming, told
from tests.croupier.table.tables import enter, opened

STREAM, OTHER = "0123456789ab", "ba9876543210"
SILENT = (STREAM, "The table does not answer.", False)


@contextmanager
def floor_in(folder, latest=0, warn=print):
    with closing(Store(folder / "pit")) as store:
        floor = Floor(store, (), warn)
        floor.meet(STREAM, latest)
        yield floor


@pytest.fixture
def looks_at(monkeypatch):
    """Has the pit look for lost tables at that second, having just heard these through the broker."""
    now = [0]
    monkeypatch.setattr(presence, "time", SimpleNamespace(monotonic=lambda: now[0]))

    def look(floor, second, *heard):
        now[0] = second
        for stream in heard:
            floor.presence.hear(stream, "broker")
        floor.look_for_the_lost()
        return [(it.stream, it.words.en, bool(it.settled)) for it in floor.open_alerts()]

    return look


def events_of(folder, entries):
    with streaming(folder) as (table, stream):
        enter(table, entries)
        return told(stream)


def alerts(floor):
    return [(it.kind, it.coup, it.taken_by, bool(it.settled)) for it in floor.open_alerts()]


def test_events_that_come_twice_late_or_out_of_order_are_each_taken_once(tmp_path):
    events, random = events_of(tmp_path, f"{CLEAN} {MISDEAL}"), Random(1)
    while True:
        with floor_in(tmp_path) as floor:
            if floor.last(STREAM) == len(events):
                break
            first = max(0, floor.last(STREAM) + random.randint(-5, 3))
            has_gap = floor.last(STREAM) < first < len(events)
            assert floor.take(STREAM, events[first : first + 25], has_all=False) != has_gap
    with floor_in(tmp_path) as floor:
        assert [event["id"] for event in floor.events(STREAM)] == [event["id"] for event in events]
        assert alerts(floor) == [("misdeal", 2, None, False)]
        assert floor.place(STREAM).followed.standing.player.cards == ("6H", "QD", "5S")


def test_an_alert_stays_until_it_is_both_taken_and_settled(tmp_path):
    with streaming(tmp_path) as (table, stream), floor_in(tmp_path) as floor:

        def after(entries):
            enter(table, entries)
            floor.take(STREAM, told(stream), has_all=True)
            return alerts(floor)

        assert after(f"{MISDEAL} rule:void end") == [("misdeal", 1, None, True)]
        assert after(MISDEAL) == [("misdeal", 2, None, False), ("misdeal", 1, None, True)]
        second, first = floor.open_alerts()
        assert [floor.take_alert(second.id, name).taken_by for name in ("Anne", "Luc")] == ["Anne", "Anne"]
        floor.take_alert(first.id, "Luc")
        assert after("") == [("misdeal", 2, "Anne", False)]
        assert after("rule:void") == []
        assert after("undo") == [("misdeal", 2, None, False)]


def test_what_was_settled_before_the_pit_knew_the_table_raises_no_alert(tmp_path):
    events = events_of(tmp_path, f"{MISDEAL} rule:void end {MISDEAL}")
    with floor_in(tmp_path, latest=len(events)) as floor:
        floor.take(STREAM, events, has_all=True)
        assert alerts(floor) == [("misdeal", 2, None, False)]


def test_a_camera_alerts_while_it_is_blind_and_not_while_it_starts(tmp_path):
    health = dict(WELL)
    with streaming(tmp_path, health=lambda: health) as (_, stream), floor_in(tmp_path) as floor:
        for state, settled in [("starting", []), ("slow", []), ("absent", [0]), ("starting", [0]), ("live", [1])]:
            health["cameras"] = [{"view": "sabot", "state": state}]
            floor.take(STREAM, told(stream), has_all=True)
            assert [it.settled for it in floor.open_alerts()] == settled
        assert floor.open_alerts()[0].words.fr == "La caméra du sabot est perdue."


@pytest.mark.parametrize(("entries", "expected"), [(CLEAN, [SILENT]), (f"{CLEAN} counted:0", [])])
def test_a_silent_table_is_lost_and_alerts_if_it_stays_so_unless_it_had_closed(tmp_path, looks_at, entries, expected):
    with floor_in(tmp_path) as floor:
        floor.take(STREAM, events_of(tmp_path, entries), has_all=True)
        assert looks_at(floor, 0, BROKER, STREAM) == [] and floor.place(STREAM).trouble is None
        assert looks_at(floor, 5, BROKER) == [] and floor.place(STREAM).trouble == "silent"
        assert looks_at(floor, 10, BROKER) == expected


def test_a_pit_that_wakes_from_sleep_raises_no_alert_for_tables_that_answer(tmp_path, looks_at):
    with floor_in(tmp_path) as floor:
        floor.take(STREAM, events_of(tmp_path, CLEAN), has_all=True)
        for second, heard in [(0, [BROKER, STREAM]), (600, []), (602, [BROKER, STREAM]), (1200, []), (1202, [])]:
            assert looks_at(floor, second, *heard) == []


def test_a_lost_broker_raises_one_alert_that_names_it_and_none_for_its_tables(tmp_path, looks_at):
    events, away = events_of(tmp_path, CLEAN), (BROKER, "The broker does not answer.")
    with floor_in(tmp_path) as floor:
        floor.meet(OTHER, 0)
        for stream in (STREAM, OTHER):
            floor.take(stream, events, has_all=True)
        assert looks_at(floor, 0, BROKER, STREAM, OTHER) == looks_at(floor, 5) == []
        assert looks_at(floor, 10) == [(*away, False)] and floor.known(BROKER).name.en == "Broker"
        assert looks_at(floor, 60, BROKER) == [(*away, True)]
        assert looks_at(floor, 65, BROKER, OTHER) == [SILENT, (*away, True)]


def test_a_table_whose_past_is_still_arriving_is_not_yet_live_and_raises_no_alert(tmp_path, looks_at):
    events = events_of(tmp_path, CLEAN)
    with floor_in(tmp_path, latest=len(events)) as floor:
        for second in (0, 4, 8):
            floor.take(STREAM, events[: second + 5], has_all=True)
            assert looks_at(floor, second, BROKER) == [] and floor.place(STREAM).trouble == "silent"
        assert looks_at(floor, 13, BROKER) == [SILENT]


@pytest.mark.parametrize(("token", "name"), [("the same", "Salon"), ("another", "table.example")])
def test_a_table_keeps_its_name_through_a_new_stream_and_another_table_does_not_take_it(tmp_path, token, name):
    with floor_in(tmp_path) as floor:
        floor.meet(STREAM, 0, Link("http://table.example", "the same"))
        floor.rename(STREAM, "Salon")
        floor.meet(OTHER, 0, Link("http://table.example", token))
        assert floor.place(OTHER).followed.name.en == name


@pytest.mark.parametrize(
    ("entries", "coup"), [("bank:100", None), (CLEAN, 1), (f"{CLEAN} shoe", 1), (f"{CLEAN} 4H", 2)]
)
def test_a_call_for_the_supervisor_is_about_the_last_coup_dealt(tmp_path, entries, coup):
    with streaming(tmp_path) as (table, stream), floor_in(tmp_path) as floor:
        enter(table, entries)
        stream.summon("called")
        floor.take(STREAM, told(stream), has_all=True)
        assert alerts(floor) == [("call", coup, None, False)]


def test_events_that_the_table_no_longer_has_are_named_and_leave_no_alert_stuck(tmp_path):
    events, warnings = events_of(tmp_path, f"{MISDEAL} rule:void end {CLEAN}"), []
    ruled = next(event["id"] for event in events if event["kind"] == "ruling")
    with floor_in(tmp_path, warn=warnings.append) as floor:
        floor.take(STREAM, events[: ruled - 1] + events[-2:], has_all=True)
        assert alerts(floor) == [("misdeal", 1, None, True)] and f"events {ruled} to {len(events) - 2}" in warnings[0]


def test_an_event_that_cannot_be_read_is_named_and_holds_up_no_other(tmp_path):
    events, warnings = events_of(tmp_path, MISDEAL), []
    events[2] = {"id": 3, "kind": "view", "time": events[0]["time"], "view": {"player": 7}}
    events[3] = {"id": 4, "kind": "of a later release", "time": events[0]["time"]}
    with floor_in(tmp_path, warn=warnings.append) as floor:
        floor.take(STREAM, events, has_all=False)
        assert alerts(floor) == [("misdeal", 1, None, False)] and len(warnings) == 1 and "event 3" in warnings[0]


def test_a_full_disk_takes_nothing_and_so_loses_nothing(tmp_path):
    events = events_of(tmp_path, f"{CLEAN} {CLEAN} {MISDEAL}")
    with floor_in(tmp_path) as floor:
        floor.store._db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(PitError, match="full"):
            floor.take(STREAM, events, has_all=True)
        assert floor.last(STREAM) == 0
        floor.store._db.execute("PRAGMA max_page_count = 100000")
        floor.take(STREAM, events, has_all=True)
        assert alerts(floor) == [("misdeal", 3, None, False)]


def test_a_damaged_file_and_a_second_pit_each_get_one_line(tmp_path):
    with floor_in(tmp_path) as floor:
        with pytest.raises(PitError, match="in use by another pit"):
            Store(tmp_path / "pit")
        floor.store._db.execute("UPDATE streams SET standing = '{'")
    with pytest.raises(PitError, match="Move it away"), floor_in(tmp_path):
        pass


def test_reports_count_each_coup_once_as_it_now_stands_and_leave_breaks_out_of_the_pace(tmp_path):
    now = [datetime(2030, 1, 1, 23, 58).astimezone(UTC)]
    won = f"bank:1000 banco:3 {CLEAN}"
    evening = [
        (0, f'relief("Zoé") {won}'),
        (60, f"{won} undo end"),
        (120, f"{MISDEAL} rule:void end"),
        (3600, f'relief("=Luc") {won} rule:void@1'),
        (45, "bank:none ?? KS AD 6C fix:P1=8H show:P show:B end"),
    ]
    with opened(tmp_path, clock=lambda: now[0]) as table, stream_of(table, tmp_path) as stream:
        for seconds, entries in evening:
            now[0] += timedelta(seconds=seconds)
            enter(table, entries)
        events = told(stream)
    with floor_in(tmp_path) as floor:
        floor.take(STREAM, events, has_all=True)

        def sheet(by, language, day=date(2030, 1, 1)):
            with floor.store.reading_at_length() as db:
                found = reports.report(db, by, day, day, lambda stream: "Salon", language)
            return reports.sheet(found, by, language).splitlines()

        assert sheet("croupier", "en") == [
            "\ufeffCroupier,Coups,Coups an hour,Misdeals,Overrides,Questions,Cognette",
            "'=Luc,2,80.0,0,1,1,50.00",
            "Zoé,3,40.0,1,2,0,100.00",
        ]
        assert sheet("table", "fr")[1:] == ["Salon;5;48,0;1;3;1;150,00"]
        assert sheet("date", "en")[1].startswith("2030-01-01,5,") and sheet("date", "en", date(2030, 1, 2))[1:] == []


def test_coup_numbers_that_a_restored_table_gives_again_are_counted_anew_and_once(tmp_path):
    data = tmp_path / "table"

    def play(day, entries):
        now = datetime(2030, 1, day, 22).astimezone(UTC)
        with opened(data, clock=lambda: now) as table, stream_of(table, data) as stream:
            enter(table, entries)
            return told(stream)

    play(1, f'relief("Zoé") {CLEAN}')
    shutil.copytree(data, tmp_path / "copy", ignore=shutil.ignore_patterns("events.*"))
    play(1, f"{MISDEAL} rule:stand end {CLEAN}")
    shutil.copytree(tmp_path / "copy", data, dirs_exist_ok=True)
    events = play(2, f'relief("Luc") {CLEAN} {CLEAN} {CLEAN}')
    with floor_in(tmp_path) as floor:
        floor.take(STREAM, events, has_all=True)
        with floor.store.reading() as db:
            found = reports.report(db, "croupier", date(2030, 1, 1), date(2030, 1, 2), str, "en")
    assert [(line.name, line.coups, line.misdeals) for line in found.lines] == [("Luc", 3, 0), ("Zoé", 3, 1)]


@pytest.mark.slow
def test_a_supervisor_stays_signed_in_while_he_watches_and_not_past_a_new_pin(tmp_path):
    now = [0]
    with closing(Store(tmp_path)) as store:
        staff = Supervisors(store, lambda: now[0])
        staff.put(" Anne  Dupré ", "47 11", False, is_new=True)
        assert staff.sign_in("Anne Dupré", "4712") is None
        watching, idle = staff.sign_in("ANNE DUPRE ", "4711"), staff.sign_in("anne dupré", "4711")
        for now[0] in (IDLE_S - 1, IDLE_S + 1):
            assert dict(staff.who(watching)) == {"name": "Anne Dupré", "is_manager": True}
        assert staff.who(idle) is None
        with pytest.raises(Refused, match="needs a manager"):
            staff.remove("Anne Dupré")
        with pytest.raises(Refused, match="of that name already"):
            staff.put("anne dupre", "1234", True, is_new=True)
        assert staff.who(watching)
        staff.put("Anne Dupré", "1234", True, is_new=False)
        assert staff.who(watching) is None
    assert b"1234" not in (tmp_path / "pit.sqlite").read_bytes()
