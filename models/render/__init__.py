"""Draws cards, tables and sabots. Only `art` needs anything installed."""
