"""The table's end of the link that `link.py` describes. To the station it is a sabot camera that has no picture."""

import hashlib
import hmac
import logging
import math
import ssl
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cryptography.fernet import InvalidToken
from cryptography.hazmat.primitives.asymmetric import rsa
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from websockets.exceptions import WebSocketException
from websockets.sync.server import Server, ServerConnection, serve

from croupier.config.files import replace_file
from croupier.cordless import link
from croupier.cordless.clocks import Clocks
from croupier.cordless.door import hosts_of, keeping, open_door, own_certificate
from croupier.game.notation.parsing import parse_card
from croupier.game.text import Refused
from croupier.table.inputs.relay import Relayed
from croupier.table.station import Invitation
from vision.crops import Image
from vision.errors import VisionError
from vision.sighting import UNREAD, Sighting
from vision.sources.health import STALE_S, CameraHealth

NAME = "cordless"
_CHECK_S = 0.2
_MOST_BYTES = 100_000
_UNPAIRED = f"{NAME}: no sabot is paired yet; run croupier sabot with the code on the set-up page"
_DOWN = f"{NAME}: no link to the sabot; check its power and Wi-Fi. Its cards are kept: play on, or enter them by hand"
_QUIET = logging.Logger(__name__, logging.CRITICAL)
"""A failed handshake is a stranger's or a weak signal's doing, and health says all that matters of it."""


class CordlessSabot:
    """`on_news` answers whether the sighting is on the disk."""

    def __init__(
        self, folder: Path, source: str, on_news: Callable[[Relayed], bool], on_health: Callable[[CameraHealth], None]
    ) -> None:
        self._folder, self._source, self._on_news, self._on_health = folder, source, on_news, on_health
        self._paired_file, self._code = folder / "sabot.key", link.new_code()
        self._paired: list[str] = []
        """The digest of the sabot's pass, and our proof."""
        self._server: Server | None = None
        self._addresses: tuple[str, ...] = ()
        self._cannot_listen: str | None = None
        self._sabot: ServerConnection | None = None
        self._heard, self._camera = -math.inf, CameraHealth(NAME, "starting", None, None)
        self._clocks = Clocks(folder / "sabot.clock")
        self._turn, self._stopping = threading.Lock(), threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="cordless sabot", daemon=True)

    def start(self) -> None:
        self._on_news(Relayed(-math.inf))
        self._listen()
        self._watcher.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._watcher.is_alive():
            self._watcher.join()
        self._drop()
        if self._server:
            self._server.shutdown()
        with self._turn:  # No news comes after this returns.
            pass

    def health(self) -> CameraHealth:
        silence, camera = time.monotonic() - self._heard, self._camera
        age = silence + (camera.age or 0) if math.isfinite(silence) else None
        if silence > STALE_S:
            return CameraHealth(NAME, "absent", age, self._cannot_listen or (_DOWN if self._paired else _UNPAIRED))
        return replace(camera, source=NAME, age=age)

    def invitation(self) -> Invitation | None:
        return Invitation(self._addresses, self._code) if self._addresses and not self._paired else None

    def invite_another(self) -> None:
        self._paired_file.unlink(missing_ok=True)
        self._paired, self._code = [], link.new_code()
        self._drop()

    def picture(self) -> None:
        return None

    frame = picture

    def copies(self, seconds: float) -> Iterator[tuple[Image, float]]:
        return iter(())

    def _listen(self) -> None:
        try:
            with keeping(self._folder):
                self._certificate = own_certificate(pem := self._folder / "sabot.pem")
                self._key = load_pem_private_key(pem.read_bytes(), None)
                (tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(pem)
                # The sabot reads on one thread and writes on another, and a ticket that comes just then can stall it.
                tls.num_tickets = 0
                with suppress(FileNotFoundError):
                    self._paired = self._paired_file.read_text("ascii", "ignore").split()[1:]
            door = open_door(self._source, link.PORT)
        except VisionError as error:
            self._cannot_listen = str(error)
            return
        self._addresses, self._cannot_listen = tuple(f"{host}:{door.getsockname()[1]}" for host in hosts_of(door)), None
        self._server = serve(
            self._greet,
            sock=door,
            ssl=tls,
            subprotocols=link.VERSIONS,
            compression=None,
            ping_interval=None,
            open_timeout=link.PATIENCE_S,
            close_timeout=_CHECK_S,
            max_size=_MOST_BYTES,
            logger=_QUIET,
        )
        threading.Thread(target=self._server.serve_forever, name="sabot's door", daemon=True).start()

    def _watch(self) -> None:
        told, started = None, time.monotonic()
        while not self._stopping.wait(_CHECK_S):
            if not self._server:
                self._listen()
            health = self.health()
            had_time = health.state != "absent" or time.monotonic() - started > STALE_S
            if had_time and told != (now := (health.state, health.problem, health.warnings)):
                told = now
                self._on_health(health)

    def _drop(self) -> None:
        sabot, self._sabot = self._sabot, None
        if sabot:
            sabot.close()

    def _greet(self, sabot: ServerConnection) -> None:
        with suppress(OSError, ValueError, WebSocketException):
            if not (proof := self._admit(str(sabot.recv(link.PATIENCE_S)))):
                sabot.close(link.REFUSED)
                return
            sabot.send(proof)
            self._drop()
            self._sabot = sabot
            with self._turn:
                self._follow(sabot)

    def _admit(self, shown: str) -> str | None:
        """Our proof, if the pass is the paired sabot's or comes from the code."""
        digest = hashlib.sha256(shown.encode()).hexdigest()
        if self._paired:
            return self._paired[-1] if hmac.compare_digest(digest, self._paired[0]) else None
        expected, proof = link.pass_and_proof(self._code, self._certificate)
        if not hmac.compare_digest(shown.encode(), expected.encode()):
            return None
        replace_file(self._paired_file, f"{link.VERSIONS[0]} {digest} {proof}")
        self._paired = [digest, proof]
        return proof

    def _follow(self, sabot: ServerConnection) -> None:
        stored = ""
        while self._sabot is sabot and not self._stopping.is_set():
            asked = time.monotonic()
            sabot.send(stored)
            answer = link.Reply.model_validate_json(sabot.recv(link.PATIENCE_S))
            self._heard, self._camera = time.monotonic(), answer.camera
            self._clocks.heard(answer.run, answer.now)
            if not (kept := answer.oldest):
                self._on_news(Relayed(asked))
            elif not self._clocks.are_known:
                continue  # The same card comes again, with another reading of the sabot's clock.
            elif self._on_news(
                Relayed(self._clocks.drawn_at(kept), None if kept.gap else self._opened(kept), kept.gap)
            ):
                stored = kept.id
            else:
                self._stopping.wait(_CHECK_S)

    def _opened(self, kept: link.Kept) -> Sighting:
        """A sighting that was damaged on the plinth's disk still counts, as a card that was not read."""
        assert isinstance(self._key, rsa.RSAPrivateKey)
        with suppress(ValueError, InvalidToken, Refused):
            sighting = link.unseal(kept, self._key)
            parse_card(sighting.card)
            return sighting
        return Sighting(UNREAD, 0, 0, id=kept.id)
