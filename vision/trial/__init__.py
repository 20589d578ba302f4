"""Proves a camera on one pack in a known order.

dealt   the cards that a watcher's events tell of
marks   how they compare with the pack
gauge   what the frames say of the causes
"""
