"""Slips as readings. The game acts on what the readings with the fewest slips agree on, and asks where they differ.

window      the cards and presses since the last sure point
courses     one coup as a reading has it, going through its order of play
meanings    the moments that a press can stand for, and what each costs
readings    the search for the readings with the fewest slips
agreement   what follows for the game
"""
