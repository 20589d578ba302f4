"""Real network cameras on loopback, which a test can stop and kill."""

import signal
import socket
import subprocess
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from tests.hardware.plugs import until
from tests.programs import need
from vision.sources.photos import jpeg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Mjpeg:
    """Sends what is put in `film`, and otherwise grain of the grey `level`. With no `grain` it repeats itself."""

    def __init__(self):
        self.port, self.film, self.rate, self.level, self.grain = free_port(), [], 30, 75, 4
        self.url = f"http://dealer:s3cret@127.0.0.1:{self.port}/video?token=s3cret"
        self.flowing = threading.Event()
        self._server = None

    def start(self):
        camera, rng = self, np.random.default_rng(0)

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                with suppress(OSError):
                    while camera.flowing.wait() and camera._server is self.server:
                        still = (camera.level + camera.grain * rng.random((240, 320, 3))).astype(np.uint8)
                        data = jpeg(camera.film.pop(0) if camera.film else still)
                        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(data)}\r\n\r\n"
                        self.wfile.write(head.encode() + data + b"\r\n")
                        time.sleep(1 / camera.rate)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self.flowing.set()
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def freeze(self):
        self.flowing.clear()

    def thaw(self):
        self.flowing.set()

    def kill(self):
        server, self._server = self._server, None
        self.flowing.set()
        if server:
            server.shutdown()
            server.server_close()


class Rtsp:
    """H.264 from ffmpeg through mediamtx."""

    def __init__(self, folder):
        self._programs, self.port, self._folder = (need("mediamtx"), need("ffmpeg")), free_port(), folder
        self.url = f"rtsp://dealer:s3cret@127.0.0.1:{self.port}/sabot"
        self._processes = []
        off = "".join(f"{service}: no\n" for service in ("rtmp", "hls", "webrtc", "srt"))
        users = "authInternalUsers: [{user: dealer, pass: s3cret, permissions: [{action: publish}, {action: read}]}]"
        rtsp = f"rtspAddress: 127.0.0.1:{self.port}\nrtspTransports: [tcp]\npaths: {{sabot: }}"
        (folder / "mediamtx.yml").write_text(f"logLevel: error\n{rtsp}\n{off}{users}\n")

    def _listening(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self):
        server, ffmpeg = self._programs
        self._processes = [subprocess.Popen([server, "mediamtx.yml"], cwd=self._folder)]
        until(self._listening, "the RTSP server")
        command = "-v quiet -nostdin -re -f lavfi -i color=gray:320x240:30,noise=alls=12:allf=t -c:v libx264"
        command += " -preset ultrafast -tune zerolatency -g 15 -pix_fmt yuv420p -rtsp_transport tcp -f rtsp"
        self._processes.append(subprocess.Popen([ffmpeg, *command.split(), self.url]))

    def freeze(self):
        self._processes[0].send_signal(signal.SIGSTOP)

    def thaw(self):
        self._processes[0].send_signal(signal.SIGCONT)

    def kill(self):
        for process in self._processes:
            process.kill()
            process.wait()
