"""What the table keeps, and what is read back from it: journal, pictures, review, ledger and exports."""
