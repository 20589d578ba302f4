"""PINs, with limited guessing. A right one is exchanged for a token, so that a lock-out stops nobody already in."""

import hmac
import math
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping

from croupier.web.common.guard import is_loopback

WINDOW_S = 300
MISSES_EACH = 5
MISSES_IN_ALL = 20
"""In one window. A guesser can change his address, so the network as a whole has a limit too."""
MAX_TOKENS = 200


class WrongPin(Exception):
    """One line for the person who typed it."""


class TooManyGuesses(WrongPin):
    def __init__(self, wait: int) -> None:
        super().__init__(f"too many wrong PINs. Try again in {wait} seconds")
        self.wait = wait


class Pins:
    """Safe to call from any thread. Tokens last until the program stops."""

    def __init__(self, pins: Mapping[str, str], clock: Callable[[], float] = time.monotonic) -> None:
        """`pins` gives each role's PIN."""
        self._pins, self._clock = dict(pins), clock
        self._misses: deque[tuple[float, str]] = deque()
        self._tokens: dict[str, str] = {}
        self._lock = threading.Lock()

    def sign_in(self, pin: str, address: str) -> str:
        """A token for the role that has this PIN. During a lock-out even the right PIN is refused."""
        typed = "".join(pin.split()).encode(errors="replace")
        with self._lock:
            self._allow_a_guess(address)
            roles = [role for role, right in self._pins.items() if hmac.compare_digest(typed, right.encode())]
            if not roles:
                self._misses.append((self._clock(), address))
                raise WrongPin("that is not the PIN. Check it and try again")
            if len(self._tokens) >= MAX_TOKENS:
                del self._tokens[next(iter(self._tokens))]
            token = secrets.token_urlsafe(24)
            self._tokens[token] = roles[0]
            return token

    def role(self, token: str | None) -> str | None:
        return self._tokens.get(token or "")

    def sign_out(self, token: str) -> None:
        with self._lock:
            self._tokens.pop(token, None)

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
