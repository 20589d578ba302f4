"""The sabot's end of the link that `link.py` describes."""

import hmac
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import NoReturn

import cv2
import numpy as np
from cryptography import x509
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from croupier.cordless import link
from croupier.cordless.outbox import Outbox, Pairing
from vision.errors import VisionError
from vision.sighting import UNREAD, Sighting
from vision.sources.health import CameraHealth
from vision.sources.photos import jpeg

_HOLD_S = 0.04
"""How long a question is held for a card to come. A press at the table waits for at most twice this."""
_RETRY_S = 0.5
_WATCH_S = 0.05
"""Less than any card takes to leave, so that a gap is marked before the first card after it."""
_PICTURE_SIDES = (320, 240, 160, 80)
"""Pixels. The first at which the picture fits is sent."""


def pair(address: str, code: str) -> Pairing:
    """Raises VisionError."""
    with _connected(address, "the code was refused; type the one that the table shows now") as (table, certificate):
        shown, proof = link.pass_and_proof(code, certificate)
        table.send(shown)
        if not hmac.compare_digest(str(table.recv(link.PATIENCE_S)).encode(), proof.encode()):
            raise VisionError(f"{address}: this is not the table that showed the code; check the address")
    return Pairing(address, certificate, shown)


class Sender:
    def __init__(self, outbox: Outbox, pairing: Pairing) -> None:
        self._outbox, self._pairing = outbox, pairing
        self._mark_a_gap()

    def keep(self, sighting: Sighting) -> None:
        self._outbox.put(link.seal(replace(sighting, picture=_small(sighting.picture)), self._pairing.certificate))

    def run(self, health: Callable[[], CameraHealth], say: Callable[[str], object]) -> NoReturn:
        """`say` takes a line at each change in the link."""
        stopping = threading.Event()
        threading.Thread(target=self._watch, args=(health, stopping), name="sabot's camera", daemon=True).start()
        try:
            self._send(health, say)
        finally:
            stopping.set()

    def _mark_a_gap(self) -> None:
        doubt = Sighting(UNREAD, 0, 0, kind="doubt")
        self._outbox.put(link.seal(doubt, self._pairing.certificate), gap=True)

    def _watch(self, health: Callable[[], CameraHealth], stopping: threading.Event) -> None:
        """Marks the end of each spell in which the camera saw nothing, in its place among the cards."""
        was_live = True
        while not stopping.is_set():
            with suppress(VisionError):  # `_send` tells of a failed disk, and the mark is tried again.
                if (is_live := health().state == "live") and not was_live:
                    self._mark_a_gap()
                was_live = is_live
            stopping.wait(_WATCH_S)

    def _send(self, health: Callable[[], CameraHealth], say: Callable[[str], object]) -> NoReturn:
        said = ""
        while True:
            try:
                with self._linked() as table:
                    say(said := f"{self._pairing.address}: linked")
                    while True:
                        oldest = self._outbox.after(str(table.recv(link.PATIENCE_S)), _HOLD_S)
                        answer = link.Reply(run=self._outbox.run, now=time.monotonic(), camera=health(), oldest=oldest)
                        table.send(answer.model_dump_json())
            except VisionError as error:
                if said != str(error):
                    say(said := str(error))
            time.sleep(_RETRY_S)

    @contextmanager
    def _linked(self) -> Iterator[ClientConnection]:
        address, again = self._pairing.address, "pair again with --code"
        with _connected(address, f"the table no longer knows this sabot; {again}") as (table, certificate):
            if certificate != self._pairing.certificate:
                raise VisionError(f"{address}: this is not the table that was paired; check the address, or {again}")
            table.send(self._pairing.shown)
            table.recv(link.PATIENCE_S)
            yield table


@contextmanager
def _connected(address: str, if_refused: str) -> Iterator[tuple[ClientConnection, x509.Certificate]]:
    """The caller judges the certificate. Its dates and names are not checked: a plinth may not know the date."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.check_hostname, tls.verify_mode = False, ssl.CERT_NONE
    try:
        # Compression would undo the padding that hides a card.
        with connect(
            f"wss://{address}/",
            ssl=tls,
            subprotocols=link.VERSIONS,
            compression=None,
            proxy=None,
            ping_interval=None,
            open_timeout=link.PATIENCE_S,
            close_timeout=_RETRY_S,
        ) as table:
            assert isinstance(table.socket, ssl.SSLSocket)
            yield table, x509.load_der_x509_certificate(table.socket.getpeercert(binary_form=True) or b"")
    except (OSError, ValueError, WebSocketException) as error:
        is_refused = isinstance(error, ConnectionClosed) and error.rcvd and error.rcvd.code == link.REFUSED
        silent = "no link; check the Wi-Fi, and that a table of this version runs there with --sabot cordless"
        raise VisionError(f"{address}: {if_refused if is_refused else silent}") from None


def _small(picture: bytes | None) -> bytes | None:
    if not picture or len(picture) <= link.MOST_PICTURE_BYTES:
        return picture
    pixels = cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_COLOR)
    smaller = () if pixels is None else (jpeg(pixels, side) for side in _PICTURE_SIDES)
    return next((each for each in smaller if len(each) <= link.MOST_PICTURE_BYTES), None)
