"""A sabot's computer with no camera: each line of standard input is a card that it sees, or its camera's state.

python -m tests.croupier.cordless.plinth FOLDER [ADDRESS CODE]
"""

import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from croupier.cordless.outbox import Outbox
from croupier.cordless.sender import Sender, pair
from vision.sighting import Sighting
from vision.sources.health import CameraHealth


@contextmanager
def plinth(folder, *pairing, inside=()):
    """Gives the way to deal, which returns once the cards are in the outbox. It ends as if its battery were pulled."""
    command = [*inside, sys.executable, "-m", "tests.croupier.cordless.plinth", str(folder), *pairing]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:

        def deal(cards):
            for card in cards.split():
                print(card, file=process.stdin, flush=True)
                assert process.stdout.readline() == "kept\n"

        try:
            assert process.stdout.readline() == "ready\n"
            yield deal
        finally:
            process.kill()


if __name__ == "__main__":
    outbox = Outbox(Path(sys.argv[1]))
    if sys.argv[2:]:
        outbox.pair(pair(*sys.argv[2:]))
    sender, states = Sender(outbox, outbox.pairing()), ["live"]

    def health():
        return CameraHealth("0", states[-1], 0.01, None)

    threading.Thread(target=sender.run, args=(health, lambda line: None), daemon=True).start()
    print("ready", flush=True)
    for line in sys.stdin:
        if line.strip() in ("live", "absent"):
            states.append(line.strip())
            time.sleep(0.3)
        else:
            sender.keep(Sighting(line.strip(), 0.99, 0, f"picture of {line}".encode()))
        print("kept", flush=True)
