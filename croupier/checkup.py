"""Tries each part of a table's set-up, and says how to mend what fails."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from croupier.config.settings import Settings
from croupier.voice.engines import voice_in_use
from hardware.lights import Lights
from hardware.search import PROBE_S
from vision.errors import VisionError
from vision.sources.address import CORDLESS, cordless_view
from vision.sources.controls import Controls

if TYPE_CHECKING:
    from croupier.table.trial import Kept
    from vision.crops import Image
    from vision.read.detector import Detector
    from vision.sources.frames import Source

_SPARE_MB = 200
"""For the journal, beside the pictures' cap: more than a year's play."""
_SETTLING_S = 1.0
"""A live camera is not timed at first: what a stream buffered as it opened comes all at once."""
_TIMING_S = 1.5
_LEAST_SHARE_OF_RATE = 0.8
"""Of the rate that a camera says it gives. In dim light it may give half of that, and still say it."""
_MENDS = {
    "small": "the cards are too small; move the camera nearer",
    "blurred": "the picture is blurred; focus the lens",
    "dark": "the picture is dark; add light, or set more gain or a longer shutter",
    "glare": "there is glare; move the lamp or the camera",
}


class Finding(NamedTuple):
    part: str
    state: Literal["ok", "unused", "failed"]
    detail: str


def check_up(
    settings: Settings, data: Path, load_reader: "Callable[[], Detector]", say: Callable[[str], object]
) -> Iterator[Finding]:
    """`say` takes a line about a part that is taking long."""
    yield from (Finding("settings", "failed", problem) for problem in settings.problems)
    if not settings.problems:
        there = settings.path is not None and settings.path.exists()
        yield Finding("settings", "ok" if there else "unused", f"{settings.path}{'' if there else ' is not there yet'}")
    yield from _seeing(settings, data, load_reader, say)
    yield _lights(settings)
    yield _voice(settings)
    yield _disk(settings, data)


def _seeing(
    settings: Settings, data: Path, load_reader: "Callable[[], Detector]", say: Callable[[str], object]
) -> Iterator[Finding]:
    try:
        import cv2
    except ImportError as error:
        yield Finding("libGL", "failed", f"{error}; on Debian or Ubuntu run: apt-get install libgl1 libglib2.0-0")
        return
    yield Finding("libGL", "ok", f"OpenCV {cv2.__version__} starts")
    try:
        reader = load_reader()
    except VisionError as error:
        yield Finding("model", "failed", str(error))
        return
    yield _model(reader, settings.model)
    for view, source in (("sabot", settings.sabot), ("overhead", settings.overhead)):
        if source is None:
            how = f"to use one, give --{view} or choose it on the set-up page"
            yield Finding(f"{view} camera", "unused", how + _another_trial(view, data))
        else:
            looks = None
            if cordless_view(source) != view:
                looks = _camera(view, source, settings.controls(view), reader, say, _has_passed(view, source, data))
            yield _with_its_trial(looks, view, source, data)


def _model(reader: "Detector", file: Path | None) -> Finding:
    import cv2

    from models.render.own import own_card

    picture = cv2.copyMakeBorder(
        own_card("7H").pixels[..., :3], 60, 60, 60, 60, cv2.BORDER_CONSTANT, value=(60, 115, 35)
    )
    if [card.card for card in reader.read(picture)] == ["7H"]:
        return Finding("model", "ok", f"{file or 'the shipped one'} reads a test card")
    return Finding("model", "failed", f"{file or 'the shipped one'} misreads a test card; install or make it again")


def _has_passed(view: str, source: str, data: Path) -> bool:
    from croupier.table.trial import last_trial

    kept = last_trial(data, view, source)
    return kept is not None and kept.result.verdict == "pass"


def _with_its_trial(looks: Finding | None, view: str, source: str, data: Path) -> Finding:
    """A good picture proves nothing, so no camera is ok until it has read a pack. A cordless one has only its trial."""
    from croupier.table.trial import last_trial

    if kept := last_trial(data, view, source):
        told = f"Its trial {_outcome(kept)}"
    else:
        told = "It has had no trial; run croupier trial, or the one on the set-up page" + _another_trial(view, data)
    is_ok = _has_passed(view, source, data) and (not looks or looks.state == "ok")
    return Finding(
        f"{view} camera", "ok" if is_ok else "failed", f"{looks.detail if looks else CORDLESS[view]}. {told}"
    )


def _another_trial(view: str, data: Path) -> str:
    from croupier.table.trial import past_trials

    tried = [kept for kept in past_trials(data) if kept.view == view]
    return f". The last trial, on {tried[-1].source}, {_outcome(tried[-1])}" if tried else ""


def _outcome(kept: "Kept") -> str:
    result = kept.result
    counts = f"{result.counted} counted, {result.right} right, {result.unread} unread, {result.wrong} wrong"
    return " ".join([f"of {kept.time.astimezone():%Y-%m-%d} was a {result.verdict}: {counts}.", *result.advice])


def _camera(
    view: str, source: str, controls: Controls, reader: "Detector", say: Callable[[str], object], has_passed: bool
) -> Finding:
    """Names no card, and does not say whether one could be read: the table may be in discreet play."""
    from vision.overhead.watcher import LEAST_RATE as LEAST_OVERHEAD_RATE
    from vision.read.advice import advise
    from vision.sighting import UNREAD
    from vision.sources.frames import Source
    from vision.sources.health import LEAST_RATE, LOSING

    try:
        picture, rate = _sample(camera := Source(source, controls, say))
    except VisionError as error:
        return Finding(f"{view} camera", "failed", str(error))
    mends = [camera.refusal] if camera.refusal else []
    if view == "overhead":  # Under the lip no one frame holds a whole card, and an empty window may rightly be dark.
        # A letter printed on the cloth can pass for a small unread card, which must not outweigh a whole pack.
        cards = [card for card in reader.read(picture) if not (has_passed and card.card == UNREAD)]
        mends += [_MENDS[advice] for advice in advise(picture, cards) if advice in _MENDS]
    if rate < (
        LEAST_OVERHEAD_RATE if view == "overhead" else max(LEAST_RATE, _LEAST_SHARE_OF_RATE * camera.promised_rate)
    ):
        mends.append("it is too slow; add light, shorten the shutter or lower the resolution")
    elif camera.lost and view == "sabot":
        mends.append(LOSING)
    seen = f"{camera.name}: {picture.shape[1]}x{picture.shape[0]}, {rate:.0f} frames a second"
    return Finding(f"{view} camera", "failed" if mends else "ok", ". But ".join([seen, *mends]))


def _sample(camera: "Source") -> "tuple[Image, float]":
    """The last of a few seconds' pictures, and how many came each second."""
    times, settling = [], 0 if camera.is_recording else _SETTLING_S
    for picture, taken in camera:  # noqa: B007
        times.append(taken)
        if taken - times[0] > settling + _TIMING_S:
            break
    timed = [taken for taken in times if taken - times[0] >= settling]
    return picture, (len(timed) - 1) / (timed[-1] - timed[0]) if len(timed) > 1 else 0


def _lights(settings: Settings) -> Finding:
    if not settings.lights and not settings.lamps.boards:
        return Finding("lights", "unused", 'to use a board, give --lights auto or set ports = ["auto"] under [lights]')
    # A press is refused, so that the board keeps it for the table.
    lights, deadline = Lights(settings.lights, settings.lamps, _leave_press), time.monotonic() + PROBE_S
    lights.start()
    try:
        while not (health := lights.health())["ok"] and time.monotonic() < deadline:
            time.sleep(0.1)
    finally:
        lights.stop()
    boards = "; ".join(f"{board['id']}: {board['detail']}" for board in health["boards"])
    return Finding("lights", "ok" if health["ok"] else "failed", boards)


def _leave_press(press: object) -> None:
    raise RuntimeError("it is left for the table")


def _voice(settings: Settings) -> Finding:
    voice = voice_in_use(settings)
    if voice.problem:
        return Finding("voice", "failed", voice.problem)
    if voice.name == "browser":
        return Finding(
            "voice", "unused", "the browser speaks, if it can; for a voice of the table's own, install espeak-ng"
        )
    return Finding("voice", "ok", voice.name)


def _disk(settings: Settings, data: Path) -> Finding:
    try:
        folder = next(path for path in (data.absolute(), *data.absolute().parents) if path.exists())
        tempfile.TemporaryFile(dir=folder).close()
        free = shutil.disk_usage(folder).free // 10**6
    except OSError as error:
        return Finding("disk", "failed", f"{data}: cannot be written to ({error.strerror}); give another --data")
    if free < _SPARE_MB:
        return Finding("disk", "failed", f"{data}: only {free} MB free; make room, or give another --data")
    return Finding("disk", "ok", f"{data}: {free} MB free; pictures may take {settings.picture_megabytes} MB")
