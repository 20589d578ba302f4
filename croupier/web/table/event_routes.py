"""The stream of events, and the call for the supervisor that goes out on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, BeforeValidator, Field

from croupier.events.broker import HEARTBEAT_S
from croupier.events.publisher import Publisher
from croupier.events.store import Store, StreamError
from croupier.events.stream import Stream, Summons
from croupier.game.text import Refused, Text
from croupier.table.station import Station
from croupier.web.common.app import Denied, problems
from croupier.web.table.desk import At, only, require

router = APIRouter(responses=problems(507))

MOST_READERS = 100
_AT_ONCE = 500
"""Events that are read from the disk and sent together."""
_STREAM = "text/event-stream"
_REPLIES = problems(429) | {200: {"description": "A stream.", "content": {_STREAM: {"schema": {"type": "string"}}}}}


@dataclass
class Feed:
    stream: Stream
    publisher: Publisher | None = None
    readers: list[bool] = field(default_factory=list)
    """For each who is following over HTTP, whether it is a pit."""


async def _feed(request: Request) -> Feed:
    feed: Feed = request.app.state.feed
    return feed


Fed = Annotated[Feed, Depends(_feed)]


@router.get("/events", dependencies=only("display"), response_class=StreamingResponse, responses=_REPLIES)
async def events(
    desk: At,
    feed: Fed,
    request: Request,
    last_event_id: Annotated[int | None, Header(ge=0, lt=2**53), BeforeValidator(lambda given: given or None)] = None,
    after: Annotated[int | None, Query(ge=0, lt=2**53, description="Serves as Last-Event-ID at first.")] = None,
    stream: Annotated[str | None, Query(max_length=40, description="The stream that the id is of.")] = None,
    follow: Annotated[bool, Query(description="If false, the reply ends with the latest event.")] = True,
    pit: Annotated[bool, Query(description="The reader hears a call for the supervisor.")] = False,
) -> StreamingResponse:
    """Server-sent events, from the next on. After the id 0, they start from the séance's first.

    The reply never ends, unless `follow` is false.
    """
    if len(feed.readers) >= MOST_READERS:
        raise Denied(429, Text("{most} programs follow the table already. Use a broker", most=MOST_READERS))
    await run_in_threadpool(feed.stream.flush)
    store, asked = feed.stream.store, after if last_event_id is None else last_event_id
    last = store.last
    start = last if asked is None else await run_in_threadpool(store.resumed, asked * (stream in (None, store.id)))

    async def lines() -> AsyncIterator[str]:
        feed.readers.append(pit)
        try:
            async for text in _sent(feed.stream, store, start, follow):
                if not desk.access.allows(request, "display"):  # Its token has been revoked.
                    return
                yield text
        finally:
            feed.readers.remove(pit)

    headers = {"croupier-stream": store.id, "croupier-last": str(last), "x-accel-buffering": "no"}
    return StreamingResponse(lines(), headers=headers, media_type=_STREAM)


async def _sent(stream: Stream, store: Store, sent: int, follow: bool) -> AsyncIterator[str]:
    """A reader that stalls holds up only this task. A comment shows a quiet table to be alive."""
    loop, stirred = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(stirred.set)

    with stream.reader(wake), suppress(StreamError):
        while not stream.has_hung_up and stream.store is store:
            stirred.clear()
            if sent < store.last:
                found = await run_in_threadpool(store.after, sent, _AT_ONCE)
                sent = found[-1].id
                yield "".join(f"id: {event.id}\ndata: {event.body}\n\n" for event in found)
            elif not follow:
                return
            else:
                try:
                    await asyncio.wait_for(stirred.wait(), HEARTBEAT_S)
                except TimeoutError:
                    yield ": alive\n\n"


class SummonsBody(BaseModel):
    state: Summons
    by: Annotated[str, Field(max_length=100)] = ""
    """The supervisor who is coming."""


class CallStanding(SummonsBody):
    heard: bool
    """Whether a pit is listening now."""


@router.get("/supervisor", dependencies=only("croupier"))
async def summons(feed: Fed) -> CallStanding:
    return _standing(feed)


@router.put("/supervisor", dependencies=only("croupier"))
def summon(desk: At, feed: Fed, given: SummonsBody, request: Request, later: BackgroundTasks) -> CallStanding:
    """Calls the supervisor, or takes the call back. Only he can say that he is coming."""
    is_coming, table = given.state == "coming", desk.station.table
    if is_coming:
        require(desk, request, "supervisor")
    is_news = feed.stream.summons["state"] != given.state
    feed.stream.summon(given.state, given.by if is_coming else "")
    if is_news and given.state != "none":
        table.note(Text("{name} is coming", name=given.by) if is_coming else Text("Supervisor called"), "table")
    if is_news and given.state == "called":
        later.add_task(_keep_the_video, desk.station)
    return _standing(feed)


def _keep_the_video(station: Station) -> None:
    """Of the last coup dealt and the one before, since a guest may speak up only as the next cards come."""
    with suppress(Refused):  # There is no camera, or no such coup in its last minutes.
        if before := station.clips.ask() - 1:
            station.clips.ask(before)


def _standing(feed: Feed) -> CallStanding:
    return CallStanding(
        **feed.stream.summons, heard=any(feed.readers) or bool(feed.publisher and feed.publisher.has_a_pit)
    )
