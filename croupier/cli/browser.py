"""Opens a page in the user's own browser."""

import os
import sys
import threading
import webbrowser

_SCREENS = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
"""On a Linux with none of these variables, Python would start a text browser over our own lines."""


def open_page(url: str) -> threading.Thread:
    """On a thread of its own, since some browsers return only when they are closed."""
    has_a_screen = sys.platform != "linux" or any(map(os.environ.get, _SCREENS))
    (opening := threading.Thread(target=lambda: has_a_screen and webbrowser.open(url), daemon=True)).start()
    return opening
