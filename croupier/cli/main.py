"""The `croupier` command. Command modules import heavy things inside their functions, so `--help` answers at once."""

import errno
import io
import os
import sys
from typing import Annotated

import typer

from croupier import __version__
from croupier.cli import (
    bench,
    check,
    demo,
    doctor,
    journal,
    learn,
    lights,
    odds,
    pit,
    read,
    report,
    rules,
    sabot,
    school,
    table,
    trial,
    watch,
)
from croupier.cli.failure import fail
from croupier.cli.lobby import lobby

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

# One line a command, in the order that --help lists them.
app.command()(demo.demo)
app.command()(table.table)
app.command()(pit.pit)
app.command()(school.school)
app.command()(sabot.sabot)
app.command()(read.read)
app.command()(watch.watch)
app.command()(learn.learn)
app.command()(check.check)
app.command()(rules.rules)
app.command()(odds.odds)
app.command()(trial.trial)
app.command()(doctor.doctor)
app.command()(report.record)
app.command()(report.report)
app.command()(bench.bench)
app.add_typer(journal.app, name="journal")
app.add_typer(lights.app, name="lights")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"croupier {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True, epilog="Example: croupier demo")
def _root(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="With no command, the page's port. 0 takes any.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="With no command, open the page.")] = True,
) -> None:
    """The assistant for a Chemin de Fer table: reads the cards, calls the draws, flags misdeals.

    With no command, it opens the browser on a choice of demo, table, school or pit.
    """
    if context.invoked_subcommand is None:
        lobby(port, browser)
    elif port or not browser:
        fail(f"an option comes after its command, as in: croupier {context.invoked_subcommand} --help")


def main() -> None:
    # The sums here are too small to gain from threads, which would only spin on the other cores.
    for library in ("OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"):
        os.environ.setdefault(library, "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal that cannot show an accent or a suit sign must not end the command.
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            status = app(prog_name="croupier", standalone_mode=False)
        finally:
            sys.stdout.flush()
    except (OSError, SystemExit) as error:
        # Typer turns a closed pipe into status 1, which here would say that a coup was not clean.
        has_left = isinstance(error, BrokenPipeError) or isinstance(error.__context__, BrokenPipeError)
        if not has_left and getattr(error, "errno", None) not in _NO_ROOM:
            raise
        # Python would complain again while flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, OSError) and not has_left:
            where = error.filename or "the output"
            fail(f"{where}: cannot be written whole: {error.strerror}. Free some space, or write it elsewhere")
        status = 0  # The reader has left, as `head` does.
    except (KeyboardInterrupt, typer.Abort):
        status = 130
    except Exception as error:
        # Typer raises usage errors from its own copy of Click, or from Click itself, depending on its version.
        if not hasattr(error, "format_message"):
            raise
        command = getattr(getattr(error, "ctx", None), "command_path", "croupier")
        fail(f"{error.format_message().rstrip('.')}. See '{command} --help'.")
    sys.exit(status if isinstance(status, int) else 0)
