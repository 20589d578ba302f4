"""What `croupier` alone offers: starting the other commands from a page, and a shortcut on the desktop."""
