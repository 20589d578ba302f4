"""What kind of source a user has named, and how much of the name may be shown."""

import os
import re
from urllib.parse import urlsplit

_HIDDEN = "..."
_ADDRESS = re.compile(r"(?P<scheme>[a-z][a-z0-9]*)://(?P<login>[^/?#]*@)?(?P<place>[^/?#]*)(?P<rest>.*)", re.I | re.S)
_PLACE = re.compile(r"(?P<host>(?P<number>\d+(\.\d+){3}|\[[0-9a-f:.]+\])|[\w.-]+)(:\d{1,5})?", re.I)
_MISTYPED = re.compile(
    r"(rtsps?|https?)[:;/\\]"  # rtsp:/camera
    r"|(?![a-z]:[/\\])[^/\\]*:.*@"  # user:password@camera, but not C:\film@home.mp4
    r"|[\w-]+(\.[\w-]+)+(:\d+)?[/?].*=",  # 192.0.2.7/password=secret
    re.I | re.S,
)


CORDLESS = {"sabot": "cordless", "overhead": "phone"}
"""For each view, the source that comes to the table by itself. `://HOST:PORT` may follow, to say where."""


def cordless_view(source: str) -> str | None:
    return next((view for view, name in CORDLESS.items() if source.lower().partition("://")[0] == name), None)


def is_stream(source: str) -> bool:
    return "://" in source


def is_camera(source: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,3}", source)) or source.startswith(("/dev/video", "/dev/v4l/"))


def is_live(source: str) -> bool:
    return is_stream(source) or is_camera(source) or bool(cordless_view(source))


def is_mistyped_stream(source: str) -> bool:
    return not is_stream(source) and bool(_MISTYPED.match(source))


def safe_name(source: str) -> str:
    """The source as it may be shown or logged.

    Cameras take a password before the host, in the path or in the query, so only scheme, host and port are kept.
    """
    if not is_stream(source):
        return _HIDDEN if is_mistyped_stream(source) else source
    if not (address := _ADDRESS.fullmatch(source.strip())):
        return _HIDDEN
    if not (place := _PLACE.fullmatch(address["place"])):
        shown = _HIDDEN
    elif "@" in address["rest"] and not place["number"]:
        # This may be a login whose password holds a slash. Whatever follows the first colon could then be part of it.
        shown = _HIDDEN if address["login"] else place["host"]
    else:
        shown = place[0]
    return f"{address['scheme']}://{shown}"


def is_same_source(one: str | None, other: str | None) -> bool:
    return one is not None and other is not None and _identity(one) == _identity(other)


def _identity(source: str) -> object:
    if "://" not in source:
        return os.path.realpath(f"/dev/video{int(source)}" if source.isascii() and source.isdigit() else source)
    try:
        address = urlsplit(source)
        return address.hostname, address.port, address.path.rstrip("/"), address.query
    except ValueError:
        return source
