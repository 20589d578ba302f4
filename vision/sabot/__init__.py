"""Counts and reads the cards that leave a sabot."""
