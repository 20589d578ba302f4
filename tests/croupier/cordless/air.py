"""Two network namespaces of our own, joined by a link that loses, delays and reorders packets, and can be cut."""

import fcntl
import heapq
import os
import random
import select
import struct
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.programs import missing, need

TABLE, SABOT = "192.0.2.1", "192.0.2.2"
_TUNSETIFF, _TUN_WITHOUT_HEADERS = 0x400454CA, 0x1001


def ip(*arguments):
    subprocess.run([need("ip"), *arguments], check=True, capture_output=True)


@contextmanager
def air(loss, delay_s, seed=0):
    link = SimpleNamespace(cut=False, inside={}, carried=bytearray(), lost=0, open=True)
    with ExitStack() as stack:
        ends = []
        for address in (TABLE, SABOT):
            name = f"cr{os.getpid()}-{address[-1]}"
            try:
                ip("netns", "add", name)
                stack.callback(ip, "netns", "delete", name)
                ends.append(os.open("/dev/net/tun", os.O_RDWR))
            except (subprocess.CalledProcessError, OSError):
                missing("the right to make network namespaces")
            stack.callback(os.close, ends[-1])
            fcntl.ioctl(ends[-1], _TUNSETIFF, struct.pack("16sH22x", name.encode(), _TUN_WITHOUT_HEADERS))
            ip("link", "set", name, "netns", name)
            ip("-n", name, "address", "add", f"{address}/30", "dev", name)
            for device in (name, "lo"):
                ip("-n", name, "link", "set", device, "up")
            link.inside[address] = [need("ip"), "netns", "exec", name]
        carrier = threading.Thread(target=_carry, args=(link, ends, loss, delay_s, random.Random(seed)))
        carrier.start()
        stack.callback(carrier.join)
        stack.callback(setattr, link, "open", False)
        yield link


def _carry(link, ends, loss, delay_s, rng):
    flying = []
    while link.open:
        for end in select.select(ends, [], [], 0.005)[0]:
            link.carried += (packet := os.read(end, 65536))
            if link.cut or rng.random() < loss:
                link.lost += 1
            else:
                heapq.heappush(flying, (time.monotonic() + rng.uniform(*delay_s), sum(ends) - end, packet))
        while flying and flying[0][0] <= time.monotonic():
            os.write(*heapq.heappop(flying)[1:])
