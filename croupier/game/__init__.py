"""Chemin de Fer itself: frozen values and pure functions, with no I/O, clock or third-party import."""
