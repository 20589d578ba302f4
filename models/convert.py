"""Turns a user's own ultralytics `.pt` into ONNX, which is all that the table runs."""

import contextlib
import shutil
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from models.offline import apart
from vision.errors import VisionError


def to_onnx(path: Path) -> bytes:
    if not (find_spec("ultralytics") and find_spec("onnx")):
        raise VisionError(
            f"{path}: a .pt model needs the train extra; see docs/reference/installing.md, or give its .onnx"
        )
    return apart(_export, path)


def _export(path: Path) -> bytes:
    from ultralytics import YOLO

    # Ultralytics writes beside the model, and would download a missing file with a stock name: it gets a copy.
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(sys.stderr):
        try:
            model = YOLO(shutil.copy(path, Path(folder) / "detector.pt"))
            return Path(model.export(format="onnx", simplify=False)).read_bytes()
        except Exception as error:
            raise VisionError(f"{path}: not an ultralytics model that can be loaded; give its best.pt") from error
