"""`croupier learn`: teach the reader the house's own deck."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.model import need_opencv
from croupier.cli.options import JsonFlag

if TYPE_CHECKING:
    from vision.learn.pack import Outcome


def check_deck_name(out: Path, option: str) -> None:
    if out.suffix.lower() != ".npz":
        fail(f"{out}: --model knows a learnt deck by its ending; give {option} a name that ends in .npz")


def keep_deck(outcome: "Outcome", out: Path) -> None:
    """Only if it is better. Raises VisionError."""
    from vision.learn import lessons
    from vision.learn.order import in_four_rows
    from vision.sources.photos import jpeg

    if not outcome.better:
        return
    lessons.save(outcome.lessons, out)
    if not outcome.is_order_checked:
        (sheet := out.with_name(f"{out.name}.jpg")).write_bytes(jpeg(in_four_rows(outcome.lessons.portraits), 2000))
        warn(
            f"the reader knows too few of these cards to check their order. Before you use the deck, see that {sheet} "
            "has ace to king in each row: spades, hearts, diamonds, clubs. If not, sort the pack and learn it again"
        )


def learn(
    files: Annotated[list[Path], typer.Argument(metavar="VIDEO|FOLDER|PHOTO...", help="One pack, without jokers.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to keep what is learnt.")] = Path("my-deck.npz"),
    as_json: JsonFlag = False,
) -> None:
    """Teach the reader your own deck.

    Put one pack in order: ace to king of spades, then hearts, diamonds and clubs. Then film it dealt one card at a
    time, past the sabot's camera or under the overhead one; or take one photo of it in four rows, aces on the left;
    or take 52 photos whose names sort in that order. A back, and then the stop card, may follow the last king.

    Example: croupier learn pack.mp4 --out house.npz
    """
    check_deck_name(out, "--out")
    need_opencv()
    from rich.console import Console
    from rich.progress import Progress

    import vision.learn.pack
    from croupier.table.advice import why_not_kept
    from vision.errors import VisionError
    from vision.learn import gather
    from vision.read.reader import Reader

    console = Console(stderr=True)
    try:
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            looking, learning = bar.add_task("Looking", total=1), bar.add_task("Learning", total=1)
            cards = gather.from_files(files, reader := Reader(), lambda done: bar.update(looking, completed=done))
            bar.update(looking, completed=1)
            outcome = vision.learn.pack.learn(
                str(files[0]), cards, reader, lambda done: bar.update(learning, completed=done)
            )
        keep_deck(outcome, out)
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
        print(f"{when.title():6} {mark.exact} of {mark.frames} test views exact, {mark.wrong} wrong")
    print(f"Better, so it is kept. Use it with: --model {out}" if outcome.better else why_not_kept(outcome).en)
