"""Turns what the cameras saw and what the croupier pressed into entries."""
