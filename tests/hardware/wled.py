"""A stand-in for a WLED controller, on loopback, written from kno.wled.ge: the JSON API and UDP realtime control."""

import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ORANGE, DARK = (255, 160, 0), (0, 0, 0)


class Wled:
    def __init__(self, leds=30):
        self.count, self.reachable, self.takes_udp, self.info = leds, True, True, {}
        self.power_up()
        self._udp = socket.socket(type=socket.SOCK_DGRAM)
        self._udp.bind(("127.0.0.1", 0))
        self._udp.settimeout(0.1)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Page)
        self._http.wled, self._open = self, True
        self.url = f"wled://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()
        threading.Thread(target=self._receive, daemon=True).start()

    def power_up(self):
        self.state, self._live_until, self.waits = {"on": True, "bri": 128, "lor": 0}, 0, set()
        self._colours = [DARK] * self.count

    def close(self):
        self._open = False
        self._http.shutdown()
        self._http.server_close()

    @property
    def live(self):
        return time.monotonic() < self._live_until

    def strip(self):
        if self.live and not self.state["lor"]:
            return [tuple(level * self.state["bri"] // 255 for level in colour) for colour in self._colours]
        return [ORANGE if self.state["on"] else DARK] * self.count

    def answer(self, path, body):
        self.state |= {key: value for key, value in body.items() if key in self.state}
        if body.get("live") is False:
            self._live_until = 0
        info = {"ver": "0.15.0", "leds": {"count": self.count}, "udpport": self._udp.getsockname()[1]}
        return {"/json/info": info | {"live": self.live} | self.info, "/json/state": self.state}[path]

    def _receive(self):
        with self._udp:
            while self._open:
                try:
                    packet = self._udp.recv(1472)
                except TimeoutError:
                    continue
                if self.reachable and self.takes_udp and packet[0] in (2, 4):
                    first, data = (int.from_bytes(packet[2:4]), packet[4:]) if packet[0] == 4 else (0, packet[2:])
                    colours = list(zip(data[::3], data[1::3], data[2::3], strict=True))[: self.count - first]
                    self._colours[first : first + len(colours)] = colours
                    self._live_until = time.monotonic() + packet[1]
                    self.waits.add(packet[1])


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
