"""`croupier table`: the live table."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.broker import BrokerOption, CaOption, checked_broker, with_password
from croupier.cli.cameras import invitations
from croupier.cli.failure import BAD_INPUT, fail
from croupier.cli.model import Model, load_reader
from croupier.cli.options import (
    DataOption,
    JsonFlag,
    LanguageName,
    SettingsOption,
    checked,
    load_house,
    table_data,
    table_settings,
)
from croupier.cli.terminal import Printer, stop_like_ctrl_c, typed_lines, wait_for_ctrl_c
from croupier.game.text import Text

if TYPE_CHECKING:
    from croupier.config.settings import Settings
    from croupier.table.inputs.intake import Inputs
    from croupier.table.setup import Setup
    from croupier.table.table import Listener
    from croupier.table.view import PublicView
    from vision.read.detector import Detector


def table(
    sabot: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="A camera number, path, stream URL or file, or cordless.")
    ] = None,
    overhead: Annotated[
        str | None, typer.Option(metavar="SOURCE", help="The camera above the table, or phone.")
    ] = None,
    model: Model = None,
    lights: Annotated[
        list[str] | None, typer.Option(metavar="PORT", help="A serial port or URL, wled://HOST, or auto. Repeatable.")
    ] = None,
    open_play: Annotated[
        bool | None,
        typer.Option(
            "--open/--discreet",
            help="Whether face-down cards are public. [default: discreet with --sabot, or if it was last time]",
        ),
    ] = None,
    house: Annotated[
        str | None, typer.Option(metavar="NAME|FILE", help="standard, france, punto-banco, or a TOML file.")
    ] = None,
    language: Annotated[LanguageName | None, typer.Option(help="The language of calls and pages.")] = None,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="0.0.0.0 lets tablets in, once PINs are set. [default: loopback]"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, metavar="N", help="The console's port. [default: 8400]")
    ] = None,
    broker: BrokerOption = None,
    ca: CaOption = None,
    data: DataOption = None,
    settings: SettingsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Run the live table. An option overrides the settings file. Entries can also be typed here.

    Example: croupier table --sabot 0 --lights auto
    """
    given = {
        "sabot": sabot,
        "overhead": overhead,
        "model": model,
        "lights": tuple(lights) if lights else None,
        "play": None if open_play is None else "open" if open_play else "discreet",
        "house": None if house is None else load_house(house),
        "language": language and language.value,
        "host": host,
        "port": port,
        "broker": checked_broker(broker, ca),
        "broker_ca": ca,
    }
    flags = {key: value for key, value in given.items() if value is not None}
    _run(_setup(table_settings(data, settings), flags, table_data(data)), table_data(data), as_json)


def _setup(settings: "Settings", flags: dict[str, Any], data: Path) -> "Setup":
    """A bad option ends the command. A bad setting is named, and the table starts without it."""
    from croupier.app import cordless_camera
    from croupier.config.settings import network_refusal
    from croupier.game.text import Refused
    from croupier.table.setup import ONE_CAMERA, Setup
    from vision.sources.address import is_same_source

    given = checked(flags)
    settings = replace(settings.with_overhead(given.get("overhead", settings.overhead)), **given)
    settings = replace(settings, broker=with_password(settings.broker))
    if why := network_refusal(settings):
        fail(f"--host: {why} in {settings.path}")
    if not settings.open_play and is_same_source(settings.sabot, settings.overhead):
        settings = settings.with_problem(f"cameras.overhead: in discreet play {ONE_CAMERA.en}", overhead=None)
    reader = cache(partial(_reader, settings.model))
    try:
        if settings.sabot or settings.overhead:
            reader()
    except Refused as refusal:
        if "model" in flags:
            raise SystemExit(BAD_INPUT) from None
        play = settings.play if settings.open_play else "discreet"
        settings = settings.with_problem(f"cameras: {refusal}", sabot=None, overhead=None, play=play)
    return Setup(_reachable(settings, "host" in flags), reader, cordless=partial(cordless_camera, data))


def _reader(model: Path | None) -> "Detector":
    from croupier.game.text import Refused

    try:
        return load_reader(model)
    except SystemExit:  # It has printed its cause.
        raise Refused(Text("the reader cannot be loaded, so cards are entered by hand. Run croupier doctor")) from None


def _reachable(settings: "Settings", host_was_given: bool) -> "Settings":
    """An address that has gone, or a certificate that is bad, must not keep the table from starting at power-on."""
    from croupier.config.settings import LOOPBACK
    from croupier.web.common.server import Tls, host_problem

    problem = Tls(settings.certificate, settings.key).problem() if settings.certificate else None
    if settings.key and not settings.certificate:
        problem = "there is a key but no certificate. Give both"
    problem = host_problem(settings.host) or problem
    if problem and host_was_given:
        fail(f"--host: {problem}")
    if problem:
        return settings.with_problem(f"access: {problem}. Only this machine is served", host=LOOPBACK, certificate=None)
    return settings


def _run(setup: "Setup", data: Path, as_json: bool) -> None:
    from croupier.app import live_table
    from croupier.record.journal import JournalError
    from croupier.web.common.server import CannotListen

    stop_like_ctrl_c()
    with closing(Printer(sys.stdout)) as out, closing(Printer(sys.stderr)) as err, suppress(KeyboardInterrupt):
        options = setup.options(data, lambda line: err.say(f"croupier: {line}"))
        for problem in setup.settings.problems:
            options.warn(problem)
        try:
            with live_table(options, setup.settings.port, setup) as (station, url):
                welcome = _welcome(setup.settings, url, station.table.game.open)
                guide = [f"This table is new. The guided set-up is at {url}/setup"] * setup.is_new(station)
                (err if as_json else out).say("\n".join([welcome, *guide, *invitations(station)]))
                station.table.listen((lambda view: out.say(view.model_dump_json())) if as_json else caller(out))
                _take_typing(station.inputs, err, may_unseal=lambda: setup.settings.anyone_may_review)
                wait_for_ctrl_c()
        except (JournalError, CannotListen) as error:
            fail(str(error))


def _welcome(settings: "Settings", url: str, open_play: bool) -> str:
    from croupier.web.common.qr import qr_text
    from croupier.web.table.app import addresses

    play = "open" if open_play else "discreet"
    lines = [f"The console is at {url} ({play} play). Ctrl-C stops the table.", f"Settings: {settings.path}"]
    if found := addresses(settings, int(url.rpartition(":")[2])):
        lines += [f"Tablets join at {' or '.join(found)}", qr_text(found[0])]
    return "\n".join(lines)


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
        lines += "".join(f"\n  {each.text}" for each in view.pending)
        if lines != said:
            out.say(said := lines)

    return call


def _take_typing(inputs: "Inputs", err: Printer, may_unseal: Callable[[], bool]) -> None:
    from croupier.game.notation.parsing import parse_line
    from croupier.game.play.entries import Approval, Unseal
    from croupier.game.play.log_line import MAX_LINE
    from croupier.game.text import Refused
    from croupier.record.journal import JournalError

    for line in typed_lines(MAX_LINE):
        try:
            for entry in parse_line(line):
                if isinstance(entry, Unseal) and not may_unseal():
                    raise Refused("an unsealing needs the supervisor's PIN. Make it on the review page")
                if isinstance(entry, Approval) and not may_unseal():
                    raise Refused("an approval needs the supervisor's PIN. Give it on the review page")
                inputs.submit(str(entry), "keyboard")
        except (Refused, JournalError) as error:
            err.say(f"croupier: not entered: {error}")
