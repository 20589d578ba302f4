"""`croupier bench`: measures speed, memory and accuracy on this machine."""

import json
import tempfile
from collections.abc import Iterator
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.model import load_reader, need_opencv
from croupier.cli.options import JsonFlag

if TYPE_CHECKING:
    from croupier.bench.accuracy import Decks

Figures = dict[str, Any]


class Part(StrEnum):
    cameras = "cameras"
    speed = "speed"
    video = "video"
    coups = "coups"
    check = "check"
    journal = "journal"
    pit = "pit"
    school = "school"
    slips = "slips"


def _rounded(figure: float | None) -> float | None:
    return figure and round(figure, 2)


def _speed(videos: dict[str, str]) -> Iterator[Figures]:
    from croupier.bench.speed import measure_speed

    reader, speeds = load_reader(None), {}
    for view, video in videos.items():
        speeds[view] = measure_speed(video, view, reader)
        yield {"view": view} | {name: _rounded(figure) for name, figure in vars(speeds[view]).items()}
    if speeds["table"].stock_ms is None:
        warn('stock ultralytics is not measured, since it needs the train extra; run: pip install ".[train]"')
    yield {
        "times_stock": {view: _rounded(s.stock_ms and s.stock_ms / s.ours_ms) for view, s in speeds.items()},
        "times_decode": {view: _rounded(s.ours_ms / s.decode_ms) for view, s in speeds.items()},
    }


def _cameras(live_seconds: int | None, sabot: str | None, table: str | None) -> Iterator[Figures]:
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    from croupier.bench import clips
    from croupier.bench.live import measure_live
    from models.render.video import codec
    from vision.sources.frames import Source

    for given in filter(None, (sabot, table)):
        if not Source(given).is_recording:
            fail(f"{Source(given).name}: not a recording; give a video file")
    with tempfile.TemporaryDirectory() as folder:
        above, below, busy = (Path(folder) / f"{name}.mp4" for name in ("above", "below", "busy"))
        if live_seconds or not (sabot and table):
            warn(f"rendering recordings, in {codec()}")
        if live_seconds or not table:
            clips.playing(above, below)
        if not sabot:
            clips.dealing(busy)
        if live_seconds:
            warn(f"running a table with both cameras for {live_seconds} seconds")
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                yield process.submit(measure_live, str(below), str(above), live_seconds).result()
        yield from _speed({"sabot": sabot or str(busy), "table": table or str(above)})


def _unseen_decks() -> "Decks":
    from platformdirs import user_cache_path

    from croupier.bench.accuracy import unseen_decks
    from models.render.art import ArtMissing, load_art

    try:
        return unseen_decks(load_art(user_cache_path("croupier", appauthor=False) / "art", held_out=True))
    except ArtMissing as missing:
        fail(f"--unseen-decks: {missing}")
    except ImportError:
        fail('--unseen-decks needs the train extra; run: pip install ".[train]"')


def _coups(count: int, seed: int, unseen_decks: bool) -> Iterator[Figures]:
    from croupier.bench.accuracy import measure

    yield from (
        dict(so_far)
        for so_far in measure(load_reader(None), count, seed, _unseen_decks() if unseen_decks else None)
        if not so_far["coups"] % 50 or so_far["coups"] >= count
    )


def _figures(part: Part, count: int | None, sabot: str | None, table: str | None, seed: int) -> Iterator[Figures]:
    match part:
        case Part.cameras | Part.speed:
            yield from _cameras((count or 30) if part is Part.cameras else None, sabot, table)
        case Part.video:
            from croupier.bench.video import measure_video

            yield measure_video(table)
        case Part.check:
            from croupier.bench.check import measure_check

            yield from (run._asdict() for run in measure_check((max(1, (count or 100_000) // 10), count or 100_000)))
        case Part.journal:
            from croupier.bench.journal import measure_journal

            yield measure_journal(count or 1_000_000)
        case Part.pit:
            from croupier.bench.pit import measure_entries, measure_pit
            from croupier.pit.floor import MOST_TABLES

            if (count or 0) > MOST_TABLES:
                fail(f"--count: a pit follows at most {MOST_TABLES:,} tables")
            yield measure_entries(10)
            yield from (measure_pit(tables, 60) for tables in ([count] if count else [20, 200]))
        case Part.school:
            from croupier.bench.school import measure_school

            yield from map(measure_school, [count] if count else [30, 300])
        case Part.slips:
            from croupier.bench.slips import measure_slips

            yield from measure_slips(count or 100_000, seed)


def _for_people(figures: Figures) -> str:
    def shown(figure: object) -> str:
        return (
            f"({_for_people(figure)})"
            if isinstance(figure, dict)
            else "not measured"
            if figure is None
            else str(figure)
        )

    return ", ".join(f"{name.replace('_', ' ')} {shown(figure)}" for name, figure in figures.items())


def bench(
    part: Annotated[Part, typer.Argument(help="cameras is a live table with both, and then speed.")] = Part.cameras,
    count: Annotated[
        int | None,
        typer.Option(
            min=1, max=10**7, metavar="N", help="Seconds for cameras, trainees for school, tables for pit, else coups."
        ),
    ] = None,
    sabot: Annotated[str | None, typer.Option(metavar="VIDEO", help="For speed, instead of a rendered one.")] = None,
    table: Annotated[str | None, typer.Option(metavar="VIDEO", help="Likewise, from the overhead camera.")] = None,
    seed: Annotated[
        int, typer.Option(min=0, metavar="N", help="For coups and slips, the first of the invented tables.")
    ] = 0,
    unseen_decks: Annotated[
        bool, typer.Option("--unseen-decks", help="For coups, decks left out of training.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Measure speed, memory and accuracy on this machine.

    Example: croupier bench speed --sabot shoe.mp4
    """
    need_opencv()
    from vision.errors import VisionError

    try:
        run = (
            _coups(count or 1000, seed, unseen_decks)
            if part is Part.coups
            else _figures(part, count, sabot, table, seed)
        )
        for figures in run:
            print(json.dumps(figures) if as_json else _for_people(figures), flush=True)
    except VisionError as error:
        fail(str(error))
