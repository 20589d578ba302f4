"""Nothing that the product imports may store an id or queue an event for its makers."""

import os
import subprocess
import sys

import cv2
import pytest

from tests.commands import croupier
from tests.programs import missing, need_module
from tests.vision.scenes import photo

pytestmark = pytest.mark.slow
SPEAK = """
import sys
from pathlib import Path
from croupier.config.settings import Settings
from croupier.voice.engines import engines
piper = engines(Settings(piper_en=Path(sys.argv[1])), "en")[0]
print(piper.name, len(piper.speak("Banco.")[1]) > 0)
"""


@pytest.fixture
def home(tmp_path):
    (folder := tmp_path / "home").mkdir()
    return folder


def at(home):
    """A user's environment, without the variable that the tests themselves may have been given."""
    kept = {name: os.environ[name] for name in ("PATH", "PYTHONPATH", "SYSTEMROOT") if name in os.environ}
    return kept | {"HOME": str(home), "USERPROFILE": str(home)}


def test_reading_a_photo_leaves_an_empty_home_empty(home, tmp_path):
    cv2.imwrite(str(tmp_path / "card.png"), photo(("7H", 450, 250)))
    assert "7H" in croupier("read", tmp_path / "card.png", env=at(home)).stdout
    assert list(home.rglob("*")) == []


def test_speaking_leaves_an_empty_home_empty(home):
    need_module("piper")
    voice = os.environ.get("PIPER_VOICE") or missing("an English Piper voice, with its path in PIPER_VOICE")
    done = subprocess.run(
        [sys.executable, "-c", SPEAK, voice], env=at(home), capture_output=True, text=True, check=True
    )
    assert done.stdout == "piper True\n"
    assert [path for path in home.rglob("*") if path.is_file()] == []
