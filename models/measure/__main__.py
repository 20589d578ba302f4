"""Measure the weights on rendered decks left out of training, or fit their calibration there."""

import argparse
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path

import cv2

from models.measure import calibrate, cuts, hands, learning, passages
from models.render.art import Art, ArtMissing, load_art
from vision.read.reader import Reader
from vision.read.weights import CALIBRATION_FORMAT, Calibration

COUNTS = {
    "calibrate": 3000,
    "passages": 10000,
    "traced": 2000,
    "oddities": 1000,
    "cuts": 200,
    "limits": 40,
    "learn": 3,
    "decks": 100,
}


def recalibrate(folder: Path, art: Art, count: int, seed: int) -> None:
    heats = calibrate.temperatures(Reader(folder, calibration=Calibration()), art, count, seed)
    results = list(calibrate.readings(Reader(folder, calibration=Calibration(*heats, threshold=0)), art, count, seed))
    for low, high in pairwise((0, 0.6, 0.9, 0.99, 0.999, 1.001)):
        band = [right for confidence, right in results if low <= confidence < high]
        print(f"confidence {low} to {min(high, 1)}: {sum(band)} of {len(band)} right")
    text = json.dumps({"format": CALIBRATION_FORMAT} | asdict(Calibration(*heats, calibrate.threshold(results))))
    (folder / "calibration.json").write_text(f"{text}\n")
    print(text)


def _add_up(rigs: Iterable[Counter[str]]) -> None:
    """Prints the total so far after every 25 rigs, and at the end."""
    total = Counter[str]()
    for number, marks in enumerate(rigs):
        if number and not number % 25:
            print(json.dumps(total, sort_keys=True), flush=True)
        total.update(marks)
    print(json.dumps(total, sort_keys=True))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m models.measure", description=__doc__)
    parser.add_argument("what", choices=COUNTS)
    parser.add_argument("--count", type=int, help=f"cards, cuts, photos of each deck or packs; by default {COUNTS}")
    parser.add_argument("--weights", type=Path, default=Path("models/weights"))
    parser.add_argument("--work", type=Path, default=Path("training"), help="where rasterised art is kept")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    count = options.count or COUNTS[options.what]
    if options.what == "learn":
        for seed in range(options.seed, options.seed + count):
            print(json.dumps(learning.before_and_after(seed)), flush=True)
        return
    try:
        art = load_art(options.work / "art", held_out=True)
    except ArtMissing as missing:
        parser.exit(2, f"{missing}\n")
    if options.what == "calibrate":
        recalibrate(options.weights, art, count, options.seed)
    elif options.what == "passages":
        _add_up(passages.varied(Reader(options.weights), art, count, options.seed))
    elif options.what in ("traced", "oddities"):
        from models.measure import traced

        _add_up(traced.varied(Reader(options.weights), art, count, options.seed, odd=options.what == "oddities"))
    elif options.what == "cuts":
        _add_up(cuts.varied(Reader(options.weights), art, count, options.seed))
    elif options.what == "decks":
        reader = Reader(options.weights)
        print(json.dumps({deck: hands.marks(reader, art, deck, count, options.seed) for deck in hands.DECKS}, indent=2))
    else:
        for name, amount, marks in passages.limits(Reader(options.weights), art, count, options.seed):
            print(json.dumps({name: round(amount, 4)} | marks), flush=True)


if __name__ == "__main__":
    main()
