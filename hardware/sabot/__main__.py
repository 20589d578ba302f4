"""`python -m hardware.sabot FOLDER [NAME=VALUE]...` builds the plinth's STL files and checks its lines of sight."""

import argparse
from pathlib import Path

import numpy as np

from hardware.sabot.model import PRINTED, PlinthError, build
from hardware.sabot.sight import eyes, glimpses, positions


def main() -> None:
    parser = argparse.ArgumentParser("python -m hardware.sabot", description="Build the plinth and check it.")
    parser.add_argument("folder", type=Path, help="where to write the STL files")
    parser.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="a size from the top of plinth.scad")
    asked = parser.parse_args()
    try:
        asked.folder.mkdir(parents=True, exist_ok=True)
        built = [build(part, asked.folder, asked.changes) for part in (*PRINTED, "sabot")]
    except (PlinthError, OSError) as error:
        parser.exit(2, f"{error}\n")
    solids, sizes = np.concatenate([triangles for triangles, _ in built]), built[0][1]
    width, length, _ = np.ptp(solids.reshape(-1, 3), axis=0)
    print(f"To print, in {asked.folder}: {', '.join(PRINTED)}. Together they are {length:.0f} by {width:.0f} mm.")
    print(f"The window is {sizes.top:.0f} mm above the cloth and {sizes.distance:.0f} mm from the lens.")
    if glimpse := next(glimpses(solids, sizes), None):
        parser.exit(1, f"Do not use it: {glimpse}.\n")
    print(f"None of {len(eyes())} eyes sees the face in any of {len(list(positions(sizes)))} positions.")


if __name__ == "__main__":
    main()
