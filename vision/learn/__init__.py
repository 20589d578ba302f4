"""Teaches the reader a deck from one pack in a known order."""
