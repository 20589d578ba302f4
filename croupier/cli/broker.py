"""The options that name a broker, for a table and for a pit."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail

if TYPE_CHECKING:
    from croupier.config.outside import Broker

PASSWORD = "CROUPIER_BROKER_PASSWORD"
"""Every user of a machine can read a command's options, but not its environment."""

BrokerOption = Annotated[
    str | None,
    typer.Option(
        "--broker",
        metavar="URL",
        help=f"mqtt://[USER@]HOST[:PORT], or mqtts:// for TLS. The password is in {PASSWORD}.",
    ),
]
CaOption = Annotated[
    Path | None, typer.Option("--ca", metavar="FILE", help="A PEM certificate to trust, besides the system's own.")
]


def checked_broker(address: str | None, authority: Path | None) -> "Broker | None":
    from croupier.config.outside import check_broker
    from croupier.events.broker import trusting
    from croupier.game.text import Refused

    try:
        if authority:
            trusting(authority)
    except Refused as refusal:
        fail(f"--ca {refusal}")
    try:
        return check_broker(address)
    except Refused as refusal:
        fail(f"--broker: {refusal}")


def with_password(broker: "Broker | None") -> "Broker | None":
    return broker and replace(broker, password=broker.password or os.environ.get(PASSWORD))
