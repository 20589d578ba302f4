"""Builds the plinth's parts with OpenSCAD, and reads them back."""

import json
import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]
"""x, y and z in millimetres, along the last axis."""

SOURCE = Path(__file__).with_name("plinth.scad")
PRINTED = ("head", "deck", "bay", "lid", "ramp", "toe")


class PlinthError(Exception):
    """Its text is one line: the size that is wrong and what to do."""


@dataclass(frozen=True)
class Sizes:
    """In millimetres, as plinth.scad names and derives them."""

    top: float
    distance: float
    crest: float
    foot: float
    window: list[float]
    window_y: float
    card: list[float]
    card_margin: float
    step: float
    """How far above the deck a card leaves the lip."""


def build(part: str, folder: Path, changes: Iterable[str] = ()) -> tuple[Points, Sizes]:
    """Writes the part's STL file, and gives its triangles. A change is written as in the model: `slope=15`."""
    file = folder / f"{part}.stl"
    known = re.findall(r"^(\w+) =", SOURCE.read_text().partition("[Hidden]")[0], re.MULTILINE)
    command = ["openscad", "--hardwarnings", "--export-format", "asciistl", "-o", str(file), str(SOURCE)]
    for change in (*changes, f'part="{part}"'):
        if change.partition("=")[0].strip() not in known:
            raise PlinthError(f"{change}: no such size; write NAME=VALUE with one of {', '.join(known[1:])}")
        command += ["-D", change]
    try:
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    except FileNotFoundError:
        raise PlinthError("openscad was not found; install OpenSCAD and put it on the PATH") from None
    complaint = re.search(r"(?:ERROR|WARNING): (?:Assertion .* failed: \"(.*)\"|.*)", done.stderr)
    sizes = re.search(r"sizes (\{.*\})", done.stderr)
    if complaint or done.returncode or not sizes:
        raise PlinthError((complaint[1] or complaint[0]) if complaint else f"{part}: OpenSCAD could not build it")
    corners = np.array(re.findall(r"vertex (\S+) (\S+) (\S+)", file.read_text()), float)
    return corners.reshape(-1, 3, 3), Sizes(**json.loads(sizes[1].replace("\\", "")))
