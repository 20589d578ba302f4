"""The games that the school teaches."""

from croupier.config.wordings import house_words
from croupier.game.house import HOUSES
from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text

USUAL_RULES: dict[GameName, House] = {"chemin-de-fer": HOUSES["standard"], "punto-banco": HOUSES["punto-banco"]}
"""A game has the same skills and the same misdeals under any other rules."""


def worded(text: Text, house: House) -> Text:
    """In the house's words and its game's."""
    return text.reworded(house_words(house))
