"""How a command reports bad input: one line on standard error, and status 2."""

import sys
from typing import NoReturn

from croupier.cli.terminal import harmless

BAD_INPUT = 2


def warn(message: str) -> None:
    """Says something on standard error, on one line whatever the user's text held."""
    print("croupier: " + harmless(" ".join(message.split())), file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    """Ends the command. The message names the file, the place, the cause and the next step."""
    warn(message)
    raise SystemExit(BAD_INPUT)
