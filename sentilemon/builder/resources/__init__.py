"""Readers of the lexical resources that feed features. Each returns None if the user has not supplied its file."""
