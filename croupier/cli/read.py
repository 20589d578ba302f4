"""`croupier read`: the cards in photos."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from croupier.cli.failure import BAD_INPUT, fail, warn
from croupier.cli.model import Model, load_reader
from croupier.cli.options import JsonFlag

if TYPE_CHECKING:
    from vision.read.detector import CardSeen


def _report(name: str, seen: "list[CardSeen]", as_json: bool) -> str:
    faces = [card for card in seen if card.side == "face"]
    backs, stops = (sum(card.side == side for card in seen) for side in ("back", "stop"))
    if as_json:
        cards = [{"card": card.card, "confidence": round(card.confidence, 4)} for card in faces]
        return json.dumps({"file": name, "cards": cards, "backs": backs, "stop_cards": stops})
    others = [f"{backs} face down"] * bool(backs) + ["the stop card"] * bool(stops)
    return f"{name}: " + ", ".join([" ".join(card.card for card in faces) or "no card face up", *others])


def _save(picture: bytes, folder: Path, stem: str) -> None:
    """Never over another file: two photos may share a name, and the folder may be their own."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path, copy = folder / f"{stem}.jpg", 1
        while path.exists():
            copy += 1
            path = folder / f"{stem}-{copy}.jpg"
        path.write_bytes(picture)
    except OSError as error:
        fail(f"{folder}: cannot be written to ({error.strerror}); give another folder to --save")


def read(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos of cards.")],
    as_json: JsonFlag = False,
    save: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw what was seen, into this folder.")] = None,
    model: Model = None,
) -> None:
    """Read the cards in photos.

    Example: croupier read table.jpg --save seen
    """
    reader = load_reader(model)
    from vision.errors import VisionError
    from vision.read.draw import annotate
    from vision.sources.photos import jpeg, open_photo

    failed = False
    for name in images:
        try:
            picture = open_photo(Path(name))
        except VisionError as error:
            failed = True
            warn(str(error))
            if as_json:
                print(json.dumps({"file": name, "cards": [], "error": str(error)}), flush=True)
            continue
        seen = reader.read(picture)
        print(_report(name, seen, as_json), flush=True)
        if save:
            _save(jpeg(annotate(picture, seen), longest=2000), save, Path(name).stem)
    if failed:
        raise typer.Exit(BAD_INPUT)
