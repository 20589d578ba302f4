"""Rebuild the shipped weights from a seed. Stop it at any time; the same command carries on where it stopped."""

import argparse
import sys
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np

from models.measure.__main__ import COUNTS, recalibrate
from models.render.art import ArtMissing, load_art
from vision.read.weights import NETWORKS


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m models.train", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=NETWORKS, default=NETWORKS)
    parser.add_argument("--work", type=Path, default=Path("training"), help="where checkpoints are kept")
    parser.add_argument("--out", type=Path, default=Path("models/weights"), help="where the .onnx files go")
    parser.add_argument("--start", type=Path, help="a folder of .onnx files to begin from, instead of from nothing")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--steps", type=int, help="instead of each recipe's own")
    parser.add_argument("--rate", type=float, help="the peak learning rate, instead of each recipe's own")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--larger", type=int, default=1, help="batches this many times the size, for a GPU")
    parser.add_argument("--workers", type=int, default=0, help="processes that render beside the one that trains")
    options = parser.parse_args()
    if not all(map(find_spec, ("ultralytics", "onnx", "resvg_py"))):
        parser.exit(2, 'Training needs the train extra; run: pip install ".[train]"\n')
    try:
        art = load_art(options.work / "art")
    except ArtMissing as missing:
        parser.exit(2, f"{missing}\n")

    import torch

    from models.train.loop import export, train
    from models.train.recipes import RECIPES

    options.out.mkdir(parents=True, exist_ok=True)
    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    for name in options.only:
        recipe = RECIPES[name]
        recipe = replace(recipe, steps=options.steps or recipe.steps, rate=options.rate or recipe.rate)
        recipe = replace(recipe, batch=recipe.batch * options.larger, fresh=recipe.fresh * options.larger)
        start = options.start and options.start / f"{name}.onnx"
        network = train(recipe, art, options.work / f"{name}.pt", options.seed, start, options.workers)
        example, _ = recipe.sample(recipe.studio(art, np.random.default_rng(options.seed)))
        export(network, example, options.out / f"{name}.onnx")
    if set(options.only) == set(NETWORKS):
        held_out = load_art(options.work / "art", held_out=True)
        recalibrate(
            options.out, held_out, min(options.steps or COUNTS["calibrate"], COUNTS["calibrate"]), options.seed + 1
        )
    return 0


if __name__ == "__main__":
    sys.exit(main())
