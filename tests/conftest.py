import sys

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")

SLOW_FOLDERS = {"models", "shift", "vision"}
SLOW_FIXTURES = {"browser", "board", "chip"}


def pytest_itemcollected(item):
    """Whatever runs the networks, the firmware or a browser is slow without being marked one by one."""
    if SLOW_FOLDERS & set(item.nodeid.split("/")) or SLOW_FIXTURES & set(item.fixturenames):
        item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _ultralytics_is_kept_apart():
    """Fails the test that imports it. It patches Pillow, and so would fail whichever test happened to come later."""
    was_imported = "ultralytics" in sys.modules
    yield
    assert was_imported or "ultralytics" not in sys.modules, "import ultralytics in a process of its own"
