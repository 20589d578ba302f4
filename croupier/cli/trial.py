"""`croupier trial`: proves a camera on one pack."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.cameras import SourceArgument, ViewOption, opened, refuse_a_discreet_shoe, until_a_discreet_shoe
from croupier.cli.failure import warn
from croupier.cli.learn import check_deck_name, keep_deck
from croupier.cli.model import Model, load_reader
from croupier.cli.options import (
    ENGLISH,
    DataOption,
    JsonFlag,
    LanguageOption,
    SettingsOption,
    table_data,
    table_settings,
)
from croupier.cli.terminal import ctrl_c_asks
from croupier.game.text import Refused
from vision.errors import VisionError

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from croupier.table.trial import Trial, TrialResult
    from vision.crops import Image

_DECK = Path("my-deck.npz")
_LEFT_S = 300
"""With no card for this long, nobody is dealing."""


def trial(
    source: SourceArgument,
    view: ViewOption,
    learn: Annotated[
        Path | None, typer.Option(metavar="FILE", help="If cards are not read, learn the deck from this same deal.")
    ] = None,
    language: LanguageOption = ENGLISH,
    as_json: JsonFlag = False,
    model: Model = None,
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Deal one pack to a camera, and get a verdict and advice. The status is 1 if it fails. Stop the table first.

    Put the pack in order, without jokers: ace to king of spades, then hearts, diamonds and clubs. Draw each card from
    the sabot, or lay each face up on the cloth and take your hand away, at your own pace.

    Example: croupier trial 0 --view sabot
    """
    check_deck_name(learn or _DECK, "--learn")
    folder, reader = table_data(data), load_reader(model or table_settings(data, settings).model)
    from croupier.table.trial import PROVES, Trial
    from vision.overhead.watcher import OverheadWatcher
    from vision.sabot.watcher import SabotWatcher
    from vision.sources.address import is_live

    if is_live(source):
        refuse_a_discreet_shoe(folder)
    watcher = SabotWatcher(reader) if view.camera == "sabot" else OverheadWatcher(reader)
    with opened(source, view, data, settings) as camera:
        tried, frames = Trial(view.camera, source, reader), camera.patiently()
        for frame, time in _live(until_a_discreet_shoe(frames, folder), tried) if is_live(source) else frames:
            tried.look(frame, time)
            for event in watcher.feed(frame, time):
                tried.saw(event)
        for event in watcher.finish():
            tried.saw(event)
    try:
        tried.keep(folder)
    except Refused as refusal:
        warn(f"{folder}: the trial is not kept for croupier doctor: {refusal}")
    result = tried.result(language.value)
    print(result.model_dump_json() if as_json else _for_people(result, PROVES.say(language.value)))
    if result.can_learn and (learn or _agrees_to_learn(as_json)):
        _learn(tried, learn or _DECK)
    raise typer.Exit(int(result.verdict == "fail"))


def _agrees_to_learn(as_json: bool) -> bool:
    if as_json or not (sys.stdin and sys.stdin.isatty()):
        warn(f"to learn this deck from the same deal, add --learn {_DECK}")
        return False
    return typer.confirm(f"Learn this deck from the same deal, into {_DECK}?")


def _learn(tried: "Trial", out: Path) -> None:
    from croupier.table.advice import why_not_kept
    from vision.learn import pack
    from vision.read.reader import Reader

    try:
        outcome = pack.learn(tried.source, tried.cards_to_learn(), Reader(), lambda done: None)
        keep_deck(outcome, out)
        warn(f"learnt. Try it with: --model {out}" if outcome.better else why_not_kept(outcome).en)
    except VisionError as error:
        warn(str(error))


def _live(frames: "Iterable[tuple[Image, float]]", tried: "Trial") -> "Iterator[tuple[Image, float]]":
    warn("deal now. It ends at the king of clubs, or at Ctrl-C")
    told = 0
    with ctrl_c_asks() as stopping:
        for frame in frames:
            if stopping.is_set() or tried.is_over or tried.idle_s > _LEFT_S:
                return
            if told != (told := len(tried.dealt.cards)) and sys.stderr.isatty():
                print(f"Counted: {told}", end="\r", file=sys.stderr, flush=True)
            yield frame


def _for_people(result: "TrialResult", proves: str) -> str:
    counts = f"{result.counted} counted, {result.right} right, {result.unread} unread, {result.wrong} wrong"
    advice = (f"- {line}" for line in result.advice)
    return "\n".join([f"{result.verdict.upper()}: {counts}.", *result.slips_in_words, *advice, proves])
