"""Assemble an edition, carry labels across wordnets, and compare editions."""
