"""Which ports `auto` holds open: every likely one is greeted, and those that stay silent are handed back."""

from collections.abc import Callable, Collection, Sequence

PROBE_S = 5.0
"""How long a port gets to answer: opening it restarts an Uno or Nano, which takes a second or two."""
SHUN_S = 60.0
"""How long a silent port is left to its owner, unless it is plugged in afresh."""


class Search:
    def __init__(self, open_port: Callable[[str], None], close_port: Callable[[str], None]) -> None:
        self.fruitless = False
        """Every likely port has had its turn, and no board has answered."""
        self._open, self._close = open_port, close_port
        self._probing: dict[str, float] = {}
        self._shunned: dict[str, float] = {}
        self._boards: list[str] = []

    def step(self, listed: Sequence[str], answered: Collection[str], now: float) -> None:
        self._shunned = {name: until for name, until in self._shunned.items() if name in listed and now < until}
        for name, until in list(self._probing.items()):
            if name in answered:
                del self._probing[name]
                self._boards.append(name)
                self._forget_one_gone(listed)
            elif now >= until or name not in listed:
                del self._probing[name]
                self._shunned[name] = now + SHUN_S
                self._close(name)
        for name in listed:
            if name not in (*self._probing, *self._shunned, *self._boards):
                self._probing[name] = now + PROBE_S
                self._open(name)
        self.fruitless = not self._boards and not self._probing

    def _forget_one_gone(self, listed: Sequence[str]) -> None:
        # A board that is plugged in again often gets a new name. Its old one must not stay in health as lost.
        if gone := next((name for name in self._boards if name not in listed), None):
            self._boards.remove(gone)
            self._close(gone)
