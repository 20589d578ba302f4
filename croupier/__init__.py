"""The assistant for a Chemin de Fer table."""

__version__ = "0.1.0"
