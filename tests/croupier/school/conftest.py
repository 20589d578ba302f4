import pytest
from fastapi.testclient import TestClient

from croupier.web.common import server
from croupier.web.common.pins import Pins
from croupier.web.school.access import Classroom
from croupier.web.school.app import school_app
from tests.croupier.school.pupils import Room
from tests.croupier.school.tables.hall import floor_of


@pytest.fixture
def room(tmp_path):
    made = Room(tmp_path)
    yield made
    made.school.store.close()


@pytest.fixture
def phone(room):
    """A device on the network, in process: no socket is opened."""
    classroom = Classroom(room.school, floor := floor_of(room), Pins({"instructor": "2468"}), ("http://x/",))
    app = school_app(classroom, server.EVERYWHERE)
    with floor.running(), TestClient(app, base_url="http://127.0.0.1:8500", client=("phone", 1)) as client:
        yield client
