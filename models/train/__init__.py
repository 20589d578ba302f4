"""Trains and exports the four networks. Run `python -m models.train --help`; it needs the `train` extra."""
