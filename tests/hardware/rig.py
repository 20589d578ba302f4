"""A host session wired to a board, in the board's time."""

from hardware.conversation import Conversation
from hardware.lamps import LampState
from tests.hardware.settings import parse_settings

NO_LINK = bytes([24, 24, 24])


def plain(**lights):
    """Full brightness and no cap in reach, so that a strip holds the very colours of the language."""
    return parse_settings({"brightness": 100, "max_milliamps": 20_000} | lights)


class Rig:
    def __init__(self, board, settings=None):
        self.board, self.settings = board, settings or plain()
        self.now, self.state, self.presses = 0, LampState(), []
        self.takes_presses = True
        self.outward = self.inward = lambda data: data
        self.restart_host()

    def restart_host(self):
        self.session = Conversation(self.settings, self.settings.wiring, self.state)

    def want(self, state):
        self.state = state
        self.session.want(state, self.now)

    def step(self, ms=2):
        self.board.write(self.outward(self.session.poll(self.now)))
        self.now += ms
        for press in self.session.receive(self.inward(self.board.advance(ms)), self.now):
            self.presses.append(press)
            if self.takes_presses:
                self.session.taken(press)

    def run(self, ms):
        end = self.now + ms
        while self.now < end:
            self.step()

    def settle(self, state=None):
        """Run until the state is acknowledged and painted, and return how long the acknowledgement took."""
        self.want(state or self.state)
        start = self.now
        while not self.session.settled:
            assert self.now - start < 5000, "the board never acknowledged"
            self.step()
        took = self.now - start
        self.run(40)
        return took

    def tap(self, button):
        self.board.switch(button, True)
        self.run(40)
        self.board.switch(button, False)
        self.run(80)

    def cut(self):
        self.outward = self.inward = lambda data: b""

    def mend(self):
        self.outward = self.inward = lambda data: data
