"""Rebuild the network that follows cards past the sabot's lip. It wants a GPU, and runs very slowly without."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path

import cv2

from models.render.art import ArtMissing, load_art
from vision.read.weights import LIP


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.lip", description=__doc__)
    parser.add_argument("--minutes", type=float, default=40, help="of training; with 0, --start is only exported")
    parser.add_argument("--start", type=Path, help="a checkpoint to go on from, such as models/lip/shipped.pt")
    parser.add_argument("--work", type=Path, default=Path("training"), help=f"where the art and {LIP}.pt are kept")
    parser.add_argument("--out", type=Path, default=Path("models/weights"), help="where the .onnx file goes")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=2e-3, help="the peak learning rate")
    parser.add_argument("--cards", type=int, default=21000, help="printed to deal from, at 230 kB each")
    parser.add_argument("--rigs", type=int, default=96, help="learnt from at once")
    parser.add_argument("--workers", type=int, default=max(1, (os.cpu_count() or 1) - 2), help="that plan the pulls")
    options = parser.parse_args()
    if not all(map(find_spec, ("torch", "numba", "onnx", "resvg_py"))):
        parser.exit(2, 'Training needs the train extra; run: pip install ".[train]"\n')
    if options.start and not options.start.is_file():
        parser.exit(2, f"{options.start}: no such checkpoint; check the name\n")
    try:
        art = load_art(options.work / "art")
    except ArtMissing as missing:
        parser.exit(2, f"{missing}\n")

    import torch

    from models.lip.compiled import ON_GPU
    from models.lip.export import export
    from models.lip.network import LipNet
    from models.lip.train import Recipe, train

    if torch.cuda.is_available() and not ON_GPU:
        parser.exit(2, "The ray tracer cannot use this GPU yet; run: pip install numba-cuda\n")
    cv2.setNumThreads(1)
    torch.manual_seed(options.seed)
    network = LipNet()
    if options.start:
        network.load_state_dict(torch.load(options.start, "cpu"))
    if options.minutes > 0:
        recipe = Recipe(60 * options.minutes, options.rate, options.cards, options.rigs, options.workers, options.seed)
        train(network, art, recipe, options.work / f"{LIP}.pt")
    options.out.mkdir(parents=True, exist_ok=True)
    export(network.cpu(), options.out / f"{LIP}.onnx")


if __name__ == "__main__":
    main()
