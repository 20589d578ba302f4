"""`croupier report` and `croupier record`: bring back what went wrong."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.cameras import SourceArgument, View, ViewOption, opened, refuse_a_discreet_shoe, until_a_discreet_shoe
from croupier.cli.failure import fail, warn
from croupier.cli.options import DataOption, SettingsOption, table_data, table_settings
from croupier.cli.terminal import ctrl_c_asks

if TYPE_CHECKING:
    from vision.crops import Image

OutOption = Annotated[Path, typer.Option(metavar="FILE", help="Where to keep it. A file that is there is left alone.")]


@contextmanager
def _whole_or_nothing(out: Path) -> Iterator[Path]:
    """A draft that takes the name only if all goes well."""
    try:
        if out.exists():
            fail(f"{out}: it is there already. Move it, or give another --out")
        with tempfile.TemporaryDirectory(dir=out.parent) as folder:
            yield (draft := Path(folder, "draft"))
            draft.rename(out)
    except OSError as error:
        fail(f"{out}: cannot be written: {error.strerror}. Check the folder and its free space")


def report(
    out: OutOption = Path("croupier-report.zip"),
    recording: Annotated[Path | None, typer.Option(metavar="FILE", help="Add one made by 'croupier record'.")] = None,
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Put versions, settings, health history and the last trials in one archive. No secret or sealed card goes in.

    Example: croupier report --recording recording.mp4
    """
    from croupier.report import Recording, write_report

    added = None
    if recording:
        from vision.sources.film import view_of

        if not (view := view_of(recording)):
            fail(f"{recording}: not a file made by croupier record, so it could show sealed cards. Make one with that")
        added = Recording(recording, view)
    with _whole_or_nothing(out) as draft, draft.open("wb") as file:
        parts = write_report(file, table_data(data), table_settings(data, settings), recording=added)
    print(f"{out}: {', '.join(parts)}. Nothing was sent anywhere.")


def _for(seconds: float, frames: "Iterable[tuple[Image, float]]") -> "Iterator[tuple[Image, float]]":
    start = None
    with ctrl_c_asks() as stopping:
        for frame, time in frames:
            start = time if start is None else start
            if time - start >= seconds or stopping.is_set():
                return
            yield frame, time


def record(
    source: SourceArgument,
    view: ViewOption,
    seconds: Annotated[float, typer.Option(min=0.1, max=600, metavar="N", help="Ctrl-C ends it sooner.")] = 60,
    out: OutOption = Path("recording.mp4"),
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Film a camera, for 'croupier watch' to replay or a report to carry. Refused during a discreet shoe.

    Example: croupier record 0 --view sabot --seconds 30
    """
    from vision.sources.film import film

    folder, seen = table_data(data), "sabot" if view is View.sabot else "table"
    refuse_a_discreet_shoe(folder)
    with _whole_or_nothing(out) as draft, opened(source, view, data, settings) as camera:
        warn(f"filming {camera.name} for up to {seconds:g} s. Ctrl-C ends it sooner")
        length = film(_for(seconds, until_a_discreet_shoe(camera.patiently(), folder)), seen, draft)
        refuse_a_discreet_shoe(folder)
    print(f"{out}: {length:.1f} s. Replay it with: croupier watch {out} --view {seen}")
