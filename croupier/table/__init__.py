"""The live table: entries in, a journal, and outputs that are functions of the public view alone."""
