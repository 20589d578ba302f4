"""The bank, the bets, and what each party gains by a coup."""
