import pytest

from models.render.art import DECK_FOLDER, PACKAGES
from tests.programs import missing, need_module


@pytest.fixture(scope="session")
def work(tmp_path_factory):
    """One folder for all the tests that need Debian's decks, since rasterising them is slow."""
    need_module("resvg_py")
    if not DECK_FOLDER.exists():
        missing(PACKAGES[0])
    return tmp_path_factory.mktemp("training")
