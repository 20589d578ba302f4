"""Entries, logs and sheets, to and from text."""
