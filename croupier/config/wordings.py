"""The words that a house uses in place of the usual ones: its own, and those of its game."""

from functools import cache

from croupier import locales
from croupier.game.rules.house import House
from croupier.game.rules.order import GameName
from croupier.game.text import Text

Rewordings = tuple[tuple[str, Text], ...]
TITLES: dict[GameName, str] = {"chemin-de-fer": "Chemin de Fer", "punto-banco": "Punto banco"}
"""Each game's name, which is the same in every language."""


def house_words(house: House) -> Rewordings:
    """Gives what `Text.reworded` takes. The house's own come first, and so prevail."""
    return house.calls + game_words(house.game)


@cache
def game_words(game: GameName) -> Rewordings:
    languages = locales.languages()
    messages = {message for language in languages for message in locales.game_messages(game, language)}
    return tuple(
        (message, Text({language: locales.translate_in(game, message, language) for language in languages}))
        for message in sorted(messages)
    )
