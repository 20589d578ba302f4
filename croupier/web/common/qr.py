"""QR codes that bring a phone or a tablet to a page."""

import io
from base64 import b64encode

import segno


def qr_svg(address: str) -> bytes:
    """It scales to its box, and brings its own white margin because the pages are dark."""
    out = io.BytesIO()
    segno.make_qr(address, error="m").save(out, kind="svg", light="white", omitsize=True)
    return out.getvalue()


def qr_data_url(address: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(qr_svg(address)).decode()


def qr_text(address: str) -> str:
    """For a terminal with a dark background."""
    out = io.StringIO()
    segno.make_qr(address).terminal(out, compact=True, border=2)
    return out.getvalue()
