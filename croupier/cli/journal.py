"""`croupier journal`: the record's checks, exports, closings and backups. All but `restore` work during play."""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO, cast

import typer

from croupier.cli import backup
from croupier.cli.failure import fail, warn
from croupier.cli.options import ENGLISH, DataOption, JsonFlag, LanguageOption, table_data
from croupier.cli.terminal import Harmless, harmless
from croupier.game.text import quoted

if TYPE_CHECKING:
    from croupier.record.closing import Sheet
    from croupier.record.journal import Journal

app = typer.Typer(
    help="Verify, export, back up or restore a record, or list its closings.",
    epilog="Example: croupier journal verify",
    rich_markup_mode=None,
)


class Format(StrEnum):
    log = "log"
    csv = "csv"


@contextmanager
def _reading(data: Path | None) -> Iterator["Journal"]:
    from croupier.record.journal import Journal, JournalError

    try:
        with Journal(table_data(data), write=False) as journal:
            yield journal
    except JournalError as error:
        fail(str(error))


@app.command(epilog="Example: croupier journal verify --data ./table-1")
def verify(
    data: DataOption = None,
    seal: Annotated[
        str | None, typer.Option(metavar="HASH", help="A seal noted from an earlier run, which must still be there.")
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Find an altered, lost or reordered row, or a damaged file. The status is 1 if there is one."""
    from croupier.record.journal import Journal, JournalDamaged, JournalError
    from croupier.record.rows import FILE_NAME

    path, rows, last = table_data(data) / FILE_NAME, None, None
    try:
        with Journal(path.parent, write=False) as journal:
            damage = journal.damage()
            if not damage and seal and not any(row.hash == seal.strip().lower() for row in journal.rows()):
                damage = "no row has that seal, so the record was rewritten or cut short"
            rows, last = journal.head()
    except JournalDamaged as error:
        damage = str(error).removeprefix(f"{path}: ")
    except JournalError as error:
        fail(str(error))
    if as_json:
        print(json.dumps({"ok": damage is None, "problem": damage, "rows": rows, "seal": last}))
    else:
        print(harmless(f"{path}: " + (f"{damage}." if damage else f"{rows} rows, all intact. Seal: {last}")))
    raise typer.Exit(1 if damage else 0)


@app.command(epilog="Example: croupier journal export --format csv --from 2030-01-01 --to 2030-01-31 > coups.csv")
def export(
    data: DataOption = None,
    format: Annotated[Format, typer.Option(help="A coup log that check replays, or CSV.")] = Format.log,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DATE", help="The first day, such as 2030-01-31. Or with 20:00.")
    ] = None,
    end: Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last day, or a day and a time.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write every finished coup to standard output. Sealed cards are left out until they are opened."""
    from croupier.record.export import Period, exported, write_csv, write_log

    period = Period(_moment("--from", start), _moment("--to", end, day_included=True))
    if period.start and period.end and period.end <= period.start:
        fail("--to: it is not after --from. Check both dates")

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    with _reading(data) as journal:
        if damage := journal.damage():
            warn(f"{journal.path}: {damage}. What follows cannot be trusted")
        try:
            if as_json:
                sys.stdout.writelines(json.dumps(coup) + "\n" for coup in exported(journal, period))
            else:
                (write_csv if format is Format.csv else write_log)(journal, cast(TextIO, Harmless(sys.stdout)), period)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            if not damage:
                raise
            fail(f"{journal.path}: a damaged row cannot be read. Export from a backup")


def _moment(option: str, typed: str | None, *, day_included: bool = False) -> datetime | None:
    """In this machine's time zone, unless it names another. A day alone is its start, or its end if it is included."""
    if typed is None:
        return None
    try:
        moment = datetime.fromisoformat(typed := typed.strip())
        is_a_day = len(typed) <= len("2030-01-31")
        return (moment + timedelta(days=day_included and is_a_day)).astimezone()
    except (ValueError, OverflowError, OSError):
        fail(f'{option}: {quoted(typed)} is not a date. Write it as 2030-01-31, or as "2030-01-31 20:00"')


@app.command(epilog="Example: croupier journal closing --last 1")
def closing(
    data: DataOption = None,
    last: Annotated[int | None, typer.Option(min=1, max=10**6, metavar="N", help="Only the last N séances.")] = None,
    language: LanguageOption = ENGLISH,
    as_json: JsonFlag = False,
) -> None:
    """Give each séance's calculated and counted cognette, tips, staff and times, the oldest first."""
    from croupier.record.closing import closing as summary
    from croupier.record.closing import sheet
    from croupier.record.seances import seances
    from croupier.table.resume import resume

    with _reading(data) as journal:
        if damage := journal.damage():
            warn(f"{journal.path}: {damage}. What follows cannot be trusted")
        try:
            played = (seance for seance in seances(journal, resume(journal)[0].game.masked()) if not seance.is_empty)
            found = list(islice(played, last))[::-1]
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            if not damage:
                raise
            fail(f"{journal.path}: a damaged row cannot be read. Use a backup")
    if not found:
        warn(f"{journal.path}: no séance has been played")
    for seance in found:
        if as_json:
            print(json.dumps(summary(seance).model_dump()))
        else:
            print(harmless(_in_lines(sheet(seance, language, is_damaged=bool(damage)))))


def _in_lines(sheet: "Sheet") -> str:
    width = max(len(line.label) for section in sheet.sections for line in section.lines)
    lines = [sheet.title.upper()]
    for section in sheet.sections:
        lines += [section.heading, *(f"  {line.label:{width}}  {line.value}".rstrip() for line in section.lines)]
    return "\n".join([*lines, sheet.note, ""])


app.command(epilog="Example: croupier journal backup /media/usb/table-1")(backup.backup)
app.command(epilog="Example: croupier journal restore /media/usb/table-1/2030-01-31-040000")(backup.restore)
