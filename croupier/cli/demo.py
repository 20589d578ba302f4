"""`croupier demo`: a table that plays by itself."""

import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Annotated

import typer

from croupier.cli.browser import open_page
from croupier.cli.failure import fail
from croupier.cli.model import load_reader
from croupier.cli.options import ENGLISH, HouseOption, LanguageOption, load_house
from croupier.cli.table import caller
from croupier.cli.terminal import Printer, stop_like_ctrl_c, wait_for_ctrl_c


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The page's port, on loopback.")] = 8400,
    house: HouseOption = "standard",
    language: LanguageOption = ENGLISH,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
) -> None:
    """Watch a table play by itself. It needs no hardware, and keeps nothing.

    Example: croupier demo --house punto-banco
    """
    rules, reader = load_house(house), load_reader(None)
    from croupier.app import live_table
    from croupier.config.settings import Settings
    from croupier.demo.dealer import Dealer
    from croupier.record.journal import JournalError
    from croupier.table.setup import Setup
    from croupier.web.common.server import CannotListen

    stop_like_ctrl_c()
    dealer = Dealer()
    with tempfile.TemporaryDirectory() as data, closing(Printer(sys.stdout)) as out, suppress(KeyboardInterrupt):
        settings = Settings(house=rules, language=language.value, play="open", sabot="rendered sabot")
        options = Setup(settings, lambda: reader, lambda source: dealer).options(Path(data), out.say)
        try:
            with live_table(options, port) as (station, url):
                out.say(f"The demo is at {url} until Ctrl-C stops it.")
                out.say("The guests' display is in its menu.")
                station.table.listen(caller(out))
                dealer.sit_at(station.inputs)
                if browser and sys.stdout.isatty():
                    open_page(url)
                wait_for_ctrl_c()
        except (JournalError, CannotListen) as error:
            fail(str(error))
