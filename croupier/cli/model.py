"""The `--model` option, shared by the commands that read cards."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import fail
from vision.errors import VisionError

if TYPE_CHECKING:
    from vision.read.detector import Detector

MOST_MODEL_BYTES = 500_000_000

Model = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="A deck from 'croupier learn' (.npz), or your own 52-class ultralytics detector (.onnx or .pt). "
        "A .pt file can run code: give only one that you trust.",
    ),
]


def need_opencv() -> None:
    try:
        import cv2  # noqa: F401
    except ImportError as error:
        fail(f"OpenCV cannot start ({error}); on Debian or Ubuntu run: apt-get install libgl1 libglib2.0-0")


def open_reader(model: Path | None) -> "Detector":
    """Raises VisionError."""
    from models.convert import to_onnx
    from vision.learn import lessons
    from vision.read.exports import Export
    from vision.read.foreign import ForeignDetector
    from vision.read.reader import Reader

    if model is None:
        return Reader()
    try:
        if model.stat().st_size > MOST_MODEL_BYTES:
            raise VisionError(f"{model}: larger than {MOST_MODEL_BYTES // 10**6} MB; give a smaller model")
        match model.suffix.lower():
            case ".npz":
                return lessons.load(model)
            case ".onnx":
                return ForeignDetector(Export(str(model), model.read_bytes()), Reader())
            case ".pt":
                return ForeignDetector(Export(str(model), to_onnx(model)), Reader())
    except OSError as error:
        raise VisionError(f"{model}: {error.strerror}; check the name given to --model") from None
    raise VisionError(f"{model}: not a kind of model that can be used; give a .npz, .onnx or .pt file")


def load_reader(model: Path | None) -> "Detector":
    need_opencv()
    try:
        return open_reader(model)
    except VisionError as error:
        fail(str(error))
