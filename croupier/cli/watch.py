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
    from vision.read.reader import Reader
    from vision.sources.frames import Source

Event = dict[str, Any]
_SIGHTINGS = {"card": "card", "face up": "card", "stop card": "stop_card", "returned": "returned"}


class View(StrEnum):
    sabot = "sabot"
    table = "table"


def _card(event: str, time: float, card: str, hand: str | None, confidence: float) -> Event:
    return {"event": event, "t": round(time, 3), "card": card, "hand": hand, "confidence": round(confidence, 4)}


def _sabot(source: "Source", reader: "Reader") -> Iterator[Event]:
    from vision.sabot.watcher import SabotWatcher
    from vision.sources.frames import watched

    for _, sightings in watched(source.patiently(), SabotWatcher(reader)):
        yield from (_card(_SIGHTINGS[seen.kind], seen.time, seen.card, None, seen.confidence) for seen in sightings)


def _table(source: "Source", reader: "Reader", table: "Replay") -> Iterator[Event]:
    from croupier.game.log import as_json
    from vision.overhead.events import Cleared, FaceShown
    from vision.overhead.watcher import OverheadWatcher
    from vision.sighting import UNREAD
    from vision.sources.frames import watched

    unread: dict[int, FaceShown] = {}
    for time, events in watched(source.patiently(), OverheadWatcher(reader)):
        for event in events:
            # One event a card, so a card that may yet be read is told of only when it has gone unread.
            if isinstance(event, FaceShown) and event.card == UNREAD:
                unread[event.id] = event
            elif isinstance(event, FaceShown):
                unread.pop(event.id, None)
                yield _card("card", time, event.card, event.side, event.confidence)
            elif isinstance(event, Cleared):
                yield from (_card("card", time, UNREAD, face.side, 0) for face in unread.values())
                unread.clear()
        for told in table.saw(events, time):
            details = {"text": told} if isinstance(told, str) else as_json(told)
            yield {"event": "call" if isinstance(told, str) else "coup", "t": round(time, 3), **details}


def _for_people(event: Event) -> str:
    match event:
        case {"event": "call"}:
            text = f"  {event['text']}"
        case {"event": "coup"}:
            text = f"Coup {event['coup']}: {event['verdict']}, {event['fault'] or event['winner'] or 'no result'}"
        case {"event": "card"}:
            text = event["card"] + (f" to the {event['hand'].title()}" if event["hand"] else "")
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

    A USB camera is set as the table's settings say.

    Example: croupier watch shoe.mp4 --view sabot
    """
    rules, reader = load_house(house), load_reader(model)
    from vision.errors import VisionError
    from vision.sources.address import is_camera
    from vision.sources.controls import AS_IT_IS
    from vision.sources.frames import Source

    camera = "sabot" if view is View.sabot else "overhead"
    try:
        source = Source(video, camera_settings(data, settings).controls(camera) if is_camera(video) else AS_IT_IS, warn)
        if source.refusal:
            warn(source.refusal)
        if view is View.sabot:
            events = _sabot(source, reader)
        else:
            from croupier.app import Replay

            events = _table(source, reader, Replay(rules, language.value))
        for event in events:
            print(json.dumps(event) if as_json else _for_people(event), flush=True)
    except VisionError as error:
        fail(str(error))
    if source.cut_short:
        warn(f"{video}: cut short at frame {source.delivered} of {source.promised}; copy it again to see the rest")
