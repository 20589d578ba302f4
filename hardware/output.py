"""The one interface that every kind of lamp output meets. `lights.OUTPUTS` chooses the kind by the port's scheme."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from hardware.lamps import LampState, Press
from hardware.settings import LampSettings


class Status(StrEnum):
    CONNECTED = "connected"
    WAITING = "waiting"
    """The port is open and no board has answered yet."""
    ABSENT = "absent"
    """The port cannot be opened."""
    LOST = "lost"
    WRONG_VERSION = "wrong_version"


@dataclass(frozen=True)
class OutputHealth:
    """`str()` of it is one line for the terminal and the journal."""

    port: str
    status: Status
    detail: str

    @property
    def ok(self) -> bool:
        return self.status is Status.CONNECTED

    def __str__(self) -> str:
        return f"Lights on {self.port}: {self.detail}"


class Output(ABC):
    """Keeps one device showing the wanted state, and tries again by itself for as long as it takes.

    Only `join` may wait, and no method raises because of the device. The callbacks never block. A kind that needs no
    thread, or has no buttons, leaves those methods as they are.
    """

    has_buttons = False

    def __init__(
        self,
        port: str,
        settings: LampSettings,
        on_press: Callable[["Output", Press], None] = lambda output, press: None,
        on_health: Callable[["Output"], None] = lambda output: None,
    ) -> None:
        self.port, self.settings, self.wiring = port, settings, settings.boards.get(port, settings.wiring)
        self.health = OutputHealth(port, Status.WAITING, "opening the port")
        self.answered = False
        """A device of the right kind has been heard on this port."""
        self._on_press, self._on_health = on_press, on_health

    @abstractmethod
    def start(self) -> None:
        """Begins to reach the device, and to `_report` how that goes."""

    @abstractmethod
    def show(self, state: LampState) -> None:
        """Wants this whole state, now and whenever the device returns. It may come before `start`."""

    def taken(self, press: Press) -> None:  # noqa: B027
        """The press is stored, so the device may forget it."""

    def stop(self) -> None:  # noqa: B027
        """Begins to let go of the device."""

    def join(self, timeout: float) -> None:  # noqa: B027
        """Waits until it has."""

    def _report(self, status: Status, detail: str) -> None:
        health = OutputHealth(self.port, status, detail)
        if health != self.health:
            self.health = health
            self._on_health(self)
