"""A user's own detector. Training one takes days, so these answer with fixed boxes, in the real formats."""

import json

import cv2
import numpy as np
import pytest

from tests.commands import croupier
from tests.programs import need_module
from tests.vision.scenes import faces, photo
from vision.errors import VisionError
from vision.learn.pack import ORDER
from vision.read.foreign import ForeignReader, card_code

NAMES = {number: code.lower() for number, code in enumerate(ORDER)}


@pytest.mark.parametrize("label", ["10H", "10h", "Th", "H10", "ten of hearts", "hearts_10", "10♥️", "Ten-Heart"])
def test_the_usual_spellings(label):
    assert card_code(label) == "10H"


def detector(boxes, names=NAMES):
    need_module("onnx")
    from onnx import TensorProto, helper, numpy_helper

    rows = np.zeros((1, 4 + len(names), 20), np.float32)
    for column, (code, score, x, y) in enumerate(boxes):
        rows[0, :4, column], rows[0, 4 + ORDER.index(code), column] = (x, y, 20, 45), score
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["output0"], value=numpy_helper.from_array(rows))],
        "detector",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, (1, 3, 640, 640))],
        [helper.make_tensor_value_info("output0", TensorProto.FLOAT, rows.shape)],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, {"names": repr(names), "task": "detect", "imgsz": "[640, 640]"})
    return model.SerializeToString()


def test_its_corners_are_joined_into_cards_and_its_doubt_is_unread():
    picture = photo(("4H", 120, 200), ("4H", 290, 200), ("9S", 500, 200), size=(640, 400))
    corners = [("4H", 0.9, x + dx, 200 + dy) for x in (120, 290) for dx, dy in ((-52, -68), (52, 68))]
    reader = ForeignReader("mine.onnx", detector([*corners, ("9S", 0.4, 448, 132)]))
    assert faces(picture, reader) == ["4H", "4H", "??"]


def test_a_detector_of_other_things_is_refused():
    with pytest.raises(VisionError, match="'person' is not a card"):
        ForeignReader("coco.onnx", detector([], {0: "person"}))


def test_a_pt_file_goes_through_ultralytics(tmp_path):
    need_module("ultralytics")
    import torch

    from models.offline import silence_ultralytics

    silence_ultralytics()
    from ultralytics.nn.tasks import DetectionModel

    model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
    model.names, model.args = NAMES, {"imgsz": 64, "task": "detect"}
    model.model[-1].cv3[-1][-1].bias.data[ORDER.index("QD")] = 5
    torch.save({"model": model, "train_args": model.args}, tmp_path / "best.pt")
    cv2.imwrite(str(tmp_path / "cloth.png"), photo(size=(64, 64)))
    done = croupier("read", tmp_path / "cloth.png", "--model", tmp_path / "best.pt", "--json")
    assert {card["card"] for card in json.loads(done.stdout)["cards"]} == {"QD"}
