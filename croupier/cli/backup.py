"""`croupier journal backup` and `restore`, for a table, a class or a pit."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.options import DataOption, JsonFlag, SettingsOption, school_data, table_data, table_settings
from croupier.cli.terminal import harmless

if TYPE_CHECKING:
    from croupier.record.backup import Others

School = Annotated[bool, typer.Option("--school", help="With no --data, take the school's usual folder.")]


def backup(
    to: Annotated[
        Path | None,
        typer.Argument(metavar="[FOLDER]", help="A dated folder is made in it. [default: as the settings say]"),
    ] = None,
    data: DataOption = None,
    school: School = False,
    pictures: Annotated[bool, typer.Option("--pictures", help="Copy the cards' pictures and the clips too.")] = False,
    settings: SettingsOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Copy a table's, a class's or a pit's record, and check the copy. Play may go on. The status is 1 if damaged."""
    from croupier.record.backup import FOLDER, back_up
    from croupier.record.journal import JournalError

    data = school_data(data) if school else table_data(data)
    try:
        made = back_up(data, to or table_settings(data, settings).backup_folder or data / FOLDER, _others(pictures))
    except JournalError as error:
        fail(str(error))
    if as_json:
        print(
            json.dumps({"ok": not made.damage, "problem": made.damage, "folder": str(made.folder), "files": made.files})
        )
    else:
        print(harmless(f"{made.folder}: {', '.join(made.files)}. It is as secret as the record."))
    if made.damage:
        warn(f"{data}: {made.damage}. The copy has the same damage, so keep the earlier backups")
    raise typer.Exit(1 if made.damage else 0)


def restore(
    saved: Annotated[Path, typer.Argument(metavar="BACKUP", help="One dated folder.")],
    data: DataOption = None,
    school: School = False,
    as_json: JsonFlag = False,
) -> None:
    """Bring a backup back, with the table, school or pit stopped. What is there now is set aside, not deleted."""
    from croupier.pit import store as pit
    from croupier.record import backup
    from croupier.record.journal import JournalError
    from croupier.record.rows import FILE_NAME

    data = school_data(data) if school else table_data(data)
    try:
        done = backup.restore(saved, data, _others(pictures=True))
    except JournalError as error:
        fail(str(error))
    aside = [str(folder) for folder in done.set_aside]
    if as_json:
        print(json.dumps({"files": done.files, "set_aside": aside, "missing": done.missing}))
    else:
        kept = f" What was there is in {' and '.join(aside)}." if aside else ""
        print(harmless(f"{data}: restored {', '.join(done.files)}.{kept}"))
    if FILE_NAME in done.files and not done.set_aside:
        warn("a backup lets nobody in: pair any pit, phone or cordless sabot again, and make new tokens for programs")
    if "settings.toml" in done.files:
        warn("the settings are those of the day of the backup. If a PIN has been changed since, change it again")
    if pit.FILE_NAME in done.files:
        warn("supervisors never come back from a backup. If the pit has none now, add them on its page")
    if done.missing:
        warn(f"{data}: not everything came back: {done.missing}. Check the coup and the bank")


def _others(pictures: bool) -> "Others":
    from croupier.pit import store as pit
    from croupier.record import pictures as of_cards
    from croupier.school import store

    return [(it.FILE_NAME, it.LAYOUT) for it in (store, pit, *[of_cards] * pictures)]
