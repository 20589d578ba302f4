"""`croupier pit`: one page for many tables."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.broker import BrokerOption, CaOption, checked_broker, with_password
from croupier.cli.failure import fail
from croupier.cli.options import ENGLISH, DataOption, LanguageName, checked, table_data
from croupier.cli.terminal import Printer, stop_like_ctrl_c, wait_for_ctrl_c


def pit(
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="URL", help="A table to follow. Repeatable. Others are added on the page."),
    ] = None,
    broker: BrokerOption = None,
    ca: CaOption = None,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets supervisors' phones in.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The port of the page.")] = 8600,
    certificate: Annotated[Path | None, typer.Option(metavar="FILE", help="A PEM certificate, to serve HTTPS.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its key, if that is in another file.")] = None,
    language: Annotated[LanguageName, typer.Option(help="The language that the page starts in.")] = ENGLISH,
    data: DataOption = None,
    backups: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For its hourly backups. [default: beside its record]")
    ] = None,
    forget_supervisors: Annotated[
        bool, typer.Option("--forget-supervisors", help="Start with none, when no manager knows his PIN.")
    ] = False,
) -> None:
    """Follow many tables on one page, with alerts and reports.

    Example: croupier pit --table http://127.0.0.1:8400
    """
    from croupier.app import PitOptions, open_pit
    from croupier.config.outside import origin_of
    from croupier.game.text import Refused
    from croupier.pit.store import PitError
    from croupier.record.backup import FOLDER
    from croupier.record.hourly import in_words
    from croupier.web.common.qr import qr_text
    from croupier.web.common.server import CannotListen, Tls

    tables: dict[str, None] = {}
    for place, address in enumerate(table or (), 1):
        try:
            tables[origin_of(address)] = None
        except Refused as refusal:  # The address is not quoted, since it may hold a password.
            fail(f"--table number {place}: {refusal}")
    tls = Tls(certificate, key) if certificate else None
    if problem := tls.problem() if tls else key and "there is a key but no certificate. Give both":
        fail(f"--certificate: {problem}")
    data = data or table_data(None).with_name("pit")
    backups = backups or data / FOLDER
    stop_like_ctrl_c()
    with closing(Printer(sys.stderr)) as err, suppress(KeyboardInterrupt):
        options = PitOptions(
            data,
            tuple(tables),
            with_password(checked_broker(broker, ca)),
            ca,
            checked({"host": host})["host"],
            tls,
            language.value,
            lambda line: err.say(f"croupier: {line}"),
            backups,
        )
        try:
            with open_pit(options, port) as (podium, url, addresses):
                if forget_supervisors:
                    podium.staff.forget_all()
                lines = [f"The pit is at {url}. Ctrl-C stops it.", f"Its record is in {data}", in_words(data, backups)]
                lines += [
                    "It has no supervisor yet. Add the first on that page, at this machine."
                ] * podium.staff.is_empty
                lines += [f"Supervisors join at {' or '.join(addresses)}", qr_text(addresses[0])] if addresses else []
                print(*lines, sep="\n", flush=True)
                wait_for_ctrl_c()
        except (PitError, CannotListen) as error:
            fail(str(error))
