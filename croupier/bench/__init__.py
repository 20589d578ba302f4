"""Benchmarks, on films rendered from the deck of our own drawing."""
