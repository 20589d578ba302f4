"""The pit's routes and its page."""
