import pytest
from hypothesis import HealthCheck, given, settings

from croupier.table.station import Station
from tests.croupier.game.stories import four
from tests.croupier.table.tables import enter
from tests.croupier.web.rooms import room
from tests.programs import need_module

need_module("schemathesis")


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
def test_no_request_that_the_schema_suggests_gets_a_5xx(tmp_path, monkeypatch):
    import schemathesis

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(Station, "change_camera", lambda *given: None)  # Starting cameras is slow, and tested apart.
    with room(tmp_path, '[voice]\nengine = "browser"') as it:
        enter(it.inputs, f"bank:1000 banco:3 {four(6, 3)} P:5S rule:restore end {four(9, 1)} end 4H")
        statuses = []
        for operation in schemathesis.openapi.from_url(f"{it.url}/openapi.json").get_all_operations():
            for mode in schemathesis.GenerationMode:
                if mode == "negative" and not (operation.ok().query or operation.ok().body):
                    continue

                @settings(max_examples=12, suppress_health_check=list(HealthCheck))
                @given(operation.ok().as_strategy(generation_mode=mode))
                def holds(case):
                    ending = {"follow": "false"} if case.path == "/api/events" else None
                    statuses.append(case.call(params=ending).status_code)
                    assert statuses[-1] < 500

                holds()
    assert len(statuses) > 200 and {200, 404, 422} <= set(statuses)
