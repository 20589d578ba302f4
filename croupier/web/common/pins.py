"""PINs, with limited guessing. A right one is exchanged for a pass, so that a lock-out stops nobody already in."""

import hmac
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from croupier.game.text import Text
from croupier.web.common.app import Denied
from croupier.web.common.guard import is_loopback
from croupier.web.common.passes import KEY_BYTES, Passes, stamp_of

WINDOW_S = 300
MISSES_EACH = 5
MISSES_IN_ALL = 20
"""In one window. A guesser can change his address, so the network as a whole has a limit too."""
LASTS_S = 7 * 86_400
"""Longer than any course."""


class WrongPin(Denied):
    pass


class TooManyGuesses(WrongPin):
    def __init__(self, wait: int) -> None:
        super().__init__(429, Text("too many wrong PINs. Try again in {wait} seconds", wait=wait))
        self.wait = wait


class Guesses:
    """Counts wrong PINs, and refuses to look at any more for a while. Safe to call from any thread."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._misses: deque[tuple[float, str]] = deque()

    @contextmanager
    def one_from(self, address: str) -> Iterator[None]:
        """The guess is checked inside, and is a miss if that raises WrongPin."""
        with self._lock:
            self._allow_a_guess(address)
            try:
                yield
            except WrongPin:
                self._misses.append((self._clock(), address))
                raise

    def _allow_a_guess(self, address: str) -> None:
        now = self._clock()
        while self._misses and self._misses[0][0] <= now - WINDOW_S:
            self._misses.popleft()
        limits = [([when for when, who in self._misses if who == address], MISSES_EACH)]
        # Guesses from the network must not lock out the person at the machine itself.
        if not is_loopback(address):
            limits.append(([when for when, _ in self._misses], MISSES_IN_ALL))
        if free_at := [times[-most] + WINDOW_S for times, most in limits if len(times) >= most]:
            raise TooManyGuesses(math.ceil(max(free_at) - now))


class Pins:
    """Safe to call from any thread. Its own passes end when the program stops, since their key is not kept."""

    def __init__(self, pins: Mapping[str, str], clock: Callable[[], float] = time.monotonic) -> None:
        """`pins` gives each role's PIN."""
        self._pins, self._guesses = dict(pins), Guesses(clock)
        self._passes = Passes(secrets.token_bytes(KEY_BYTES), clock)
        self._signed_out: set[str] = set()

    def check(self, pin: str, address: str) -> str:
        """The role that has this PIN. During a lock-out even the right PIN is refused."""
        typed = "".join(pin.split()).encode(errors="replace")
        with self._guesses.one_from(address):
            roles = [role for role, right in self._pins.items() if hmac.compare_digest(typed, right.encode())]
            if not roles:
                raise WrongPin(401, Text("that is not the PIN. Check it and try again"))
            return roles[0]

    def sign_in(self, pin: str, address: str) -> str:
        role = self.check(pin, address)
        return self._passes.issue(role, self._pins[role], LASTS_S)

    def role(self, token: str | None) -> str | None:
        if not token or stamp_of(token) in self._signed_out:
            return None
        return next((role for role, pin in self._pins.items() if self._passes.is_good(role, pin, token)), None)

    def sign_out(self, token: str) -> None:
        self._signed_out.add(stamp_of(token))
