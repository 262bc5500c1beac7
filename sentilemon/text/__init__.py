"""Apply the lexicon to running text."""
