"""What the usual way would cost: a stock 52-class ultralytics YOLO11n, asked about every frame."""

import time
from collections.abc import Sequence
from importlib.util import find_spec

from models.offline import apart
from vision.crops import Image

_WARM_UP = 3


def is_installed() -> bool:
    return find_spec("ultralytics") is not None


def seconds_a_frame(frames: Sequence[Image]) -> float:
    """Processor time of `predict` on one core. Untrained weights cost the same as trained, so nothing is fetched."""
    return apart(_timed, frames)


def _timed(frames: Sequence[Image]) -> float:
    import torch
    from ultralytics import YOLO
    from ultralytics.nn.tasks import DetectionModel

    model = YOLO("yolo11n.yaml")
    model.model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
    for frame in frames[:_WARM_UP]:
        model.predict(frame, device="cpu", verbose=False)
    # Only now, since the first prediction sets the number of threads itself.
    torch.set_num_threads(1)
    started = time.process_time()
    for frame in frames:
        model.predict(frame, device="cpu", verbose=False)
    return (time.process_time() - started) / len(frames)
