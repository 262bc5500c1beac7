"""The fixed split of every data set into a part to develop on and a part to report."""

from enum import StrEnum

from sentilemon.builder.learning.draws import draw


class Part(StrEnum):
    DEVELOPMENT = "development"
    TEST = "test"


def part_of(key: str) -> Part:
    """Items that share a key, such as the phrases of one verb, fall in the same half."""
    return Part.TEST if draw(key)[-1] % 2 else Part.DEVELOPMENT
