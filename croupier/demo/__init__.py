"""A table that plays by itself, from rendered pixels to calls and lamps."""
