"""A pit with its page, beside real tables."""

from contextlib import contextmanager
from types import SimpleNamespace

import httpx

from croupier.app import PitOptions, open_pit
from tests.croupier.web.rooms import eventually, room

ANNE = {"name": "Anne Dupré", "pin": "4711"}
LIMITED = "[house]\noverride_limit = 0\n"


@contextmanager
def pit(folder, *tables, port=0, **options):
    warnings = []
    with (
        open_pit(PitOptions(folder / "pit", tables, warn=warnings.append, **options), port) as opened,
        httpx.Client(base_url=f"{opened.url}/api", trust_env=False, timeout=60) as client,
    ):
        yield SimpleNamespace(floor=opened.podium.floor, url=opened.url, client=client, warnings=warnings)


def table(folder, name, settings="", port=0):
    (folder / name).mkdir(exist_ok=True)
    return room(folder / name, settings, port)


def sign_in_first(it):
    it.client.post("/supervisors", json=ANNE).raise_for_status()
    it.client.post("/session", json=ANNE).raise_for_status()


def code_of(at):
    shown = at.client.post("/api/session", json={"pin": "5678", "cookie": False}).json()["id"]
    return at.client.post("/api/pairing/code", headers={"authorization": f"Bearer {shown}"}).json()["id"]


def overview(it, holds=lambda now: True):
    """The first reply of which that holds."""
    return eventually(lambda: holds(now := it.client.get("/pit").json()) and now)


def alert(it, kind):
    now = overview(it, lambda now: any(each["kind"] == kind for each in now["alerts"]))
    return next(each for each in now["alerts"] if each["kind"] == kind)
