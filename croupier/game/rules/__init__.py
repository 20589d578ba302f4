"""What the cards are worth, who draws, and what has gone wrong. Nothing here knows of money or of entries."""
