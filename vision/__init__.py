"""Pixels in, cards seen out. Knows no rules: it must be able to see a wrong draw."""
