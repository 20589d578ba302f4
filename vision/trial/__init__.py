"""Proves a camera on one pack in a known order.

dealt    the cards that a watcher's events tell of, and those that `pile` finds
marks    how they compare with the pack
gauge    what the frames measure, with the help of `passing` at the sabot, `lying` from above, and `ink` for both
causes   which of those measures are bad enough to explain a failure
"""
