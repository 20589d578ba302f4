"""`croupier sabot`: the reader, on a small computer in the plinth."""

import sys
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.cameras import SourceArgument
from croupier.cli.failure import fail, warn
from croupier.cli.model import Model, load_reader
from croupier.cli.options import DataOption, SettingsOption, camera_settings, table_data
from croupier.cli.terminal import Printer, stop_like_ctrl_c
from vision.errors import VisionError

if TYPE_CHECKING:
    from croupier.cordless.outbox import Outbox, Pairing
    from vision.sources.health import CameraHealth


def sabot(
    source: SourceArgument,
    table: Annotated[
        str | None, typer.Option(metavar="HOST[:PORT]", help="As the table shows it. It is remembered.")
    ] = None,
    code: Annotated[
        str | None, typer.Option("--code", metavar="CODE", help="As the table shows it. Needed once.")
    ] = None,
    model: Model = None,
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Read the cards here, and send them to a table that runs with --sabot cordless. No card is printed.

    Example: croupier sabot 0 --table table.local --code 7K2M-Q9XD-41HT-B8ZE
    """
    folder, reader = data or table_data(None).with_name("sabot"), load_reader(model)
    from croupier.cordless.outbox import Outbox
    from croupier.cordless.sender import Sender
    from vision.sources.camera import SabotCamera

    controls = camera_settings(folder, settings).controls("sabot")
    stop_like_ctrl_c()
    try:
        with suppress(KeyboardInterrupt), closing(Outbox(folder)) as outbox, closing(Printer(sys.stderr)) as err:

            def tell(health: "CameraHealth") -> None:
                err.say(
                    "croupier: " + ". ".join([health.problem or f"{health.source}: {health.state}", *health.warnings])
                )

            sender = Sender(outbox, _paired(outbox, table, code))
            camera = SabotCamera(source, sender.keep, tell, reader=lambda: reader, controls=controls, data=folder)
            camera.start()
            try:
                sender.run(camera.health, lambda line: err.say(f"croupier: {line}"))
            finally:
                camera.stop()
    except VisionError as error:
        fail(str(error))


def _paired(outbox: "Outbox", table: str | None, code: str | None) -> "Pairing":
    """A code that was used before needs no table, so one line in a service file does for every start."""
    from croupier.cordless import link
    from croupier.cordless.sender import pair

    pairing = outbox.pairing()
    if table:
        table = table.strip().rpartition("://")[2].rstrip("/")
        table += "" if ":" in table else f":{link.PORT}"
    if not (address := table or (pairing and pairing.address)):
        fail("this sabot is not paired yet. Give --table and --code, as the table's set-up page shows them")
    if pairing and (code is None or link.pass_and_proof(code, pairing.certificate)[0] == pairing.shown):
        pairing = pairing._replace(address=address)
    elif len(link.tidy_code(code or "")) == link.CODE_LENGTH:
        pairing = pair(address, code or "")
    else:
        fail(f"--code: give all {link.CODE_LENGTH} letters and digits that the table's set-up page shows")
    if dropped := outbox.pair(pairing):
        warn(f"cards that were kept for another table, and are dropped: {dropped}")
    return pairing
