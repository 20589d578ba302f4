"""The demo's shoe, which it plays again and again: the cards that leave the sabot, and the presses between them."""

from croupier.game.notation.parsing import parse_line

_LINES = (
    "4H KS AD 3C carte show:B P:7S B:6D show:P  # Both draw.",
    "6H 3S KD QC carte show:B P:5S              # A misdeal: the Player takes a card on six.",
    "9C 7D 10H JS show:P show:B                 # A natural, and the sabot passes.",
    "9S 9C AC 6D carte show:B P:JC show:P       # The Banker stands on five.",
    "JC 3C 7S 3S non show:B show:P              # Neither draws.",
    "KC 4S 7D 3S carte show:B P:2D              # No card is due, so the table asks where this one went.",
    "2H QD AH 4C carte show:B P:9D B:AS         # The same for a Banker who must stand.",
    "5H 2C JS 2D non show:B B:3H show:P         # The Player chooses to stand on five.",
    "JS QC stop 9H 8D show:P show:B             # The stop card. The Banker loses, so the next shoe has a new bank.",
)
SHOE = tuple(map(parse_line, _LINES))
"""Each coup's entries. A card and `stop` are drawn past the camera; a card's hand is told only if the table asks."""
