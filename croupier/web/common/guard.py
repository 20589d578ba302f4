"""Keeps other sites out, and requests small.

A page from anywhere can make a browser post to loopback or open a socket there, and can point its own name at
127.0.0.1. So the Host must be ours on every request, and an Origin, where there is one, must be that same Host.
"""

import socket
from collections.abc import Callable
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 16_384

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}


def is_loopback(host: str) -> bool:
    return host in ("127.0.0.1", "localhost", "::1")


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def names_for(host: str) -> Callable[[str], bool]:
    """Which Host headers are ours when we listen there. Another site can point only a name at us, never a number."""
    if is_loopback(host):
        return is_loopback
    # Tablets find the machine by its own name, with .local after it where it announces itself.
    short = (own := socket.gethostname().lower()).partition(".")[0]
    names = {host.lower(), own, short, f"{short}.local"}
    return lambda name: is_loopback(name) or name.removesuffix(".") in names or name.replace(".", "").isdigit()


class Guard:
    def __init__(self, app: ASGIApp, is_ours: Callable[[str], bool] = is_loopback, most_bytes: int = MAX_BODY) -> None:
        self._app, self._is_ours, self._most = app, is_ours, most_bytes

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        refusal = self._refusal(Headers(scope=scope))
        if scope["type"] == "websocket":
            return await (send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send))
        if refusal:
            return await JSONResponse({"detail": refusal}, 403)(scope, receive, send)
        body = await _body(receive, self._most)
        if body is None:
            too_big = JSONResponse({"detail": f"a request holds at most {self._most:,} bytes. Send one entry"}, 413)
            return await too_big(scope, receive, send)
        if body:
            # `curl -d` labels JSON as a form, and every body here is JSON.
            MutableHeaders(scope=scope)["content-type"] = "application/json"
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        return await self._app(scope, replay, with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        try:
            if not self._is_ours(urlsplit(f"//{host}").hostname or ""):
                return "this is not the table's address. Use the one that it printed when it started"
            if origin is not None and urlsplit(origin.lower()).netloc != host:
                return "other sites may not use the table. Open its own page"
        except ValueError:
            return "the Host or Origin header is malformed"
        return None


async def _body(receive: Receive, most: int) -> bytes | None:
    body = b""
    while len(body) <= most:
        message = await receive()
        body += message.get("body", b"")
        if not message.get("more_body"):
            return body if len(body) <= most else None
    return None
