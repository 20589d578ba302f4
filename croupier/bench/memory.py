"""A process's own peak memory. On Linux getrusage would count its parent's peak too."""

from pathlib import Path


def peak_mb() -> float | None:
    """None where the system does not tell."""
    status = Path("/proc/self/status")
    if not status.exists():
        return None
    return round(int(status.read_text().split("VmHWM:")[1].split()[0]) / 1024, 1)
