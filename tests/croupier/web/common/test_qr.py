import cv2
import numpy as np

from croupier.web.common.qr import qr_svg, qr_text

ADDRESS = "http://school.example:8500/?class=K7M2QX"
HALVES = {"█": (255, 255), "▀": (255, 0), "▄": (0, 255), " ": (0, 0)}


def test_a_camera_reads_the_terminals_code():
    rows = [[HALVES[sign][half] for sign in line] for line in qr_text(ADDRESS).splitlines() for half in (0, 1)]
    picture = np.kron(np.array(rows, np.uint8), np.ones((8, 8), np.uint8))
    assert cv2.QRCodeDetector().detectAndDecode(picture)[0] == ADDRESS


def test_the_picture_scales_to_its_box():
    assert b"viewBox" in qr_svg(ADDRESS)
    assert b" width=" not in qr_svg(ADDRESS)
