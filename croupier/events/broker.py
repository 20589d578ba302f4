"""What a table and a pit share to speak through an MQTT broker: the topics, and a link that keeps coming back."""

import secrets
import ssl
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from croupier.config.outside import Broker
from croupier.game.text import Refused

HEARTBEAT_S = 1.5
"""A table shows that it is alive this often, over HTTP and through a broker."""
SILENT_S = 5.0
"""Three missed heartbeats, after which the other end is taken to be lost."""
PITS = "croupier/pits"
"""The topic on which a pit shows the tables that it is listening."""
_KEEPALIVE_S = 10
_RETRY_S = 1.0

Topic = Literal["events", "status", "resend", "resent"]


def topic(table: str, which: Topic) -> str:
    return f"croupier/{table}/{which}"


def trusting(authority: Path | None) -> ssl.SSLContext:
    """Trusts the system's authorities, and the certificates in this PEM file. Raises Refused."""
    context = ssl.create_default_context()
    try:
        if authority:
            context.load_verify_locations(authority)
    except OSError as error:
        cause = "not a PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise Refused(f"{authority}: {cause}. Give the certificate of whoever signed the server's") from None
    return context


class Link:
    """Connects on a thread of its own, and again whenever the broker has been away. Each failure is warned of once.

    Every connection has a new client, since paho would send an old one's messages again in an order of its own.
    """

    def __init__(self, broker: Broker, authority: Path | None, warn: Callable[[str], object]) -> None:
        self.broker, self._authority, self._warn = broker, authority, warn
        self.is_up = False
        self._problem: str | None = None
        self._stirred, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="broker", daemon=True)

    @property
    def is_down(self) -> bool:
        """Unlike `not is_up`, this is false while the first try is under way."""
        return self._problem is not None

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        """Waits only a moment for a broker that does not answer."""
        self._stopping.set()
        self._stirred.set()
        self._thread.join(2)

    def _prepare(self, client: Client) -> None:
        """Sets what must be set before connecting. Raises ConnectionError if it is not the time to connect."""

    def _converse(self, client: Client) -> None:
        """Runs while `is_up` and nobody is stopping."""
        raise NotImplementedError

    def _name(self) -> str:
        return f"croupier-{secrets.token_hex(6)}"

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._connection()
            except ssl.SSLError as error:
                self._tell(
                    f"TLS failed: {getattr(error, 'verify_message', error.reason)}. Check its port and certificate"
                )
            except (OSError, Refused) as error:
                self._tell(f"{getattr(error, 'strerror', None) or error}. It is tried every second")
            self._stopping.wait(_RETRY_S)

    def _connection(self) -> None:
        broker, answered, refusals = self.broker, threading.Event(), list[str]()
        client = Client(CallbackAPIVersion.VERSION2, self._name(), reconnect_on_failure=False)

        def connected(client: Client, data: Any, flags: Any, reason: Any, properties: Any) -> None:
            self.is_up = not reason.is_failure
            refusals.extend([f"it refuses: {reason}. Check the user and the password"] * reason.is_failure)
            answered.set()

        def disconnected(*told: Any) -> None:
            self.is_up = False
            answered.set()
            self._stirred.set()

        client.on_connect, client.on_disconnect = connected, disconnected
        if broker.user:
            client.username_pw_set(broker.user, broker.password)
        if broker.has_tls:
            client.tls_set_context(trusting(self._authority))
        self._prepare(client)
        client.connect(broker.host, broker.port, _KEEPALIVE_S)
        client.loop_start()
        try:
            if not (answered.wait(_KEEPALIVE_S) and self.is_up):
                raise ConnectionError(refusals[0] if refusals else "it does not answer as a broker. Check its port")
            self._tell(None)
            self._converse(client)
            if not self._stopping.is_set():
                raise ConnectionError("the link is lost")
        finally:
            client.disconnect()
            client.loop_stop()
            self.is_up = False

    def _tell(self, problem: str | None) -> None:
        if problem != self._problem:
            self._warn(f"The broker {self.broker}: {problem or 'connected'}.")
        self._problem = problem
