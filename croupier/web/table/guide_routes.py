"""The guided set-up: keeping the record out of it, what is plugged in, the lamps and the trial."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.config.zones import Zones
from croupier.game.text import Language, Refused, Text
from croupier.table.setup import View
from croupier.table.station import Station
from croupier.table.trial import PROVES, Result, Trial, last_trial
from croupier.web.common.app import Spoken, problems
from croupier.web.table.desk import At, only
from croupier.web.table.setup_routes import Running
from hardware.lamps import Lamp

router = APIRouter(prefix="/setup", dependencies=only("supervisor"), responses=problems(404, 507))


class Pause(BaseModel):
    on: bool
    leaving: bool = False
    """The page is going, and may only be reloading. The pause then lasts a few seconds more, for it to come back."""


class Device(BaseModel):
    id: str
    name: str


class Ports(BaseModel):
    ports: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=16)]


class Saved(BaseModel):
    unsaved: str | None
    trouble: str | None


class Tried(BaseModel):
    view: View
    counted: int
    is_over: bool
    """The pack seems to be through."""
    result: Result | None
    """Once it is finished."""


class Guide(BaseModel):
    paused: bool
    """What the cameras see is kept out of the record."""
    between_shoes: bool
    has_zones: bool
    ports: list[str]
    trial: Tried | None
    passed: dict[str, bool]
    """For each camera, by its last trial."""
    proves: str


def _guide(desk: At, setup: Running, language: Language) -> Guide:
    station = desk.station
    last = {view: last_trial(station.data, view, setup.source(view)) for view in station.cameras}
    return Guide(
        paused=station.practice.is_on,
        between_shoes=station.table.game.between_shoes,
        has_zones=setup.settings.zones != Zones(),
        ports=list(setup.settings.lights),
        trial=_tried(station, language),
        passed={view: kept is not None and kept.result.verdict == "pass" for view, kept in last.items()},
        proves=PROVES.say(language),
    )


def _tried(station: Station, language: Language) -> Tried | None:
    if not (trial := station.practice.trial):
        return None
    result = None if station.practice.is_trying else trial.result(language)
    return Tried.model_validate(
        {"view": trial.view, "counted": len(trial.dealt.cards), "is_over": trial.is_over, "result": result}
    )


@router.get("/guide")
def guide(desk: At, setup: Running, language: Spoken) -> Guide:
    """Asking keeps the record paused, if it is."""
    desk.station.practice.renew()
    return _guide(desk, setup, language)


@router.put("/pause")
def pause(desk: At, setup: Running, given: Pause, language: Spoken) -> Guide:
    practice = desk.station.practice
    (practice.begin if given.on else practice.leave if given.leaving else practice.end)()
    return _guide(desk, setup, language)


@router.get("/cameras")
def cameras() -> list[Device]:
    from vision.sources.names import plugged_in

    return [Device(id=id, name=name) for id, name in plugged_in().items()]


@router.put("/lights")
def choose_lights(desk: At, setup: Running, given: Ports, language: Spoken) -> Saved:
    unsaved, trouble = setup.choose_lights(desk.station, given.ports), desk.station.trouble("lights")
    return Saved(
        unsaved=unsaved and f"{Text('Applied, but not saved:').say(language)} {unsaved}",
        trouble=trouble.say(language) if trouble else None,
    )


@router.put("/lamps/{lamp}", status_code=204)
def try_lamp(desk: At, setup: Running, lamp: Lamp) -> None:
    desk.station.try_lamp(lamp)


@router.put("/trials/{view}")
def start_trial(desk: At, setup: Running, view: View, language: Spoken) -> Guide:
    camera = desk.station.cameras.get(view)
    if not camera or camera.health().state not in ("live", "slow", "covered"):
        raise Refused(Text("that camera is not live. Mend that first"))
    desk.station.practice.try_out(Trial(view, setup.source(view), setup.detector), camera.copies)
    return _guide(desk, setup, language)


@router.delete("/trials")
def finish_trial(desk: At, setup: Running, language: Spoken) -> Guide:
    practice = desk.station.practice
    if practice.is_trying and (trial := practice.trial):
        practice.is_trying = False
        trial.keep(desk.station.data)
    return _guide(desk, setup, language)
