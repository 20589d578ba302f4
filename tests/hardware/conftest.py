import os
from types import SimpleNamespace

import pytest

from tests.hardware.emulator import EmulatedBoard, WatchedVirtualBoard, ide_image
from tests.hardware.plugs import open_pty

BOARDS = {"virtual": WatchedVirtualBoard, "firmware": EmulatedBoard, "ide-build": lambda: EmulatedBoard(ide_image())}


@pytest.fixture(params=BOARDS)
def board(request):
    return BOARDS[request.param]()


@pytest.fixture(params=["firmware", "ide-build"])
def chip(request):
    return BOARDS[request.param]()


@pytest.fixture
def bare():
    """A port with no board behind it."""
    far, near, name = open_pty()
    yield SimpleNamespace(far=far, port=name)
    os.close(far)
    os.close(near)
