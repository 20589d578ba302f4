"""A user's own detector. Training one takes days, so these answer with fixed boxes, in the real formats."""

import json
import subprocess
import sys

import cv2
import numpy as np
import pytest

from models.render.own import lattice_back
from tests.commands import croupier
from tests.programs import need_module
from tests.vision.scenes import faces, photo, reader
from vision.errors import VisionError
from vision.learn.gather import ORDER
from vision.read.exports import Export, card_code
from vision.read.foreign import ForeignDetector

NAMES = {number: code.lower() for number, code in enumerate(ORDER)}


@pytest.mark.parametrize("label", ["10H", "10h", "Th", "H10", "ten of hearts", "hearts_10", "10♥️", "Ten-Heart"])
def test_the_usual_spellings(label):
    assert card_code(label) == "10H"


def exported(rows, takes=(1, 3, 640, 640), names=NAMES):
    need_module("onnx")
    from onnx import TensorProto, helper, numpy_helper

    rows = np.repeat(np.array(rows, np.float32)[None], takes[0] if isinstance(takes[0], int) else 1, axis=0)
    graph = helper.make_graph(
        [helper.make_node("Constant", [], ["output0"], value=numpy_helper.from_array(rows))],
        "detector",
        [helper.make_tensor_value_info("images", TensorProto.FLOAT, takes)],
        [helper.make_tensor_value_info("output0", TensorProto.FLOAT, rows.shape)],
    )
    model = helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])
    helper.set_model_props(model, {"names": repr(names), "stride": "32"})
    return Export("mine.onnx", model.SerializeToString())


def scores(code, score):
    return score * np.eye(52)[ORDER.index(code)]


def detector(*boxes):
    rows = [[x, y, 20, 45, *scores(code, score)] for code, score, x, y in boxes]
    return ForeignDetector(exported(np.transpose(rows)), reader())


NINE = ORDER.index("9S")
# One box, from (180, 80) to (220, 120) in a picture of 1280 by 400.
EXPORTS = {
    "YOLOv8": ([[n] for n in (100, 50, 20, 20, *scores("9S", 0.9))],),
    "YOLOv5": ([[100, 50, 20, 20, 0.95, *scores("9S", 0.95)], [300, 50, 20, 20, 0.1, *scores("2C", 0.99)]],),
    "end to end": ([[90, 40, 110, 60, 0.9, NINE]],),
    "RT-DETR": ([[200 / 1280, 0.25, 40 / 1280, 0.1, 0.9, NINE]],),
    "older RT-DETR": ([[200 / 1280, 0.25, 40 / 1280, 0.1, *scores("9S", 0.9)]],),
    "a batch of four": ([[90, 40, 110, 60, 0.9, NINE]], (4, 3, 640, 640)),
    "one channel": ([[90, 40, 110, 60, 0.9, NINE]], (1, 1, 640, 640)),
    "smaller, and not square": ([[45, 20, 55, 30, 0.9, NINE]], (1, 3, 256, 320)),
    "any size": ([[90, 40, 110, 60, 0.9, NINE]], ("batch", 3, "height", "width")),
}


@pytest.mark.parametrize("kind", EXPORTS)
def test_each_kind_of_export_gives_its_box_in_the_right_place(kind):
    (box,) = exported(*EXPORTS[kind]).boxes(photo(size=(1280, 400)))
    assert (box.card, box.corners.round().tolist()) == ("9S", [[180, 80], [220, 120]])


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        ({"rows": [[0] * 5], "names": {0: "person"}}, "'person' is not a card"),
        ({"rows": np.zeros((88, 100))}, r"answers with \[88, 100\] numbers"),
        ({"rows": [[0] * 6], "takes": (1, 640, 640, 3)}, "does not take one grey or colour picture"),
        ({"rows": [[0] * 6], "takes": (1, 4, 640, 640)}, "does not take one grey or colour picture"),
        ({"rows": [[0] * 6], "takes": (64, 3, 1280, 1280)}, "too large"),
    ],
)
def test_what_cannot_be_run_is_refused_at_load(export, cause):
    with pytest.raises(VisionError, match=f"^mine.onnx: .*{cause}"):
        exported(**export)


def test_its_corners_are_joined_into_cards_and_its_doubt_is_unread():
    picture = photo(("4H", 120, 200), ("4H", 290, 200), ("9S", 500, 200), size=(640, 400))
    corners = [("4H", 0.9, x + dx, 200 + dy) for x in (120, 290) for dx, dy in ((-52, -68), (52, 68))]
    assert faces(picture, detector(*corners, ("9S", 0.4, 448, 132))) == ["4H", "4H", "??"]


def test_it_names_the_cards_for_every_camera_and_one_that_it_misses_is_unread():
    picture = photo(("4H", 120, 200), ("5C", 290, 200), (lattice_back(), 500, 200), size=(640, 400))
    mine = detector(("KD", 0.9, 68, 132))
    seen = mine.read(picture, card_length=190)
    assert [(card.card, card.side) for card in seen] == [("KD", "face"), ("??", "face"), ("??", "back")]
    assert [mine.name(picture, card.corners).card for card in seen[:2]] == ["KD", "??"]


SEES_A_QUEEN = f"""
import sys, torch
from models.offline import silence_ultralytics
silence_ultralytics()
from ultralytics.nn.tasks import DetectionModel
model = DetectionModel("yolo11n.yaml", nc=52, verbose=False)
model.names, model.args = {NAMES}, dict(imgsz=64, task="detect")
model.model[-1].cv3[-1][-1].bias.data[{ORDER.index("QD")}] = 5
torch.save(dict(model=model, train_args=model.args), sys.argv[1])
"""


@pytest.mark.slow
def test_a_pt_file_goes_through_ultralytics_which_leaves_the_refusal_of_a_bad_photo_alone(tmp_path):
    need_module("ultralytics")
    subprocess.run([sys.executable, "-c", SEES_A_QUEEN, tmp_path / "best.pt"], check=True)
    cv2.imwrite(str(tmp_path / "cloth.png"), photo(size=(64, 64)))
    (tmp_path / "notes.jpg").write_text("not a picture")
    done = croupier("read", tmp_path / "cloth.png", tmp_path / "notes.jpg", "--model", tmp_path / "best.pt", "--json")
    assert {card["card"] for card in json.loads(done.stdout.splitlines()[0])["cards"]} == {"QD"}
    assert done.returncode == 2
    assert "notes.jpg: not an image that can be read" in done.stderr
    assert "Traceback" not in done.stderr
