"""`croupier school`: serves a class of trainees."""

from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.cameras import invitations
from croupier.cli.failure import fail, warn
from croupier.cli.model import Model, load_reader
from croupier.cli.options import (
    DataOption,
    SettingsOption,
    camera_settings,
    checked,
    load_house,
    school_data,
)
from croupier.cli.terminal import stop_like_ctrl_c, wait_for_ctrl_c

if TYPE_CHECKING:
    from croupier.app import OpenSchool


def school(
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets phones on your network join.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port of the pages.")] = 8500,
    data: DataOption = None,
    house: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME|FILE", help="standard, france, punto-banco, or a TOML file. One for each game."),
    ] = None,
    pin: Annotated[
        str | None, typer.Option(metavar="DIGITS", help="The instructor's PIN. [default: made once, and printed]")
    ] = None,
    sabot: Annotated[str | None, typer.Option(metavar="SOURCE", help="The sabot's camera at real table 1.")] = None,
    overhead: Annotated[str | None, typer.Option(metavar="SOURCE", help="The camera above table 1, or phone.")] = None,
    model: Model = None,
    settings: SettingsOption = None,
) -> None:
    """Run the dealer school: drills, exams and the instructor's view.

    Real tables, up to eight, get their cameras on the instructor's page. Table 1's controls and zones are the live
    table's, unless the school's folder has a settings.toml of its own.

    Example: croupier school --host 0.0.0.0
    """
    from croupier.app import cordless_camera, open_school
    from croupier.config.files import FILE_NAME
    from croupier.config.settings import is_pin
    from croupier.record.journal import JournalError
    from croupier.school.errors import StoreError
    from croupier.school.tables.equipment import usual_setup
    from croupier.table.setup import Setup
    from croupier.web.common.server import CannotListen, host_problem

    if pin is not None and not is_pin(pin):
        fail("--pin: give 4 to 12 digits")
    host, sabot, overhead = checked({"host": host, "sabot": sabot, "overhead": overhead}).values()
    if problem := host_problem(host):
        fail(f"--host: {problem}")
    folder, (rules, *others) = school_data(data), map(load_house, house or ["standard"])
    if len({it.game for it in (rules, *others)}) <= len(others):
        fail("--house: two of them are for the same game. Give at most one for each game")
    first = camera_settings(folder if (folder / FILE_NAME).exists() else None, settings)
    if not (settings or (first.path and first.path.exists())):
        first = replace(first, path=folder / FILE_NAME)  # Zones that follow a knock must not make the table's file.
    first = first.with_overhead(overhead)
    setup = partial(Setup, reader=cache(partial(load_reader, model))) if model or sabot or overhead else usual_setup
    given = setup(first, cordless=partial(cordless_camera, folder))
    below, above = given.camera("sabot", sabot), given.camera("overhead", overhead)
    if model:
        given.detector  # noqa: B018 (A model that cannot be loaded ends the command now, and not in a lesson.)
    stop_like_ctrl_c()
    opening = open_school(
        folder,
        port,
        host=host,
        house=rules,
        second_house=others[0] if others else None,
        pin=pin,
        sabot=below,
        overhead=above,
        settings=first,
        setup=setup,
        warn=warn,
    )
    try:
        with suppress(KeyboardInterrupt), opening as it:
            print(*_welcome(it, show_pin=pin is None), *invitations(it.station), sep="\n", flush=True)
            wait_for_ctrl_c()
    except (StoreError, JournalError, CannotListen) as error:
        fail(str(error))


def _welcome(it: "OpenSchool", show_pin: bool) -> list[str]:
    from croupier.web.common.qr import qr_text

    lines = [f"The school is at {it.url}. Ctrl-C stops it."]
    lines.append(f"The instructor's view is at {it.url}/instructor" + (f", PIN {it.pin}." if show_pin else "."))
    if urls := it.room.invitations:
        return [*lines, f"Trainees join at {' or '.join(urls)}", qr_text(urls[0])]
    return [*lines, "Only this machine can join. For phones, connect to their network and add --host 0.0.0.0."]
