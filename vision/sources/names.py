"""The cameras that are plugged in, by their makers' names."""

from pathlib import Path

from cv2_enumerate_cameras import enumerate_cameras, supported_backends

from vision.sources.systems import this_system

STABLE_PATHS = Path("/dev/v4l/by-id")
"""On Linux. Such a path still names its camera after the plugs have been changed round."""


def plugged_in() -> dict[str, str]:
    """Each name, by the source to give for it."""
    backend, stable = this_system().backend, {str(path.resolve()): str(path) for path in STABLE_PATHS.glob("*")}
    found = enumerate_cameras(backend) if backend in supported_backends else []
    return {stable.get(str(each.path), str(each.index)): each.name for each in sorted(found, key=lambda it: it.index)}
