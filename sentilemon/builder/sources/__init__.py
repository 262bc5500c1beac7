"""Declare, download and read outside data."""
