"""The dealer school: exercises, marking and classes. Every answer key comes from `croupier.game`."""
