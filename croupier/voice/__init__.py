"""The calls, spoken offline."""
