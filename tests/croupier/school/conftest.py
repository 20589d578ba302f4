import pytest
from fastapi.testclient import TestClient

from croupier.school.practical import Practical
from croupier.web.common import server
from croupier.web.common.pins import Pins
from croupier.web.school.access import Classroom
from croupier.web.school.app import school_app
from tests.croupier.school.pupils import Room


@pytest.fixture
def room(tmp_path):
    made = Room(tmp_path)
    yield made
    made.school.store.close()


@pytest.fixture
def phone(room):
    """A device on the network, in process: no socket is opened."""
    classroom = Classroom(room.school, Practical(room.school, None), Pins({"instructor": "2468"}), ("http://x/",))
    app = school_app(classroom, server.EVERYWHERE)
    with TestClient(app, base_url="http://127.0.0.1:8500", client=("phone", 1)) as client:
        yield client
