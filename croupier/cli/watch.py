"""`croupier watch`: a recording through the live pipeline, as fast as it can go."""

import json
from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from croupier.cli.failure import fail, warn
from croupier.cli.model import Model, load_reader
from croupier.cli.options import (
    ENGLISH,
    DataOption,
    HouseOption,
    JsonFlag,
    LanguageOption,
    SettingsOption,
    camera_settings,
    load_house,
)

if TYPE_CHECKING:
    from croupier.app import Replay
    from croupier.game.play.state import Verdict
    from croupier.table.inputs.overhead import Shown
    from vision.read.detector import Detector
    from vision.sources.frames import Source

Event = dict[str, Any]
_SIGHTINGS = {"face up": "card", "stop card": "stop_card"}
"""The kinds of sighting whose event has another name."""


class View(StrEnum):
    sabot = "sabot"
    table = "table"


def _card(event: str, time: float, card: str, hand: str | None, confidence: float) -> Event:
    return {"event": event, "t": round(time, 3), "card": card, "hand": hand, "confidence": round(confidence, 4)}


def _sabot(source: "Source", reader: "Detector") -> Iterator[Event]:
    from vision.sabot.watcher import SabotWatcher
    from vision.sources.frames import watched

    for _, sightings in watched(source.patiently(), SabotWatcher(reader)):
        for seen in sightings:
            yield _card(_SIGHTINGS.get(seen.kind, seen.kind), seen.time, seen.card, None, seen.confidence)


def _table(source: "Source", reader: "Detector", table: "Replay") -> Iterator[Event]:
    from vision.overhead.watcher import OverheadWatcher
    from vision.sources.frames import watched

    time, watcher, told = 0.0, OverheadWatcher(reader), set[str]()
    for time, scenes in watched(source.thinned(watcher.wants).patiently(), watcher):
        yield from (_at_the_table(time, news) for news in table.saw(scenes))
        for line in set(table.inputs.overhead.troubles) - told:
            told.add(line)
            warn(f"{source.name}: at {time:.0f} s {line}")
    yield from (_at_the_table(time, news) for news in table.finish())
    if table.inputs.overhead.sees_nothing:
        warn(
            f"{source.name}: things came and went, and none was read as a card; check the picture with croupier doctor"
        )


def _at_the_table(time: float, news: "Shown | str | Verdict") -> Event:
    from croupier.game.log import as_json
    from croupier.table.inputs.overhead import Shown

    if isinstance(news, Shown):
        return _card("card", time, news.card, news.hand, news.confidence)
    if isinstance(news, str):
        return {"event": "call", "t": round(time, 3), "text": news}
    return {"event": "coup", "t": round(time, 3), **as_json(news)}


def _for_people(event: Event) -> str:
    match event:
        case {"event": "call"}:
            text = f"  {event['text']}"
        case {"event": "coup"}:
            text = f"Coup {event['coup']}: {event['verdict']}, {event['fault'] or event['winner'] or 'no result'}"
        case {"event": "card"}:
            text = event["card"] + (f" to the {event['hand'].title()}" if event["hand"] else "")
        case {"event": "doubt"}:
            text = "another card may have left"
        case {"event": "plain"}:
            text = "a plain card: the stop card, or a card face up"
        case _:
            text = "the stop card" if event["event"] == "stop_card" else f"{event['card']} was pushed back"
    return f"{event['t']:8.2f} s  {text}"


def watch(
    video: Annotated[str, typer.Argument(metavar="VIDEO", help="A recording, a camera number or a stream URL.")],
    view: Annotated[View, typer.Option(help="Up through the sabot's lip, or down on the table.")],
    house: HouseOption = "standard",
    language: LanguageOption = ENGLISH,
    as_json: JsonFlag = False,
    model: Model = None,
    data: DataOption = None,
    settings: SettingsOption = None,
) -> None:
    """Follow the cards in a recording. Every card is shown; nothing is lit or recorded.

    The table's settings give a USB camera's controls and zones. A recording has those zones only with --data or
    --settings; otherwise the Player's side is the left half.

    Example: croupier watch shoe.mp4 --view sabot
    """
    rules, reader = load_house(house), load_reader(model)
    from vision.errors import VisionError
    from vision.sources.address import is_camera, is_live
    from vision.sources.controls import AS_IT_IS
    from vision.sources.frames import Source

    camera = "sabot" if view is View.sabot else "overhead"
    saved = camera_settings(data, settings) if is_camera(video) or data or settings else None
    try:
        source = Source(video, saved.controls(camera) if saved else AS_IT_IS, warn)
        if source.refusal:
            warn(source.refusal)
        if view is View.sabot:
            events = _sabot(source, reader)
        else:
            from croupier.app import Replay

            zones = saved.with_overhead(video if is_live(video) else None).zones if saved else None
            events = _table(source, reader, Replay(rules, language.value, zones))
        for event in events:
            print(json.dumps(event) if as_json else _for_people(event), flush=True)
    except VisionError as error:
        fail(str(error))
    if source.cut_short:
        warn(f"{video}: cut short at frame {source.delivered} of {source.promised}; copy it again to see the rest")
