"""A camera's last minutes, kept in memory as H.264 in short pieces, any run of which joins into a video.

Each frame is compressed once, as it comes. Storing a clip and playing it then only copy bytes.
"""

import io
import threading
from collections import deque
from collections.abc import Sequence
from datetime import UTC, datetime
from fractions import Fraction

import av
import cv2
import numpy as np
from av.video.frame import PictureType

from vision.crops import Image

RATE = 10
"""Frames a second: enough to follow a hand, at a third of the cost of a camera's 30."""
KEPT_S = 300.0
"""Longer than a coup whose guests squeeze every card, and the dispute after it."""
PIECE_S = 2.0
"""Each piece begins with a whole picture, which is as large as the rest of it together."""
_WIDTH, _HEIGHT = 1280, 720
"""The same for every camera, so that pieces still join after a phone is turned or a camera changed."""
_KILOBITS_A_SECOND = 2000
"""The most, however noisy the picture. It holds each minute to 16 MB."""
_ENCODING = {
    "preset": "ultrafast",
    "tune": "zerolatency",
    "crf": "26",
    "forced-idr": "1",
    # The colours are those of OpenCV's conversion.
    "x264-params": f"vbv-maxrate={_KILOBITS_A_SECOND}:vbv-bufsize={_KILOBITS_A_SECOND}:colormatrix=smpte170m",
}
_MILLISECOND = Fraction(1, 1000)

Piece = tuple[Sequence[float], bytes]
"""When each of its frames was taken, and the frames as an H.264 byte stream."""


class Reel:
    """One thread may add to it while another takes pieces."""

    def __init__(self) -> None:
        self._encoder = av.CodecContext.create("h264", "w")
        self._encoder.width, self._encoder.height, self._encoder.pix_fmt = _WIDTH, _HEIGHT, "yuv420p"
        self._encoder.time_base, self._encoder.framerate = Fraction(1, RATE), Fraction(RATE)
        self._encoder.options, self._encoder.thread_count = dict(_ENCODING), 1
        self._pieces: deque[tuple[list[float], bytearray]] = deque()
        self._lock, self._count = threading.Lock(), 0

    def add(self, picture: Image, time: float) -> None:
        """`time` is in seconds. If the clock has been put back, what it held is forgotten."""
        planes = cv2.cvtColor(_fitted(picture), cv2.COLOR_BGR2YUV_I420)
        frame = av.VideoFrame.from_ndarray(np.asarray(planes, np.uint8), format="yuv420p")
        with self._lock:
            if self._pieces and time < self._pieces[-1][0][-1]:
                self._pieces.clear()
            while self._pieces and self._pieces[0][0][-1] < time - KEPT_S:
                self._pieces.popleft()
            if not self._pieces or time >= self._pieces[-1][0][0] + PIECE_S:
                self._pieces.append(([], bytearray()))
                frame.pict_type = PictureType.I
            frame.pts, self._count = self._count, self._count + 1
            times, stream = self._pieces[-1]
            times.append(time)
            stream += b"".join(map(bytes, self._encoder.encode(frame)))

    def pieces(self, start: float, end: float, now: float) -> list[Piece]:
        """Those with a frame between `start` and `end`, but for one that may still grow after `now`."""
        with self._lock:
            return [
                (tuple(times), bytes(stream))
                for times, stream in self._pieces
                if times[0] <= end and times[-1] >= start and times[0] + PIECE_S <= now
            ]


def joined(pieces: Sequence[Piece]) -> bytes:
    """An MP4 file in which each frame is as long after the first as it really was, also across a gap."""
    times, file = [time for times, _ in pieces for time in times], io.BytesIO()
    with (
        av.open(io.BytesIO(b"".join(stream for _, stream in pieces)), "r", format="h264") as frames,
        av.open(file, "w", format="mp4") as video,
    ):
        video.metadata["creation_time"] = datetime.fromtimestamp(times[0], UTC).isoformat()
        stream, tick = video.add_stream_from_template(frames.streams.video[0]), -1
        for time, packet in zip(times, frames.demux(), strict=False):
            packet.pts = packet.dts = tick = max(tick + 1, round((time - times[0]) / _MILLISECOND))
            packet.duration, packet.time_base, packet.stream = 1000 // RATE, _MILLISECOND, stream
            video.mux(packet)
    return file.getvalue()


def _fitted(picture: Image) -> Image:
    """The whole picture at the reel's size, with black beside it if it is of another shape."""
    scale = min(_WIDTH / picture.shape[1], _HEIGHT / picture.shape[0])
    width, height = (max(1, round(side * scale)) for side in picture.shape[1::-1])
    scaled = cv2.resize(picture, (width, height))
    if (width, height) == (_WIDTH, _HEIGHT):
        return scaled
    left, top = (_WIDTH - width) // 2, (_HEIGHT - height) // 2
    return cv2.copyMakeBorder(scaled, top, _HEIGHT - height - top, left, _WIDTH - width - left, cv2.BORDER_CONSTANT)
