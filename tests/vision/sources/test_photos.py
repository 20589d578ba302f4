import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image

from tests.programs import need
from tests.vision.scenes import faces, photo
from vision.errors import VisionError
from vision.sources.photos import open_photo


@pytest.fixture(scope="module")
def picture():
    return Image.fromarray(photo(("6S", 140, 150), ("9C", 330, 150), size=(480, 300))[..., ::-1])


def turned(picture, path):
    exif = Image.Exif()
    exif[0x0112] = 8
    picture.transpose(Image.Transpose.ROTATE_270).save(path, exif=exif)


def transparent(picture, path):
    pixels = np.array(picture.convert("RGBA"))
    pixels[(pixels[..., :3] == (35, 115, 60)).all(axis=2)] = (255, 255, 255, 0)
    Image.fromarray(pixels).save(path)


def as_an_iphone(picture, path):
    picture.save(plain := path.with_suffix(".png"))
    subprocess.run([need("heif-enc"), plain, "-o", path], check=True, capture_output=True)


WAYS = {
    "IMG_0001.HEIC": as_an_iphone,
    "turned by EXIF.jpg": turned,
    "transparent.png": transparent,
    "grey.jpg": lambda picture, path: picture.convert("L").save(path),
    "sixteen bits.png": lambda picture, path: Image.fromarray(np.array(picture.convert("L"), np.uint16) * 257).save(
        path
    ),
    "printer's.jpg": lambda picture, path: picture.convert("CMYK").save(path),
    "donné à l'été.webp": lambda picture, path: picture.save(path),
    "wrong ending.png": lambda picture, path: picture.save(path, "JPEG"),
    "48 megapixels.jpg": lambda picture, path: picture.resize((8760, 5475), Image.Resampling.BILINEAR).save(path),
}


@pytest.mark.parametrize("name", WAYS)
def test_photos_as_people_save_them(name, picture, tmp_path):
    WAYS[name](picture, tmp_path / name)
    assert faces(open_photo(tmp_path / name)) == ["6S", "9C"]


def test_a_huge_image_is_refused_from_its_header(tmp_path):
    header = b"IHDR" + struct.pack(">IIBBBBB", 13000, 13000, 8, 2, 0, 0, 0)
    chunks = b"\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    (tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    with pytest.raises(VisionError, match="larger than 120 megapixels"):
        open_photo(tmp_path / "huge.png")


@pytest.mark.parametrize("name", ["grey.jpg", "IMG_0001.HEIC"])
def test_half_a_photo_is_not_read_as_a_whole_one(name, picture, tmp_path):
    WAYS[name](picture, path := tmp_path / name)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(VisionError, match="damaged"):
        open_photo(path)
