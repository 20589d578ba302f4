"""Ultralytics reports usage and installs packages unless told not to."""

import os


def silence_ultralytics() -> None:
    """Call before importing it. Offline, it sends no events; the user's own settings file is left as it is."""
    os.environ.update(YOLO_OFFLINE="true", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
