"""Brings what earlier releases stored up to date. Nothing here imports today's rules, so they are free to change."""
