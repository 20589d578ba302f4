"""Loads the shipped networks, or others trained the same way."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from vision.errors import VisionError

NETWORKS = ("index_finder", "index_reader", "card_finder", "face_reader")
LIP = "lip_follower"
"""The network that follows cards past the sabot's lip. The others read them."""
CALIBRATION_FORMAT = 1


def shipped() -> Traversable:
    return files("models") / "weights"


@cache
def version() -> str:
    """A digest of the shipped weights, for the record of what read each card."""
    digest = hashlib.sha256()
    for name in (*(f"{network}.onnx" for network in (*NETWORKS, LIP)), "calibration.json"):
        digest.update(_read(shipped() / name))
    return digest.hexdigest()[:12]


def _read(file: Traversable) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise VisionError(f"{file}: {error.strerror}; install croupier again") from error


def session(model: bytes) -> Any:
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # These networks are too small to gain from threads, and the arena would keep the largest photo's memory for good.
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def network(folder: Traversable, name: str) -> Any:
    return session(_read(folder / f"{name}.onnx"))


@dataclass(frozen=True)
class Calibration:
    """Fitted on rendered decks left out of training, by `python -m models.measure calibrate`."""

    index_temperature: float = 1.0
    face_temperature: float = 1.0
    threshold: float = 0.95
    """The least confidence at which a value is stated."""

    @classmethod
    def load(cls, folder: Traversable) -> "Calibration":
        file = folder / "calibration.json"
        fields = json.loads(_read(file))
        if fields.pop("format") != CALIBRATION_FORMAT:
            raise VisionError(f"{file}: made for another release of croupier; install croupier again")
        return cls(**fields)
