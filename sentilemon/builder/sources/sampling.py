"""Samples and splits of data that are the same in every run."""

import hashlib
from enum import StrEnum

_SEED = 2020


class Part(StrEnum):
    """The halves of a data set: one to develop on, and one to report."""

    DEVELOPMENT = "development"
    TEST = "test"


def stable_hash(key: str) -> bytes:
    """Random bytes that depend on `key` alone. Sorting by them shuffles."""
    return hashlib.sha256(f"{_SEED}:{key}".encode()).digest()


def part_of(key: str) -> Part:
    """Items that share a key, such as the phrases of one verb, fall in the same half."""
    return Part.TEST if stable_hash(key)[-1] % 2 else Part.DEVELOPMENT
