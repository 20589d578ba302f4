"""The steps of set-up that concern the house: its game, its rules and its PINs."""

from typing import Annotated, Literal

from fastapi import APIRouter, BackgroundTasks, Request
from pydantic import BaseModel, Field

from croupier.config.house_choice import base_of, written
from croupier.game.house import HOUSES
from croupier.game.rules.house import House
from croupier.game.text import Language
from croupier.locales import languages, own_name
from croupier.web.common.app import Spoken
from croupier.web.table.desk import At
from croupier.web.table.setup_routes import Running, Saved, saved

router = APIRouter()

Typed = Annotated[str, Field(max_length=40)]


class Rules(BaseModel):
    """As they are typed. One that is left out stays as it is, and an empty limit is none."""

    seats: Typed | None = None
    decks: Typed | None = None
    dealing: Literal["squeezed", "face-up"] | None = None
    commission: Typed | None = None
    minimum_bank: Typed | None = None
    maximum_bank: Typed | None = None
    minimum_bet: Typed | None = None
    override_limit: Typed | None = None
    plaques: Annotated[list[Typed], Field(max_length=40)] | None = None


class HouseChoice(BaseModel):
    base: Annotated[str, Field(pattern=f"^({'|'.join(HOUSES)})$")] | None = None
    language: Annotated[Language, Field(pattern=f"^({'|'.join(languages())})$")] | None = None
    rules: Rules = Rules()


class HouseNow(HouseChoice):
    has_bank: bool
    languages: dict[Language, str]


class AccessChoice(BaseModel):
    croupier_pin: Typed | None = None
    supervisor_pin: Typed | None = None
    """One that is left out stays as it is. Both empty remove the PINs."""
    tablets: bool
    """Whether other devices on the network may come in."""


class AccessSaved(Saved):
    reopens: bool
    """Something has changed, so the server stops for a moment."""


def _rules(house: House) -> Rules:
    values = {key: written(getattr(house, key)) for key in Rules.model_fields}
    texts = {key: value if isinstance(value, list) else str(value) for key, value in values.items()}
    return Rules.model_validate(texts | {key: "" for key, value in values.items() if value is None})


@router.get("/house")
def house(desk: At, setup: Running) -> HouseNow:
    now, names = setup.settings.house, {each: own_name(each) for each in languages()}
    return HouseNow(
        base=base_of(now).name,
        language=desk.station.table.language,
        rules=_rules(now),
        has_bank=now.order.bank,
        languages=names,
    )


@router.put("/house")
def choose_house(desk: At, setup: Running, given: HouseChoice, request: Request, language: Spoken) -> Saved:
    """A coup that has begun is finished under the old rules."""
    unsaved = setup.choose_house(desk.station, given.base, given.rules.model_dump(exclude_none=True), given.language)
    request.app.state.language = desk.station.table.language
    return saved(language, unsaved)


@router.get("/opening")
def opening(request: Request) -> int:
    """How many times the server has been opened. It tells a page that new PINs are in force."""
    return int(request.app.state.opening)


@router.put("/access")
def choose_access(
    setup: Running, given: AccessChoice, request: Request, afterwards: BackgroundTasks, language: Spoken
) -> AccessSaved:
    """Whoever had a PIN that has changed must sign in again."""
    before = setup.settings
    unsaved = setup.choose_access(given.croupier_pin, given.supervisor_pin, given.tablets)
    if reopens := setup.settings != before:
        afterwards.add_task(request.app.state.reopen, setup.settings)
    return AccessSaved(**dict(saved(language, unsaved)), reopens=reopens)
