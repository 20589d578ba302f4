"""Wanted lamp states to bytes, and bytes to button presses. Knows no cards."""
