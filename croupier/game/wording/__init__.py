"""What the table says and asks."""
