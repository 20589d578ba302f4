"""A trial's verdict and advice, from what the sabot's watcher tells."""

import json
import random
import zipfile

import pytest

from croupier.config.loading import load_settings
from croupier.report import write_report
from croupier.table.trial import Trial, last_trial
from vision.sighting import Sighting
from vision.trial.marks import PACK


def tried(cards, source="0"):
    """`doubt`, `plain` and `returned` stand for sightings of those kinds."""
    trial = Trial("sabot", source, None)
    for card in cards:
        trial.saw(Sighting("??", 0, 0, kind=card) if card.islower() else Sighting(card, 1, 0))
    return trial


@pytest.mark.parametrize(
    ("cards", "advice", "slips"),
    [
        (PACK, [], []),
        ([*PACK[:5], "returned", *PACK[4:]], [], []),
        (["??", *PACK[1:]], [], ["Not read: AS"]),
        ([*PACK[:45], "plain", *PACK[45:]], [], []),
        ([*PACK[:2], "plain", *PACK[3:], "plain"], [], ["Not read: 3S"]),
        (["??", "??", *PACK[2:]], ["Deck"], ["Not read: AS, 2S"]),
        ([*PACK, "doubt", "doubt"], ["Count"], []),
        (PACK[:-1], ["Count"], ["Missed: KC"]),
        (["AS", *PACK], ["Count"], ["One too many: AS"]),
        (["AC", *PACK[1:]], ["Deck"], ["Read as another card: AS → AC"]),
        (["2S", "AS", *PACK[2:]], ["Order"], ["Read as another card: AS → 2S, 2S → AS"]),
        ([*PACK[1:], "AS"], ["Order"], ["Missed: AS", "One too many: AS"]),
    ],
)
def test_each_slip_has_its_own_advice(cards, advice, slips):
    result = tried(cards).result("en")
    assert ([line.split(":")[0] for line in result.advice], result.slips_in_words) == (advice, slips)
    assert result.verdict == ("fail" if advice else "pass")


@pytest.mark.parametrize(
    "cards",
    [
        PACK[::-1],
        PACK[13:40] + PACK[:13],
        *(random.Random(seed).sample(PACK, count) for seed in range(3) for count in (52, 40, 15)),
        *(random.Random(seed).sample(PACK * 6, 52) for seed in range(3)),
        [card[:-1] + "?" for card in random.Random(0).sample(PACK * 6, 52)],
        [card if at % 5 else "??" for at, card in enumerate(random.Random(0).sample(PACK * 6, 52))],
    ],
)
def test_a_pack_in_another_order_is_blamed_on_its_order_and_teaches_nothing(cards):
    result = tried(cards).result("en")
    assert ([line.split(":")[0] for line in result.advice], result.can_learn) == (["Order"], False)


@pytest.mark.parametrize(
    "cards",
    [
        [card[:-1] + {"C": "S", "D": "H"}.get(card[-1], card[-1]) for card in PACK],
        ["J" + card[-1] if card[0] in "AQK" else card for card in PACK],
        [card if at % 4 == 0 else "??" for at, card in enumerate(PACK[::-1])],
        [*PACK[:4], "5C"],
    ],
)
def test_a_deck_that_is_misread_is_not_blamed_on_its_order(cards):
    assert not any(line.startswith("Order") for line in tried(cards).result("en").advice)


def test_a_trial_counts_for_its_camera_by_any_name_and_for_no_other(tmp_path):
    stream = "rtsp://me:secret@recorder.invalid/1"
    for source in ("902", stream):
        tried(PACK, source).keep(tmp_path)
    sources = "/dev/video902", "903", stream, stream[:-1] + "2"
    assert [bool(last_trial(tmp_path, "sabot", source)) for source in sources] == [True, False, True, False]

    with (tmp_path / "report.zip").open("wb") as archive:
        write_report(archive, tmp_path, load_settings(tmp_path / "settings.toml"), None, None)
    told = json.loads(zipfile.ZipFile(tmp_path / "report.zip").read("trials.json"))
    assert (told[-1]["source"], "stream" in told[-1]) == ("rtsp://set", False)
