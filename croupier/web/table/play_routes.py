"""The routes of play. Every reply, sound and pushed message is made from the public view."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response, WebSocket, WebSocketDisconnect
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, StrictInt

from croupier.config.wordings import house_words
from croupier.game.notation.parsing import parse_amount, parse_entry
from croupier.game.play.entries import Approval, Flag, Unseal
from croupier.game.rules.irregularities import IRREGULARITIES
from croupier.game.text import Language, Refused, Text
from croupier.parts import Choice
from croupier.table.intent import caution, for_its_coup
from croupier.table.paying import PayoutView, payouts_on
from croupier.table.table import Table
from croupier.table.view import Coups, PublicView
from croupier.voice.engines import Name, voice_in_use
from croupier.voice.script import Listener, Room, aloud, speech
from croupier.web.common.app import Denied, Spoken, problems
from croupier.web.table.desk import At, Desk, only, require
from croupier.web.table.touch import for_touch

router = APIRouter()

_BY_EYE = (
    "early_card",
    "card_returned",
    "face_up_in_sabot",
    "stuck_cards",
    "exposed_card",
    "dropped_card",
    "card_switched",
)


class EntryRequest(BaseModel):
    entry: Annotated[str, Field(max_length=2000, examples=["P:4H"])]
    id: Annotated[str, Field(min_length=1, max_length=200)] | StrictInt | None = None
    """Makes a retry count once."""
    by: Annotated[str, Field(max_length=100)] = ""
    reason: Annotated[str, Field(max_length=500)] = ""
    age: Annotated[float, Field(ge=0, le=86_400)] | None = None
    """Seconds since the press, if it was held up. It is refused if play has overtaken it."""
    coup: Annotated[int, Field(ge=1)] | None = None
    """The coup that it is meant for. It is refused once a later one has begun."""
    revision: Annotated[int, Field(ge=0)] | None = None
    """That of the view which it was made from. It is refused if anything has been entered since."""
    typed: bool = True
    """False if a button made it. A refusal then names buttons, and not entries."""
    source: Literal["api", "pit"] = "api"
    """Where it was made, for the record of a table with no PINs. With PINs, the sender's role is recorded."""
    seen: Coups | None = None
    """`offers.coups` of the view that it was made from. The table works out from these which coup it is meant for."""
    ask_first: bool = False
    """If it is costly, such as a void, nothing is entered and the reply is 409 with a warning."""


class CautionReply(BaseModel):
    detail: str
    accept: str
    """The words for a button that sends the entry again, without `ask_first`."""
    reason: str | None
    """If the entry should be signed, the reason to propose."""


class EntryReply(BaseModel):
    repeated: bool
    table: PublicView


class About(BaseModel):
    voice: Name
    problems: list[str]
    """With the settings, the voice or the pictures."""
    addresses: list[str]
    picture_days: int
    picture_megabytes: int
    has_setup: bool
    is_new: bool
    """Nothing has been set up or entered yet."""
    irregularities: list[Choice]
    """Those that no camera sees, and that a croupier reports."""


@router.post(
    "/entries",
    dependencies=only("croupier"),
    response_model=EntryReply,
    responses=problems(507) | {409: {"model": CautionReply}},
)
def enter(desk: At, given: EntryRequest, request: Request, language: Spoken) -> EntryReply | Response:
    """Answers once the entry is on the disk. A misdeal is an accepted entry."""
    entry, coup = parse_entry(given.entry), given.coup
    if isinstance(entry, Unseal | Approval):
        require(desk, request, "supervisor")
    inputs, source = desk.station.inputs, desk.access.role(request) if desk.access.has_pins else None
    id = None if given.id is None else f"api:{given.id}"
    if given.seen:
        entry, coup = for_its_coup(entry, given.seen)
    found = caution(inputs.table.game, entry, is_behind=bool(inputs.table.held)) if given.ask_first else None
    if found and not _is_stored(inputs.table, id):
        words = house_words(inputs.table.game.house)
        detail, accept = (text.reworded(words).say(language) for text in (found.warning, found.accept))
        reason = None if found.reason is None else found.reason.reworded(words).say(language)
        return JSONResponse(CautionReply(detail=detail, accept=accept, reason=reason).model_dump(), 409)
    try:
        more = given.model_dump(include={"by", "reason", "age", "revision"})
        stored = inputs.submit(str(entry), source or given.source, id=id, coup=coup, **more)
    except Refused as refusal:
        raise (refusal if given.typed else Refused(for_touch(refusal.text))) from None
    return EntryReply(repeated=not stored, table=inputs.table.view(language))


def _is_stored(table: Table, id: str | None) -> bool:
    with table.lock:
        return id is not None and table.journal.with_id(id) is not None


@router.get("/table", dependencies=only("display"))
async def view(desk: At, language: Spoken) -> PublicView:
    """What the table may know now."""
    return desk.station.table.view(language)


@router.get("/payouts", dependencies=only("croupier"))
async def payouts(desk: At, language: Spoken, stake: Annotated[str, Query(max_length=30)]) -> list[PayoutView]:
    """What this stake is paid on each of punto banco's bets, and what the coup in hand makes of that bet."""
    return payouts_on(parse_amount(stake), desk.station.table.game, language)


@router.get("/health", dependencies=only("croupier"))
def health(desk: At) -> dict[str, Any]:
    return desk.station.health()


@router.get("/about", dependencies=only("croupier"))
def about(desk: At, language: Spoken) -> About:
    settings, speaker, pictures = desk.settings, desk.speakers[language], desk.station.pictures
    words = house_words(desk.station.table.game.house)
    others = (voice_in_use(settings, language).problem, speaker.problem, pictures.problem if pictures else None)
    return About(
        voice=speaker.engine,
        problems=[*settings.problems, *filter(None, others)],
        addresses=list(desk.addresses),
        picture_days=settings.picture_days,
        picture_megabytes=settings.picture_megabytes,
        has_setup=desk.setup is not None,
        is_new=desk.setup is not None and desk.setup.is_new(desk.station),
        irregularities=[
            Choice(entry=str(Flag(code)), label=IRREGULARITIES[code].what.reworded(words).say(language))
            for code in _BY_EYE
        ],
    )


@router.get("/lamps", dependencies=only("display"))
def lamps(desk: At) -> dict[str, Any]:
    """What the virtual board shows, decoded from the bytes that it was sent."""
    return desk.station.lights.view()


@router.get("/pictures/sabot", dependencies=only("croupier"), response_class=Response, responses=problems(404))
def picture(desk: At) -> Response:
    camera = desk.station.cameras.get("sabot")
    jpeg = camera.picture() if camera else None
    _require_open_play(desk)
    if not jpeg:
        raise Denied(404, Text("there is no live picture. See /api/health"))
    return Response(jpeg, media_type="image/jpeg")


@router.get("/pictures/stitched", dependencies=only("croupier"), response_class=Response, responses={204: {}})
def stitched(desk: At) -> Response:
    """The last card to leave the sabot, as it was joined from the camera's frames. 204 if there is none."""
    jpeg = desk.station.inputs.stitched
    _require_open_play(desk)
    return Response(jpeg, media_type="image/jpeg") if jpeg else Response(status_code=204)


def _require_open_play(desk: At) -> None:
    if not desk.station.table.game.open:
        raise Denied(403, Text("the sabot's picture shows face-down cards, so discreet play has none"))


@router.get("/voice", dependencies=only("display"), response_class=Response, responses={204: {}})
def voice(
    desk: At,
    request: Request,
    language: Spoken,
    to: Listener = "room",
    say: Annotated[list[str] | None, Query()] = None,
) -> Response:
    """The current call as a WAV file. 204 if there is nothing to say, or the browser must say it.

    For the room, `say` picks some of the current announcements.
    """
    if to == "earpiece":
        require(desk, request, "croupier")

    def now() -> str | None:
        view, misdeals_aloud = desk.station.table.view(language), desk.settings.misdeals_aloud
        if to == "room" and say:
            return " ".join(said for said in aloud(view, misdeals_aloud) if said in say)
        return speech(view, misdeals_aloud)[to]

    wav = (text := now()) and desk.speakers[language].wav(text, lambda: now() == text)
    return Response(wav, media_type="audio/wav") if wav else Response(status_code=204)


@router.post("/voice", dependencies=only("display"), status_code=204)
async def prepare_voice(desk: At, language: Spoken) -> None:
    """Has the common phrases made ready."""
    desk.speakers[language].prepare()


@router.websocket("/live")
async def live(desk: At, socket: WebSocket, language: Spoken) -> None:
    """The table only raises a flag. A browser that stalls holds up nothing but this task, and then gets the latest."""
    if not desk.access.allows(socket, "display"):
        return await socket.close()
    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    room = Room(desk.settings.misdeals_aloud)

    def raise_flag(_: PublicView) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(changed.set)

    async def send() -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while await changed.wait() and desk.access.allows(socket, "display"):
                changed.clear()
                await socket.send_json(_message(desk, language, room))
            await socket.close()

    await socket.accept()
    stop_listening = desk.station.table.listen(raise_flag)
    sender = asyncio.create_task(send())
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
    finally:
        sender.cancel()
        stop_listening()


def _message(desk: Desk, language: Language, room: Room) -> dict[str, Any]:
    view = desk.station.table.view(language)
    news = room.news(view)
    return {
        "table": view.model_dump(mode="json"),
        "lamps": desk.station.lights.view(),
        "speech": speech(view, desk.settings.misdeals_aloud) | {"room": " ".join(news) or None},
        "announce": news,
        "voice": desk.speakers[language].engine,
    }
