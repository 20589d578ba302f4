import csv
from datetime import UTC, datetime, timedelta

import pytest

from croupier.app import open_station
from croupier.game.rules.cards import CARDS
from croupier.record.export import coups
from croupier.record.journal import Journal
from croupier.record.ledger import ledger
from croupier.record.review import Review
from croupier.table.station import Options
from tests.croupier.game.stories import four
from tests.croupier.table.tables import ScriptedCamera, enter, opened
from vision.sources.camera import CameraHealth

BANKER_WINS = four(6, 9) + " show:P show:B end "


@pytest.fixture
def station(tmp_path):
    with open_station(Options(tmp_path, open_play=False, sabot=ScriptedCamera)) as station:
        yield station


@pytest.fixture
def review(station):
    with Journal(station.data, write=False) as journal:
        yield lambda language="en": Review(journal, station.table.game, station.pictures, language)


def play(station, text):
    for word in text.split():
        station.cameras["sabot"].see(word) if word in CARDS else enter(station.inputs, word)


def cards(coup):
    return [(step.card, step.picture) for step in coup.steps if step.card]


def test_a_misdeal_as_played_and_as_restored_with_the_money_between(station, review):
    play(station, 'relief("Zoé") bank:1000 banco:3 6H 3S KD KC carte show:B 2S show:P')
    assert [choice.entry for choice in review().coup(1).rulings][:2] == ["rule:restore@1", "rule:burn@1"]
    play(station, "rule:void")
    coup = review("fr").coup(1)
    # As played there is no winner, since the Banker's card was still due.
    assert (coup.played.winner, coup.restored.winner, coup.croupier) == (None, "player", "Zoé")
    play(station, "banco:3 6H 3S KD KC carte show:B 5S show:P rule:restore end")
    play(station, "bank:1000 banco:3 7H 3S KD KC carte show:B 3D show:P end rule:restore")
    coup = review().coup(3)
    assert (coup.played.to_banker, coup.restored.to_banker) == ("950.00", "-1000.00")
    assert dict(coup.difference) == {"cognette": "-50.00", "to_banker": "-1950.00", "to_bettors": "2000.00"}
    third = next(step for step in coup.steps if step.card == "3D")
    assert (third.how, third.confidence, third.hand, third.placed) == ("read", 0.99, "player", "inferred")


def test_sealed_cards_and_any_picture_that_may_have_caught_one_wait_for_the_unsealing(station, review):
    play(station, "4H 9S AD KC carte show:B end")
    assert cards(review().coup(1)) == [("XX", "sealed"), ("9S", "sealed"), ("XX", "sealed"), ("KC", "sealed")]
    assert [review().picture(1, step) for step in range(-1, 9)] == [None] * 10
    play(station, "9H 2S KD KH show:P show:B end 5C")
    assert [picture for _, picture in cards(review().coup(2))] == ["kept", "kept", "kept", "sealed"]
    play(station, 'unseal("pit")')
    assert [review().picture(1, step) for step in range(4)] == [b"4H", b"9S", b"AD", b"KC"]
    assert cards(review().coup(2))[-1] == ("KH", "sealed")
    assert (review().coup(1).sealed, cards(review().coup(3))) == (0, [("XX", "sealed")])


@pytest.mark.parametrize("ending", ["end", "rule:void", "end result:banker", "P:5S end", "P:5S rule:burn end"])
def test_opened_cards_reach_the_summary_and_both_reckonings(station, review, ending):
    play(station, f"4H 9S AD KC carte show:B {ending}")
    assert review().coup(1).player[:2] == ["XX", "XX"]
    play(station, 'unseal("pit")')
    coup = review().coup(1)
    hands = [review().coups().coups[-1], coup.played, coup.restored or coup.played]
    assert [each.player[:2] for each in hands] == [["4H", "AD"]] * 3


def test_a_voided_or_declared_coup_says_so_and_incidents_are_paged_both_ways(station, review, monkeypatch):
    monkeypatch.setattr("croupier.record.review.PAGE", 2)
    ending = ("rule:void", "end result:tie", "end", "rule:void", "rule:void")
    play(station, "".join(f"4H 9S AD KC carte show:B {each} {BANKER_WINS}" for each in ending))
    page = review().coups(3, incidents=True)
    assert [(coup.coup, coup.void, coup.by_hand) for coup in page.coups] == [(3, False, True), (1, True, False)]
    assert [review().coups(last, incidents=True).newer for last in (3, 7, 9)] == [7, 9, None]
    assert (review().coups(3).newer, review().coups().newer) == (5, None)


def test_a_card_dealt_to_a_coup_after_its_unsealing_is_sealed(station, review):
    play(station, '4H 9S AD KC end unseal("pit") undo burn:7D end')
    assert [card for card, _ in cards(review().coup(1))] == ["4H", "9S", "AD", "KC", "XX"]
    with Journal(station.data, write=False) as journal:
        assert [card["card"] for card in next(coups(journal))["opened"]] == ["4H", "9S", "AD", "KC"]


def test_cards_that_left_before_a_late_end_stay_sealed_and_then_belong_to_their_own_coup(station, review):
    play(station, '9H 2S KD KH show:P show:B 8C 3D QS JS end unseal("pit")')
    assert [card for card, _ in cards(review().coup(1))] == ["9H", "2S", "KD", "KH"]
    assert [card for card, _ in cards(review().coup(2))] == ["XX"] * 4
    play(station, "show:P show:B")
    assert [card for card, _ in cards(review().coup(2))] == ["8C", "3D", "QS", "JS"]


def test_every_coup_that_a_camera_failure_touched_is_marked_and_no_other(station, review):
    report = station.cameras["sabot"].on_health
    play(station, BANKER_WINS)
    report(CameraHealth("0", "absent", 2.0, "0: lost"))
    play(station, BANKER_WINS * 2)
    report(CameraHealth("0", "live", 0.0, None))
    play(station, BANKER_WINS + "4H")
    report(CameraHealth("0", "frozen", 2.0, "0: stopped"))
    assert [coup.coup for coup in review().coups().coups if coup.camera_failed] == [5, 3, 2]
    assert [coup.coup for coup in review().coups(incidents=True).coups] == [5, 3, 2]


def test_a_ruling_on_an_old_coup_stands_in_its_record_until_it_is_undone(station, review):
    enter(station.inputs, BANKER_WINS * 3 + 'rule:void@1("pit","claim")')
    coup = review().coup(1)
    assert (coup.decisions, coup.ruling, coup.moves_money) == (["Ruling: Void (pit — claim)"], "void", True)
    enter(station.inputs, "undo")
    assert review().coup(1).decisions == []


def test_coups_are_found_by_page_and_by_time(tmp_path):
    now = [datetime(2030, 1, 1, tzinfo=UTC)]
    with opened(tmp_path, clock=lambda: now[0]) as table, Journal(tmp_path, write=False) as journal:
        for _ in range(35):
            now[0] += timedelta(minutes=1)
            enter(table, "P:4H end rule:void")
        review = Review(journal, table.game, None)
        assert (review.coups().older, [coup.coup for coup in review.coups(5).coups]) == (5, [5, 4, 3, 2, 1])
        times = ("2029", "2030-01-01T00:11:30", "2031")
        assert [review.coup_at(time) for time in times] == [1, 12, None]


def test_the_ledger_is_the_sessions_and_keeps_names_as_text(station):
    enter(station.inputs, "bank:50 banco:3 " + BANKER_WINS + "session bank:1000 " + ("banco:3 " + BANKER_WINS) * 2)
    enter(
        station.inputs,
        "session undo banco:3 " + four(6, 9) + ' flag:dropped_card rule:stand("=1+1","a;b") show:P show:B end',
    )
    with Journal(station.data, write=False) as journal:
        english = list(csv.reader(ledger(journal, 4, "en")))
        french = list(csv.reader(ledger(journal, 4, "fr"), delimiter=";"))
        assert len(list(ledger(journal, 1, "en"))) == 2
    assert [row[3:6] for row in english[1:]] == [
        ["50.00", "50.00", "1950.00"],
        ["97.50", "147.50", "3802.50"],
        ["190.10", "337.60", "7414.90"],
    ]
    assert french[3][4:9] == ["337,60", "7414,90", "Maintenir", "'=1+1", "a;b"]


@pytest.mark.parametrize("after", ["", "missed:5 to:5=burn "])
def test_the_last_card_s_picture_stays_sealed_until_the_card_behind_it_is_public(station, review, after):
    play(station, f'shoe 9H 2S KD KH show:P show:B {after}end unseal("pit")')
    assert dict(cards(review().coup(1)))["KH"] == "sealed"
    assert b"KH" not in [review().picture(1, step) for step in range(12)]
    play(station, "8C 3D QS JS")
    assert dict(cards(review().coup(1)))["KH"] == "sealed"
    play(station, "show:P")
    assert dict(cards(review().coup(1)))["KH"] == "kept"


def test_the_end_of_its_shoe_opens_that_picture_too(station, review):
    play(station, "shoe 9H 2S KD KH show:P show:B end shoe")
    assert [picture for _, picture in cards(review().coup(1))] == ["kept"] * 4


@pytest.mark.parametrize(
    ("played", "winner"),
    [
        ("2H 3S 2D KC rule:void", None),
        ("2H 3S 2D KC end", None),
        ("2H 3S 2D KC carte show:B flag:dropped_card end", None),
        ("5H 7S KD KC end", None),
        ("2H 3S 2D KC carte show:B 5S 4D end", "player"),
    ],
)
def test_an_opened_coup_has_a_winner_only_if_it_was_played_out(station, review, played, winner):
    play(station, f'bank:1000 banco:3 {played} unseal("pit")')
    coup = review().coup(1)
    assert ("XX" in coup.played.player, coup.played.winner, bool(coup.played.to_banker)) == (
        False,
        winner,
        bool(winner),
    )


def test_a_coup_s_steps_have_neither_the_set_up_s_history_nor_the_next_deal(station, review):
    station.practice.begin()
    station.cameras["sabot"].on_health(CameraHealth("0", "live", 0.0, None))
    station.practice.end()
    play(station, "2H")
    station.practice.note_its_end()
    play(station, '3S 2D KC 8C 3D QS JS rule:void unseal("pit")')
    coup = review().coup(1)
    assert [card for card, _ in cards(coup)] == ["2H", "3S", "2D", "KC"]
    assert [step.text for step in coup.steps if not step.card] == ["Ruling: Void", "Sealed cards are opened (pit)"]
