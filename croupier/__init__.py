"""The assistant for a Chemin de Fer table."""

from croupier import locales
from croupier.game.text import Text

__version__ = "0.1.0"

Text.locales = locales
