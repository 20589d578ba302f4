"""Finds the house that the user named: one that ships, or a file."""

import os
from pathlib import Path

from croupier.config.files import read_text
from croupier.game.house import HOUSES
from croupier.game.house_file import parse_house
from croupier.game.notation.keywords import word
from croupier.game.rules.house import House
from croupier.game.text import Refused, nearest


def read_house(name: str, folder: Path = Path()) -> House:
    if (known := word(name).replace("_", "-")) in HOUSES:
        return HOUSES[known]
    path = folder / os.path.expanduser(name)  # noqa: PTH111, since Path's own raises for an unknown user.
    if known.replace("-", "").isalnum() and not os.path.exists(path):  # noqa: PTH110, likewise for a long name.
        raise Refused(f"{name}: no such house or file. Did you mean '{nearest(name, HOUSES)}'?")
    try:
        return parse_house(read_text(path), path.stem)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None
