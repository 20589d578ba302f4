"""What the stream says, and that it says it once whatever happens to the table."""

import sqlite3
import tempfile
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from croupier.events import store, stream
from croupier.events.store import StreamError
from croupier.game.rules.house import STANDARD
from tests.croupier.events.streams import CLEAN, MISDEAL, WELL, of_kind, stream_of, streaming, told
from tests.croupier.game.sessions import HOUSES, evening
from tests.croupier.game.stories import four, one
from tests.croupier.table.tables import enter, opened, try_all

OF_A_COUP = ("coup", "misdeal", "ruling", "correction", "undone")


def story(events):
    return [(event["kind"], event["coup"]) for event in of_kind(events, *OF_A_COUP)]


def test_a_coup_and_a_misdeal_carry_the_keys_that_check_prints(tmp_path):
    with streaming(tmp_path) as (table, it):
        enter(table, f"bank:1000 banco:3 {CLEAN} {MISDEAL}")
        events = told(it)
    (coup,), (misdeal,) = of_kind(events, "coup"), of_kind(events, "misdeal")
    assert coup.items() >= one(f"bank:1000 banco:3 {CLEAN}").items() and coup["cognette"] == "50.00"
    assert (misdeal["coup"], misdeal["fault"], misdeal["player"]) == (2, "player_drew_must_stand", ["6H", "QD", "5S"])
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    assert of_kind(events, "call")[-1]["text"].startswith("Misdeal.")


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        (f"{MISDEAL} rule:void end", [("misdeal", 1), ("ruling", 1), ("coup", 1)]),
        (f"{MISDEAL} undo", [("misdeal", 1), ("correction", 1)]),
        (f"{CLEAN} undo end", [("coup", 1), ("undone", 1), ("coup", 1)]),
        ("P:4H B:KS P:AD B:6C carte P:7S B:3D show:P end fix:P1=5H", [("coup", 1), ("misdeal", 1)]),
        (f"{CLEAN} fix:B1=8S", [("coup", 1), ("correction", 1)]),
        (f"{CLEAN} {CLEAN} rule:void@1", [("coup", 1), ("coup", 2), ("ruling", 1)]),
        (f"{CLEAN} 4H undo bank:100 4H", [("coup", 1)]),
    ],
)
def test_what_becomes_of_a_coup_is_told_in_order(tmp_path, entries, expected):
    with streaming(tmp_path) as (table, it):
        enter(table, entries)
        assert story(told(it)) == expected


def test_a_card_is_told_when_it_is_turned_up_and_not_before(tmp_path):
    with streaming(tmp_path, open_play=False) as (table, it):
        enter(table, "4H KS AD 6C carte show:B")
        assert [(it["card"], it["hand"]) for it in of_kind(told(it), "card")] == [("KS", "banker"), ("6C", "banker")]
        assert "4H" not in str(told(it))


def test_overrides_questions_shoes_and_health_are_told(tmp_path):
    health = dict(WELL)
    with streaming(tmp_path, replace(STANDARD, override_limit=Decimal(0)), health=lambda: health) as (table, it):
        start = told(it)[-1]["id"]
        enter(
            table, f'shoe table:4 relief("Zoé") bank:1000 banco:3 {CLEAN} rule:void approve:1("Anne") {four(5, 5)} 3S'
        )
        told(it)
        health["cameras"] = [{"view": "sabot", "state": "absent", "id": "rtsp://user:secret@camera"}]
        events = told(it, start)
    overrides = [(it["override"], it["state"], it["by"], it["supervisor"]) for it in of_kind(events, "override")]
    assert overrides == [("void", "pending", "Zoé", None), ("void", "approved", "Zoé", "Anne")]
    assert of_kind(events, "shoe")[0]["number"] == 1 and of_kind(events, "question")[-1]["coup"] == 2
    assert of_kind(events, "table")[-1].items() >= {"number": 4, "croupier": "Zoé", "state": "open"}.items()
    assert events[-1]["cameras"] == {"sabot": "absent"} and "secret" not in str(events)


def test_a_call_for_the_supervisor_is_told_after_what_led_to_it_and_outlives_a_restart(tmp_path):
    with streaming(tmp_path) as (table, it):
        enter(table, MISDEAL)
        it.summon("called")
        assert [event["kind"] for event in told(it)[-2:]] == ["view", "supervisor"]
    with streaming(tmp_path) as (table, it):
        assert it.summons["state"] == told(it)[-1]["state"] == "called"


def test_zero_starts_from_the_seance_in_hand_with_the_whole_table(tmp_path):
    with streaming(tmp_path) as (table, it):
        enter(table, f"{CLEAN} counted:0")
        assert story(told(it, (told(it), it.store.resumed(0))[1])) == [("coup", 1)]
        enter(table, CLEAN)
        events = told(it, (told(it), it.store.resumed(0))[1])
        assert it.store.resumed(10**9) == it.store.resumed(0) > 0
    assert story(events) == [("coup", 2)] and of_kind(events, "view")[0]["whole"]
    assert {"table", "shoe", "health"} <= {event["kind"] for event in events}


@pytest.mark.slow
@settings(max_examples=4)
@given(st.integers(0, 2**32), st.sampled_from(HOUSES), st.booleans())
def test_no_state_is_skipped_even_if_the_stream_was_stopped_while_the_table_played(seed, house, open_play):
    """A stream that is closed while entries are stored stands where a kill would leave it."""
    random = Random(seed)
    entries = evening(random, 60, house, open_play)
    stop, restart = sorted(random.sample(range(60), 2))

    def play(parts):
        with tempfile.TemporaryDirectory() as name:
            noon = datetime(2030, 1, 1, 12, tzinfo=UTC)
            with opened(folder := Path(name), house, open_play, clock=lambda: noon) as table:
                views = []
                table.listen(lambda view: views.append(view.model_dump(mode="json")))
                for heard, missed in parts:
                    with stream_of(table, folder) as it:
                        try_all(table, heard)
                        events = told(it)
                    try_all(table, missed)
        rebuilt = [{}]
        for event in of_kind(events, "view"):
            rebuilt.append(rebuilt[-1] | event["view"])
        assert distinct(rebuilt[1:]) == distinct(views)
        assert [event["id"] for event in events] == list(range(1, len(events) + 1))
        return [it | {"id": 0} for it in events if it["kind"] not in ("view", "table", "shoe", "health", "supervisor")]

    assert play([(entries, [])]) == play([(entries[:stop], entries[stop:restart]), (entries[restart:], [])])


def distinct(views):
    return [view for at, view in enumerate(views) if not at or view != views[at - 1]]


def test_a_table_that_had_no_stream_tells_of_its_unruled_misdeal_and_not_of_its_past(tmp_path):
    with opened(tmp_path) as table:
        enter(table, f"{CLEAN} {MISDEAL}")
        with stream_of(table, tmp_path) as it:
            assert story(told(it)) == [("misdeal", 2)]


def test_a_full_disk_stops_no_entry_and_loses_no_event(tmp_path, monkeypatch):
    def full(*given, **more):
        raise sqlite3.OperationalError("database or disk is full")

    warnings = []
    monkeypatch.setattr(stream, "_RETRY_S", 0)
    with streaming(tmp_path, warn=warnings.append) as (table, it):
        with monkeypatch.context() as failing:
            failing.setattr(store.database, "connect", full)
            it.store._db.execute("PRAGMA max_page_count = 1")
            enter(table, f"{CLEAN} {CLEAN} {MISDEAL}")
            it.flush()
            with pytest.raises(StreamError, match="disk is full"):
                it.summon("called")
        assert story(told(it)) == [("coup", 1), ("coup", 2), ("misdeal", 3)]
    assert "disk is full" in warnings[0] and warnings[1:] == ["The events are being kept again."]


def test_a_damaged_file_gives_way_to_a_new_stream_and_a_newer_one_is_left_alone(tmp_path, monkeypatch):
    warnings, path = [], tmp_path / "events.sqlite"
    monkeypatch.setattr(stream, "_RETRY_S", 0)
    with streaming(tmp_path) as (table, it):
        first = it.store.id
    path.write_bytes(b"not a database" * 100)
    with streaming(tmp_path, warn=warnings.append) as (table, it):
        assert told(it)[0]["id"] == 1 and it.store.id != first and "a new stream" in warnings[0]
        it.store._db.execute("PRAGMA user_version = 2")
    with streaming(tmp_path, warn=warnings.append) as (table, it):
        assert enter(table, "4H").revision == 1
    assert "format 2 is newer" in warnings[-1] and path.exists()


def test_only_the_latest_events_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "KEPT", 10)
    with streaming(tmp_path) as (table, it):
        enter(table, CLEAN)
        assert [event["id"] for event in told(it)] == list(range(it.store.last - 9, it.store.last + 1))
