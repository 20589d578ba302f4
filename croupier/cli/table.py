"""`croupier table`: the live table."""

import sys
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail
from croupier.cli.model import Model, load_reader
from croupier.cli.options import DataOption, HouseOption, JsonFlag, LanguageName, LanguageOption, load_house, table_data
from croupier.cli.terminal import Printer, stop_like_ctrl_c, typed_lines, wait_for_ctrl_c

if TYPE_CHECKING:
    from croupier.table.station import CameraFactory, OverheadFactory
    from croupier.table.table import Listener, Table
    from croupier.table.view import PublicView


def table(
    sabot: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="A camera number, device path, stream URL or video file.")
    ] = None,
    overhead: Annotated[str | None, typer.Option(metavar="SOURCE", help="The camera above the table.")] = None,
    model: Model = None,
    lights: Annotated[
        list[str] | None, typer.Option(metavar="PORT", help="A serial port, a pyserial URL, or auto. May be repeated.")
    ] = None,
    lights_config: Annotated[Path | None, typer.Option(metavar="FILE", help="TOML with a [lights] table.")] = None,
    open_play: Annotated[
        bool | None,
        typer.Option("--open/--discreet", help="Whether face-down cards are public. [default: discreet with --sabot]"),
    ] = None,
    house: HouseOption = "standard",
    language: LanguageOption = LanguageName.en,
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The console's port, on loopback.")] = 8400,
    data: DataOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the live table. Entries can also be typed here.

    Example: croupier table --sabot 0 --lights auto
    """
    from croupier.cli.lights import read_settings
    from croupier.table.journal import JournalError
    from croupier.table.station import Options
    from croupier.web.server import CannotListen
    from croupier.web.table_app import live_table

    sabot_camera, overhead_camera = _cameras(sabot, overhead, model)
    stop_like_ctrl_c()
    with closing(Printer(sys.stdout)) as out, closing(Printer(sys.stderr)) as err, suppress(KeyboardInterrupt):
        options = Options(
            data=table_data(data),
            open_play=sabot is None if open_play is None else open_play,
            house=load_house(house),
            language=language.value,
            sabot=sabot_camera,
            overhead=overhead_camera,
            lights=tuple(lights or ()),
            lamp_settings=read_settings(lights_config),
            warn=lambda line: err.say(f"croupier: {line}"),
        )
        try:
            with live_table(options, port) as (station, url):
                play = "open" if options.open_play else "discreet"
                (err if as_json else out).say(f"The console is at {url} ({play} play). Ctrl-C stops the table.")
                station.table.listen((lambda view: out.say(view.model_dump_json())) if as_json else caller(out))
                _take_typing(station.table, err)
                wait_for_ctrl_c()
        except (JournalError, CannotListen) as error:
            fail(str(error))


def caller(out: Printer) -> "Listener":
    """Prints each call once."""
    said = ""

    def call(view: "PublicView") -> None:
        nonlocal said
        lines = f"Coup {view.coup}: {view.call}"
        if misdeal := view.misdeal:
            lines += f"\n  Coup {misdeal.coup}, {misdeal.code}: {misdeal.remedy} [{misdeal.basis}]"
            lines += "\n  " + " | ".join(choice.entry for choice in misdeal.rulings)
        if asked := view.question:
            answers = [choice.entry for choice in asked.answers] or [f"fix:{asked.id}=CARD"]
            lines += f"\n  {'' if view.call_kind == 'question' else asked.text + ' '}{' | '.join(answers)}"
        if lines != said:
            out.say(said := lines)

    return call


def _cameras(
    sabot: str | None, overhead: str | None, model: Path | None
) -> "tuple[CameraFactory | None, OverheadFactory | None]":
    if sabot is None and overhead is None:
        return None, None
    reader = load_reader(model)
    from vision.camera import OverheadCamera, SabotCamera

    return (
        None if sabot is None else partial(SabotCamera, sabot, reader=lambda: reader),
        None if overhead is None else partial(OverheadCamera, overhead, reader=lambda: reader),
    )


def _take_typing(table: "Table", err: Printer) -> None:
    from croupier.game.notation import MAX_LINE, parse_line
    from croupier.game.text import Refused
    from croupier.table.journal import JournalError

    for line in typed_lines(MAX_LINE):
        try:
            for entry in ["next"] if line.strip().lower() == "next" else parse_line(line):
                table.submit(str(entry), "keyboard")
        except (Refused, JournalError) as error:
            err.say(f"croupier: not entered: {error}")
