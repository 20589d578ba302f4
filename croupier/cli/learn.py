"""`croupier learn`: teach the reader the house's own deck."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail
from croupier.cli.model import load_reader
from croupier.cli.options import JsonFlag

if TYPE_CHECKING:
    from rich.progress import Progress

    from vision.crops import Image
    from vision.read.reader import Reader

_PHOTO_ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".avif")
_PHOTO_SIDE = 1000
"""One card needs no more, and 52 photos must fit in memory."""


def _by_number(path: Path) -> list[str]:
    """So that 10.jpg comes after 9.jpg, however the shell sorted them."""
    return [part.zfill(20) if part.isdigit() else part.lower() for part in re.split(r"(\d+)", str(path))]


def _pictures(files: list[Path], reader: "Reader", bar: "Progress") -> "list[list[Image]]":
    from vision.learn.pack import ORDER, ORDER_IN_WORDS, frames_of_each_card
    from vision.sources.frames import Source
    from vision.sources.photos import open_photo

    first = files[0]
    if len(files) == 1 and first.is_dir():
        files = [file for file in first.iterdir() if file.suffix.lower() in _PHOTO_ENDINGS and file.name[0] != "."]
    elif len(files) == 1 and first.suffix.lower() not in _PHOTO_ENDINGS:
        video = Source(str(first))
        return frames_of_each_card(video.name, bar.track(video, video.promised or None, description="Watching"), reader)
    if len(files) != len(ORDER):
        fail(f"{first}: {len(files)} photos, not 52; give one of each card, {ORDER_IN_WORDS}")
    return [[open_photo(file, _PHOTO_SIDE)] for file in bar.track(sorted(files, key=_by_number), description="Opening")]


def learn(
    files: Annotated[list[Path], typer.Argument(metavar="VIDEO|FOLDER|PHOTO...", help="One pack, without jokers.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to keep what is learnt.")] = Path("my-deck.npz"),
    as_json: JsonFlag = False,
) -> None:
    """Teach the reader your own deck.

    Put one pack in order: ace to king of spades, then hearts, diamonds and clubs. Film it passing the camera one card
    at a time, or take 52 photos whose names sort in that order.

    Example: croupier learn pack.mp4 --out house.npz
    """
    if out.suffix.lower() != ".npz":
        fail(f"{out}: --model knows a learnt deck by its ending; give --out a name that ends in .npz")
    reader = load_reader(None)
    from rich.console import Console
    from rich.progress import Progress

    import vision.learn.pack
    from vision.errors import VisionError
    from vision.learn import lessons

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            cards = _pictures(files, reader, bar)
            task = bar.add_task("Learning", total=1)
            outcome = vision.learn.pack.learn(str(files[0]), cards, lambda done: bar.update(task, completed=done))
        if outcome.better:
            lessons.save(outcome.pack, out)
    except VisionError as error:
        fail(str(error))
    marks = {"before": outcome.before, "after": outcome.after}
    if as_json:
        print(
            json.dumps(
                {when: vars(mark) for when, mark in marks.items()} | {"kept": str(out) if outcome.better else None}
            )
        )
        return
    for when, mark in marks.items():
        print(f"{when.title():6} {mark.exact} of {mark.frames} held-out frames exact, {mark.wrong} wrong")
    print(f"Better, so it is kept. Use it with: --model {out}" if outcome.better else "No better, so nothing is kept.")
