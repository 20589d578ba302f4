"""The houses that ship with the product, and the settings by which houses differ."""

from dataclasses import fields, replace

from croupier.game.rules.house import CENT, STANDARD, House

HOUSES = {
    "standard": STANDARD,
    "france": House("france", first_bank="seat", closing_sheet="france"),
    "punto-banco": House(
        "punto-banco",
        game="punto-banco",
        decks=8,
        choices="draw",
        opening_burn="turn",
        stop_card=14,
        after_stop_card="one-more",
        commission_step=CENT,
    ),
}
LIMITS = ("minimum_bank", "maximum_bank", "minimum_bet", "plaques", "override_limit")
SETTINGS = tuple(field.name for field in fields(House) if field.name not in ("name", "remedies", "calls", *LIMITS))
"""The rules that a coup log can change with `set:`."""


def settings_of(house: House) -> dict[str, str]:
    """Each setting as `set:` writes it."""
    return {key: str(getattr(house, key)).lower() for key in SETTINGS}


def as_chemin_de_fer(house: House) -> House:
    """The same house on the base that `punto-banco` was in release 971e107: Chemin de Fer with no choices."""
    usual = HOUSES["punto-banco"]
    inherited = {key: getattr(STANDARD, key) for key in SETTINGS if getattr(house, key) == getattr(usual, key)}
    return replace(replace(house, **inherited), choices="draw")
