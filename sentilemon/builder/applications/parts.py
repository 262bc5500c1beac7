"""The fixed split of every data set into a part to develop on and a part to report."""

import hashlib
from enum import StrEnum

_SEED = 2020


class Part(StrEnum):
    DEVELOPMENT = "development"
    TEST = "test"


def draw(key: str) -> bytes:
    """Random bytes that depend on `key` alone. Sorting by them shuffles."""
    return hashlib.sha256(f"{_SEED}:{key}".encode()).digest()


def part_of(key: str) -> Part:
    """Items that share a key, such as the phrases of one verb, fall in the same half."""
    return Part.TEST if draw(key)[-1] % 2 else Part.DEVELOPMENT
