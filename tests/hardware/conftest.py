import pytest

from tests.hardware.emulator import EmulatedBoard, WatchedVirtualBoard, ide_image

BOARDS = {"virtual": WatchedVirtualBoard, "firmware": EmulatedBoard, "ide-build": lambda: EmulatedBoard(ide_image())}


@pytest.fixture(params=BOARDS)
def board(request):
    return BOARDS[request.param]()


@pytest.fixture(params=["firmware", "ide-build"])
def chip(request):
    return BOARDS[request.param]()
