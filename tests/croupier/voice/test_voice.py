import io
import json
import os
import wave
from pathlib import Path

import numpy as np
import pytest

from croupier.config.settings import Settings
from croupier.voice.engines import Engine, Sound, engines, voice_in_use
from croupier.voice.script import common_sentences, sentences, speech
from croupier.voice.speaker import Speaker
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter, opened
from tests.programs import missing, need, need_module


def heard(wav):
    """Seconds, and the loudest sample."""
    with wave.open(io.BytesIO(wav)) as sound:
        samples = np.frombuffer(sound.readframes(sound.getnframes()), np.int16)
        return len(samples) / sound.getframerate(), samples.max()


@pytest.mark.parametrize(
    ("language", "call", "said"),
    [
        ("en", "The bank is 1,203,802.50. Place your bets.", ["The bank is 1203802 and 50 cents.", "Place your bets."]),
        ("fr", "Un banco de 3\u202f802,05. Carte ou non ?", ["Un banco de 3802 et 5 centimes.", "Carte ou non ?"]),
    ],
)
def test_amounts_are_said_whole(language, call, said):
    assert sentences(call, language) == said


def test_misdeals_and_questions_go_to_the_earpiece_unless_the_house_says_otherwise(tmp_path):
    with opened(tmp_path) as table:
        assert speech(enter(table, "close"), False) == dict.fromkeys(("room", "coach", "earpiece"), "No more bets.")
        asking = enter(table, four(6, 3) + " B:??")
        misdeal = enter(table, "undo P:5S")
    assert speech(asking, False) == {"room": None, "coach": None, "earpiece": "What is the Banker's third card?"}
    assert speech(misdeal, False)["room"] is None and speech(misdeal, False)["earpiece"].endswith("otherwise burn it.")
    assert speech(misdeal, True)["room"] == "Misdeal. The Player took a card when he had to stand."


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_clean_coup_needs_no_sentence_that_was_not_ready(tmp_path, language):
    asked = []
    speaker = Speaker([Engine("piper", lambda text: (asked.append(text), Sound(8000, b"\1\1"))[1])], language)
    speaker.prepare().join()
    with opened(tmp_path, open_play=False, language=language) as table:
        table.listen(lambda view: speaker.wav(" ".join([view.call, *view.announcements])))
        enter(table, f"close {four(4, 6)} carte show:B 7S 3D show:P end {four(9, 2)} show:P show:B end")
    assert asked == common_sentences(language)


def test_a_stale_call_is_not_made():
    speaker = Speaker([Engine("piper", pytest.fail)], "en")
    assert speaker.wav("Tie at six.", is_wanted=lambda: False) is None


@pytest.mark.parametrize("language", ["en", "fr"])
def test_espeak_speaks_and_a_longer_call_takes_longer(language):
    need("espeak-ng")
    speaker = Speaker(engines(Settings(), language), language)
    short, long = (heard(speaker.wav(call)) for call in ("Carte.", "Neuf, la grande. Un banco de 1950."))
    assert speaker.engine == "espeak-ng" and 0.2 < short[0] < long[0] - 1 and short[1] > 3000


@pytest.mark.slow
def test_a_spoilt_piper_voice_gives_way_to_espeak_and_is_named(tmp_path):
    need("espeak-ng")
    need_module("piper")
    settings = Settings(piper_en=tmp_path / "voice.onnx")
    assert voice_in_use(settings).name == "espeak-ng" and "voice.onnx: No such file" in voice_in_use(settings).problem
    (tmp_path / "voice.onnx").write_text("cut short")
    (tmp_path / "voice.onnx.json").write_text(json.dumps({}))
    speaker = Speaker(engines(settings, "en"), "en")
    assert (speaker.engine, voice_in_use(settings, "fr")) == ("piper", ("espeak-ng", None))
    assert speaker.wav("Banco.") and speaker.engine == "espeak-ng" and speaker.problem.startswith("piper failed")


def test_with_no_engine_the_browser_speaks(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert voice_in_use(Settings()).name == "browser"
    assert Speaker(engines(Settings(), "en"), "en").wav("Banco.") is None


@pytest.mark.slow
def test_piper_speaks():
    need_module("piper")
    voice = os.environ.get("PIPER_VOICE") or missing("an English Piper voice, with its path in PIPER_VOICE")
    speaker = Speaker(engines(Settings(piper_en=Path(voice)), "en"), "en")
    seconds, peak = heard(speaker.wav("Nine, la grande. The sabot passes."))
    assert speaker.engine == "piper" and 1.5 < seconds < 6 and peak > 3000
