import pytest

from tests.croupier.school.pupils import Room


@pytest.fixture
def room(tmp_path):
    made = Room(tmp_path)
    yield made
    made.school.store.close()
