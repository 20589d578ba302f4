import mimetypes

import pytest

from croupier.web.common.server import CannotListen, listen
from tests.croupier.web.rooms import room


def test_a_taken_port_and_a_foreign_address_each_get_their_own_advice():
    with listen(0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(CannotListen, match=f"port {port} on 127.0.0.1 is in use.*--port"):
            listen(port)
        with pytest.raises(CannotListen, match=r"^192.0.2.1 is not an address of this machine"):
            listen(port, "192.0.2.1")


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(tmp_path):
    mimetypes.add_type("text/plain", ".js")
    with room(tmp_path, "") as it:
        assert it.client.get("/static/start.js").headers["content-type"].startswith("text/javascript")
