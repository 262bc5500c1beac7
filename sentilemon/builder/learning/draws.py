"""Chance that is the same in every run, for splitting and sampling data."""

import hashlib

_SEED = 2020


def draw(key: str) -> bytes:
    """Random bytes that depend on `key` alone. Sorting by them shuffles."""
    return hashlib.sha256(f"{_SEED}:{key}".encode()).digest()
