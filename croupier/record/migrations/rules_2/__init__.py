"""The rules of release 971e107, frozen: they exist to replay its journals once, and must never change.

This is that release's `croupier.game`, whose source explains each rule, without its words and its refusals: a journal
holds only entries that were taken. Nothing here may import today's game.
"""
