"""The guided set-up: keeping the record out of it, what is plugged in, the lamps and the trial."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from croupier.config.files import has_bad_lines
from croupier.config.zones import Zones
from croupier.game.text import Language, Refused, Text
from croupier.table.clearing import clear_the_cloth
from croupier.table.setup import View
from croupier.table.station import Station
from croupier.table.trial import PROVES, Trial, TrialResult, last_trial
from croupier.web.common.app import Spoken, problems
from croupier.web.common.guard import is_loopback
from croupier.web.common.qr import qr_data_url
from croupier.web.table import backup_routes, house_routes
from croupier.web.table.desk import At, only
from croupier.web.table.setup_routes import Running, Saved, saved
from hardware.lamps import Lamp

router = APIRouter(prefix="/setup", dependencies=only("supervisor"), responses=problems(404, 507))
router.include_router(house_routes.router)
router.include_router(backup_routes.router)


class Pause(BaseModel):
    on: bool
    leaving: bool = False
    """The page is going, and may only be reloading. The pause then lasts a few seconds more, for it to come back."""


class Device(BaseModel):
    id: str
    name: str


class Ports(BaseModel):
    ports: Annotated[list[Annotated[str, Field(max_length=200)]], Field(max_length=16)]


class Saving(BaseModel):
    drop_bad_lines: bool = False
    """Lines of the settings that are not understood are then lost from it, and the old file is kept beside it."""


class Way(BaseModel):
    end_shoe: bool


class Tried(BaseModel):
    view: View
    counted: int
    is_over: bool
    """The pack seems to be through."""
    result: TrialResult | None
    """Once it is finished."""


class Guide(BaseModel):
    paused: bool
    """What the cameras see is kept out of the record."""
    between_shoes: bool
    shoe_is_over: bool
    """Play must begin with a new one."""
    cloth_is_clear: bool
    open: bool
    has_zones: bool
    has_pins: bool
    takes_tablets: bool
    addresses: tuple[str, ...]
    """Where a tablet finds the table."""
    code: str | None
    """The first of them as a QR code, in a data URL."""
    unsaved: str | None
    """Why some choices hold only until the table stops."""
    has_bad_lines: bool
    """Whether that is because the settings have a line that is not understood."""
    ports: list[str]
    trial: Tried | None
    passed: dict[str, bool]
    """For each camera, by its last trial."""
    proves: str


def _guide(desk: At, setup: Running, language: Language) -> Guide:
    station, game = desk.station, desk.station.table.game
    last = {view: last_trial(station.data, view, setup.source(view)) for view in station.cameras}
    return Guide(
        paused=station.practice.is_on,
        between_shoes=station.practice.between_shoes,
        shoe_is_over=station.practice.between_shoes and game.shoe.last_coup is not None,
        cloth_is_clear=game.cloth_is_clear,
        open=game.open,
        takes_tablets=not is_loopback(desk.settings.host),
        has_bad_lines=bool(setup.unsaved and setup.settings.path and has_bad_lines(setup.settings.path)),
        has_pins=desk.access.has_pins,
        addresses=desk.addresses,
        code=qr_data_url(desk.addresses[0]) if desk.addresses else None,
        unsaved=saved(language, setup.unsaved).unsaved,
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
    return saved(language, unsaved, trouble)


@router.put("/file")
def save_again(setup: Running, given: Saving, language: Spoken) -> Saved:
    return saved(language, setup.save_again(given.drop_bad_lines))


@router.put("/way")
def make_way(desk: At, setup: Running, given: Way, language: Spoken) -> Guide:
    """Clears the coup that is on the table, and perhaps ends the shoe, for a change that play does not allow."""
    clear_the_cloth(desk.station.inputs)
    if given.end_shoe:
        desk.station.end_shoe()
    return _guide(desk, setup, language)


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
