"""Opens photos as people really save them: turned by EXIF, grey, transparent, 16-bit or very large."""

import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from vision.crops import Image
from vision.errors import VisionError

MOST_PIXELS = 120_000_000
_LONGEST_SIDE = 4000
"""Finer detail than this is of no use to the reader."""
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "PPM", "AVIF", "HEIF")
ENDINGS = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp", ".avif", ".heic", ".heif")
_UNDERLAY = (40, 90, 50, 255)
"""What shows through a transparent photo: cloth, against which a card's outline is plain."""


def _eight_bit(photo: Pillow.Image) -> Pillow.Image:
    if photo.mode.startswith("I") or photo.mode == "F":
        levels = np.asarray(photo, np.float32)
        return Pillow.fromarray(np.clip(levels * (255 / max(levels.max(), 1e-6)), 0, 255).astype(np.uint8))
    if photo.has_transparency_data:
        return Pillow.alpha_composite(Pillow.new("RGBA", photo.size, _UNDERLAY), photo.convert("RGBA"))
    return photo


def open_photo(path: Path, longest: int = _LONGEST_SIDE) -> Image:
    too_large = VisionError(f"{path}: larger than {MOST_PIXELS // 10**6} megapixels; save a smaller copy")
    import pillow_heif  # It is slow to load, and a camera has no use for it.

    Pillow.init()
    pillow_heif.register_heif_opener()
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Pillow.open(path, formats=[f for f in _FORMATS if f in Pillow.OPEN]) as file,
        ):
            if file.width * file.height > MOST_PIXELS:
                raise too_large
            file.draft("RGB", (longest // 2,) * 2)
            photo = _eight_bit(ImageOps.exif_transpose(file)).convert("RGB")
    except Pillow.DecompressionBombError:
        raise too_large from None
    except FileNotFoundError:
        raise VisionError(f"{path}: no such file; check the name") from None
    except IsADirectoryError:
        raise VisionError(f"{path}: is a folder; name the photos in it, as in {path / '*.jpg'}") from None
    except UnidentifiedImageError:
        raise VisionError(f"{path}: not an image that can be read; give a JPEG, HEIC, PNG, WebP, TIFF or BMP") from None
    except PermissionError:
        raise VisionError(f"{path}: permission denied; make it readable") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise VisionError(
            f"{path}: the image is damaged ({' '.join(str(error).split())}); copy or save it again"
        ) from None
    photo.thumbnail((longest, longest))
    return cv2.cvtColor(np.asarray(photo), cv2.COLOR_RGB2BGR)


def jpeg(picture: Image, longest: int = 640) -> bytes:
    scale = longest / max(picture.shape[:2])
    if scale < 1:
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
