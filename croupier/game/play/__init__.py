"""Entries, and the fold that takes a game from one entry to the next."""
