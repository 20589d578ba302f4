"""The assistant for a Chemin de Fer table."""

from croupier import locales
from croupier.game.text import Text

__version__ = "0.2.0"

Text.locales = locales
