"""Runs an application on a thread of its own."""

import ipaddress
import logging
import mimetypes
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from croupier.config.settings import EVERYWHERE, LOOPBACK
from croupier.web.common.guard import MAX_BODY, is_loopback


class CannotListen(Exception):
    """One line that names the address or the port, the cause and the next step."""


class Tls(NamedTuple):
    certificate: Path
    key: Path | None
    """None if the certificate's file holds it."""

    def problem(self) -> str | None:
        try:
            # With no password given, OpenSSL would wait at the terminal for that of an encrypted key.
            ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(self.certificate, self.key, password="")
        except OSError as error:
            cause = (
                "not a PEM certificate with its unencrypted key" if isinstance(error, ssl.SSLError) else error.strerror
            )
            return f"{self.certificate} and its key: {cause}. Check both files"
        return None


def reachable_at(bound: str) -> list[str]:
    """The addresses at which another device can find a server that listens here."""
    if bound != EVERYWHERE:
        return [] if is_loopback(bound) else [bound]
    own = (ipaddress.IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    useful = [str(address) for address in own if not (address.is_loopback or address.is_link_local)]
    # Wi-Fi is mostly 192.168, and the bridges of containers and virtual machines mostly 172.
    return sorted(useful, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        return socket.create_server((host, port))
    except OSError:
        taken = f"port {port} on {host} is in use, or is not allowed. Give another with --port"
        raise CannotListen(host_problem(host) or taken) from None


def host_problem(host: str) -> str | None:
    """Trying it tells a bad address from a bad port on every system, which error numbers do not."""
    try:
        socket.create_server((host, 0)).close()
    except OSError:
        return f"{host} is not an address of this machine. Give one that is, or {EVERYWHERE}"
    return None


@contextmanager
def serving(app: ASGIApp, listener: socket.socket, tls: Tls | None = None) -> Iterator[str]:
    """Gives the address. Requests that come before the thread is ready wait in the socket's queue."""
    host, port = listener.getsockname()[:2]
    # Windows takes these from its registry, where .js is often text/plain, which a browser will not run.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    # Inherited by each connection. Without it a reply's second packet waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    config = uvicorn.Config(
        app,
        log_level="error",
        access_log=False,
        lifespan="off",
        ws_max_size=MAX_BODY,
        timeout_graceful_shutdown=1,
        proxy_headers=False,
        ssl_certfile=tls.certificate if tls else None,
        ssl_keyfile=tls.key if tls else None,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="web", daemon=True)
    thread.start()
    try:
        yield f"http{'s' * bool(tls)}://{LOOPBACK if host == EVERYWHERE else host}:{port}"
    finally:
        # A reader that is slow to leave is cut off after a second. That is meant, and uvicorn would call it an error.
        log, hush = logging.getLogger("uvicorn.error"), lambda record: record.thread != thread.ident
        log.addFilter(hush)
        server.should_exit = True
        thread.join(10)
        log.removeFilter(hush)
