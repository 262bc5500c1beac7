"""Dumps and the triple store. Each is made on first need."""
