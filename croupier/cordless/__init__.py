"""Cameras with no cable: a phone that sends frames, and a sabot that sends sightings.

Each has an encrypted port of its own, apart from the console's, and nothing else is served there. So whoever holds a
camera's pass can do nothing but be that camera, and the console can stay on loopback.
"""
