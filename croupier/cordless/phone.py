"""A phone or a tablet as the overhead camera. Its page posts one JPEG at a time, and is told nothing in return.

It posts, and opens no WebSocket, because iOS refuses one to a certificate that its user has only accepted by hand.
"""

import hmac
import io
import math
import secrets
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated, Any

import cv2
import numpy as np
from fastapi import Query, Request
from PIL import Image as Pillow

from croupier.config.files import replace_file
from croupier.cordless.door import hosts_of, keeping, open_door, own_certificate
from croupier.game.text import Text
from croupier.table.station import Invitation
from croupier.web.common.app import App, Denied
from croupier.web.common.server import Tls, serving
from vision.crops import Image
from vision.errors import VisionError
from vision.sources.camera import OverheadCamera
from vision.sources.health import TROUBLE

PORT = 8401
MOST_BYTES = 2_000_000
MOST_SIDE = 3840
LEAST_SIDE = 120
MOST_RATE = 30
_GONE_S = 10.0
"""A silent phone is first frozen, as any camera is, and after this long absent."""
_TURN_S = 2.0
"""How long a phone must be silent before another may take its place."""


class Phone:
    """The frames that are posted. Each pass over them ends when the phone has gone."""

    is_recording = False

    def __init__(self, folder: Path, source: str) -> None:
        self.name, self._folder, self._source = "phone", folder, source
        self._open, self._changed = ExitStack(), threading.Condition()
        self._urls: list[str] = []
        self._pass = self._sender = ""
        self._heard, self._closed = -math.inf, False
        self._jpeg: bytes | None = None

    def listen(self) -> None:
        """Raises VisionError. It may be called again."""
        with self._changed, keeping(self._folder), ExitStack() as opened:
            if self._urls or self._closed:
                return
            door = opened.enter_context(open_door(self._source, PORT))
            host, port = door.getsockname()
            own_certificate(certificate := self._folder / "phone.pem", hosts_of(door))
            with suppress(FileNotFoundError):
                self._pass = (self._folder / "phone.key").read_text("ascii", "ignore").strip()
            if not self._pass:
                self.invite_another()
            opened.enter_context(serving(self._app(host), door, Tls(certificate, None)))
            self._urls, self._open = [f"https://{host}:{port}/" for host in hosts_of(door)], opened.pop_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._open.close()

    def invitation(self) -> Invitation | None:
        # A fragment is never sent in a request, so the pass stands in no log.
        return Invitation(tuple(f"{url}#{self._pass}" for url in self._urls)) if self._urls else None

    def invite_another(self) -> None:
        replace_file(self._folder / "phone.key", key := secrets.token_hex(16))
        self._pass = key

    def connected(self, patience_s: float = 1) -> "Phone":
        self.listen()
        with self._changed:
            if not self._changed.wait_for(lambda: self._jpeg or self._closed, patience_s):
                raise VisionError(
                    "phone: none is sending; scan its QR code, and press Start. Meanwhile, enter cards by hand"
                )
        return self

    def patiently(self) -> "Phone":
        """As for a `Source`. A slow reader only skips frames, which costs nothing from above."""
        return self

    def __iter__(self) -> Iterator[tuple[Image, float]]:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._jpeg or self._closed, _GONE_S)
                jpeg, heard, self._jpeg = self._jpeg, self._heard, None
            if jpeg is None or self._closed:
                return
            if (frame := cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)) is not None:
                yield frame, heard

    def _app(self, host: str) -> App:
        app = App("croupier camera", host, {}, most_bytes=MOST_BYTES)

        @app.post("/frames", status_code=204)
        async def frames(request: Request, sender: Annotated[str, Query(max_length=100)]) -> None:
            if not hmac.compare_digest(
                request.headers.get("authorization", "").encode(), f"Bearer {self._pass}".encode()
            ):
                raise Denied(401, Text("this code is no longer good. Scan the table's QR code again"))
            self._take(sender, await request.body())

        app.add_pages(Path(__file__).parent / "static", "/phone", ["/"])
        return app

    def _take(self, sender: str, jpeg: bytes) -> None:
        with self._changed:
            waited = time.monotonic() - self._heard
            if sender != self._sender and waited < _TURN_S:
                raise Denied(409, Text("another device is this table's camera. Stop that one first"))
            if waited < 1 / MOST_RATE:
                raise Denied(429, Text("send at most {most} frames a second", most=MOST_RATE))
            if not _is_frame(jpeg):
                raise Denied(
                    422, Text("a frame is a JPEG of {least} to {most} pixels a side", least=LEAST_SIDE, most=MOST_SIDE)
                )
            self._sender, self._jpeg, self._heard = sender, jpeg, time.monotonic()
            self._changed.notify_all()


def _is_frame(jpeg: bytes) -> bool:
    """From its header alone."""
    with suppress(OSError, Pillow.DecompressionBombError), Pillow.open(io.BytesIO(jpeg), formats=["JPEG"]) as frame:
        return LEAST_SIDE <= min(frame.size) <= max(frame.size) <= MOST_SIDE
    return False


class PhoneCamera(OverheadCamera):
    troubles = TROUBLE | {
        "absent": "it was lost; check its Wi-Fi and its battery",
        "frozen": "the picture has stopped; wake the phone, and check its Wi-Fi",
        "slow": "too few frames a second; add light, bring the Wi-Fi nearer, or let the phone cool",
    }

    def __init__(self, folder: Path, source: str, *callbacks: Any, **given: Any) -> None:
        phone = self._phone = Phone(folder, source)
        self.invitation, self.invite_another = phone.invitation, phone.invite_another
        given["open_source"] = lambda _: phone.connected()
        super().__init__(phone.name, *callbacks, **given)

    def start(self) -> None:
        with suppress(VisionError):  # The camera's own thread tries again, and tells why it cannot.
            self._phone.listen()
        super().start()

    def stop(self) -> None:
        self._stopping.set()
        self._phone.close()
        super().stop()
