"""Keeps other sites out, and requests small.

A page from anywhere can make a browser post to loopback or open a socket there, and can point its own name at
127.0.0.1. So the Host must be ours on every request, and an Origin, where there is one, must be that same Host.
The one exception is a path that is shared, which the origins that the owner has named may read.
"""

import socket
from collections.abc import Callable, Collection
from typing import NamedTuple
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.cors import CORSMiddleware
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


def is_from_elsewhere(headers: Headers) -> bool:
    """Whether another site's page sent the request. Raises ValueError for an Origin that is malformed."""
    return "origin" in headers and urlsplit(headers["origin"].lower()).netloc != headers.get("host", "").lower()


class Shared(NamedTuple):
    paths: Collection[str] = ()
    origins: Collection[str] = ()


class Guard:
    def __init__(
        self,
        app: ASGIApp,
        is_ours: Callable[[str], bool] = is_loopback,
        most_bytes: int = MAX_BODY,
        shared: Shared | None = None,
    ) -> None:
        self._app, self._is_ours, self._most, self._shared = app, is_ours, most_bytes, shared or Shared()
        self._sharing = CORSMiddleware(
            app,
            list(self._shared.origins),
            allow_headers=["authorization", "last-event-id", "cache-control"],
            expose_headers=["croupier-stream", "croupier-last"],
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        may_be_shared = scope.get("method") in ("GET", "OPTIONS") and scope["path"] in self._shared.paths
        is_shared = may_be_shared and headers.get("origin") in self._shared.origins
        refusal = self._refusal(headers, may_be_shared)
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

        return await (self._sharing if is_shared else self._app)(scope, replay, with_headers)

    def _refusal(self, headers: Headers, may_be_shared: bool) -> str | None:
        host = headers.get("host", "").lower()
        try:
            if not self._is_ours(urlsplit(f"//{host}").hostname or ""):
                return "this is not the table's address. Use the one that it printed when it started"
            if is_from_elsewhere(headers) and not may_be_shared:
                return "other sites may not use the table. Open its own page"
            if is_from_elsewhere(headers) and headers["origin"] not in self._shared.origins:
                return (
                    "this site is not among the origins under [events] in the settings. Add it, and restart the table"
                )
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
