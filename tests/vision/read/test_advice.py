import cv2
import numpy as np
import pytest

from tests.vision.scenes import photo, reader
from vision.read.advice import advise

LAID = (("7S", 200, 200), ("QH", 420, 200, 0.3))


def glaring(picture):
    return (picture * 0.3 + 180).astype(np.uint8)


@pytest.mark.parametrize(
    ("height", "spoil", "advice"),
    [
        (190, lambda picture: picture, []),
        (48, lambda picture: picture, ["small"]),
        (190, lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.5), ["blurred"]),
        (190, lambda picture: picture // 4, ["dark"]),
        (190, glaring, ["glare"]),
        (190, lambda picture: picture * 0 + 90, ["no_card"]),
    ],
)
def test_each_fault_of_a_picture_is_named(height, spoil, advice):
    picture = spoil(photo(*LAID, size=(640, 400), height=height))
    assert advise(picture, reader().read(picture)) == advice
