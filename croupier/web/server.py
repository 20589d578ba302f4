"""Runs an application on a thread of its own."""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import uvicorn
from starlette.types import ASGIApp

from croupier.web.guard import MAX_BODY

LOOPBACK = "127.0.0.1"


class CannotListen(Exception):
    """One line that names the port, the cause and the next step."""


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        return socket.create_server((host, port))
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error
        raise CannotListen(f"cannot listen on {host} port {port}: {cause}. Give another with --port") from None


@contextmanager
def serving(app: ASGIApp, listener: socket.socket) -> Iterator[str]:
    """Gives the address. Requests that come before the thread is ready wait in the socket's queue."""
    host, port = listener.getsockname()[:2]
    # Inherited by each connection. Without it a reply's second packet waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app, log_level="error", access_log=False, lifespan="off", ws_max_size=MAX_BODY, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        yield f"http://{host}:{port}"
    finally:
        server.should_exit = True
        thread.join(10)
