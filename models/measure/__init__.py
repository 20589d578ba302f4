"""Measures the weights on rendered decks left out of training. Run `python -m models.measure --help`."""
