"""A stand-in for a WLED controller, on loopback, that behaves as its udp.cpp and json.cpp do."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ORANGE, DARK = (255, 160, 0), (0, 0, 0)


class Wled:
    def __init__(self, leds=30):
        self.count, self.reachable, self.takes_udp, self.info = leds, True, True, {}
        self.segment, self.asked = None, []
        """With "Use main segment only", that segment's state."""
        self.power_up()
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.bind(("127.0.0.1", 0))
        self._udp.settimeout(0.1)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Page)
        self._http.wled, self._open = self, True
        self.url = f"wled://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()
        threading.Thread(target=self._receive, daemon=True).start()

    def power_up(self, on=True):
        self.state, self._live_until, self.waits = {"on": on, "bri": 128, "lor": 0}, 0, set()
        self._colours, self._brightness = [DARK] * self.count, 128 * on

    def close(self):
        self._open = False
        self._http.shutdown()
        self._http.server_close()

    @property
    def live(self):
        return time.monotonic() < self._live_until

    def strip(self):
        if not self.live or self.state["lor"]:
            return [ORANGE if self.state["on"] else DARK] * self.count
        segment = self.segment or {"on": True, "bri": 255, "len": self.count}
        share = self._brightness * segment["bri"] * segment["on"] / 255**2
        lit = [tuple(int(level * share) for level in colour) for colour in self._colours[: segment["len"]]]
        return lit + [DARK] * (self.count - len(lit))

    def answer(self, path, body):
        self.asked.append(path)
        if body:
            self.state |= {key: value for key, value in body.items() if key in self.state}
            self._brightness = self.state["bri"] * self.state["on"]
        for segment in body.get("seg", ()):
            self.segment |= segment
        if body.get("live") is False:
            self._live_until = 0
        info = {"ver": "0.15.0", "leds": {"count": self.count}, "udpport": self._udp.getsockname()[1]}
        info |= {"live": self.live, "liveseg": self.segment["id"] if self.segment else -1} | self.info
        state = self.state | {"seg": [self.segment or {"id": 0, "len": self.count, "on": True, "bri": 255}]}
        return {"/json/si": {"info": info, "state": state}, "/json/state": {"success": True}}[path]

    def _receive(self):
        with self._udp:
            while self._open:
                try:
                    packet = self._udp.recv(1472)
                except TimeoutError:
                    continue
                if self.reachable and self.takes_udp and packet[0] == 4:
                    self._take(packet)

    def _take(self, packet):
        if not self.live and not self.state["on"]:
            self._brightness = self.state["bri"]
        self._live_until = time.monotonic() + packet[1]
        self.waits.add(packet[1])
        if len(packet) > 7:
            first, data = int.from_bytes(packet[2:4]), packet[4:]
            colours = list(zip(data[::3], data[1::3], data[2::3], strict=True))[: self.count - first]
            self._colours[first : first + len(colours)] = colours


class _Page(BaseHTTPRequestHandler):
    def do_GET(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"] or 0)) or "{}")
        if self.server.wled.reachable:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(self.server.wled.answer(self.path, body)).encode())

    do_POST = do_GET

    def log_message(self, *given):
        pass
