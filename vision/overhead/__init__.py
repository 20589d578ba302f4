"""Follows cards on the cloth, seen from above."""
