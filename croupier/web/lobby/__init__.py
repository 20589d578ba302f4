"""The page that `croupier` alone opens."""
