"""Spans of a text, by their offsets."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol, Self


class HasOffsets(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Offsets(NamedTuple):
    """A stretch of text, in code points."""

    start: int
    end: int

    @classmethod
    def parse(cls, written: str) -> Self:
        """Read `start:end`."""
        return cls(*map(int, written.split(":")))

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def overlaps(self, other: HasOffsets) -> bool:
        return self.start < other.end and other.start < self.end

    def is_within(self, other: HasOffsets) -> bool:
        return other.start <= self.start and self.end <= other.end


def word_offsets(text: str, words: Iterable[str]) -> Iterator[Offsets]:
    """Where each of `words` stands in `text`, which holds them in this order."""
    end = 0
    for word in words:
        start = text.index(word, end)
        end = start + len(word)
        yield Offsets(start, end)


def occurrences(words: str, text: str) -> list[Offsets]:
    """Where `words` stand in `text` as whole words, in any case."""
    pattern = rf"(?<!\w){re.escape(words)}(?!\w)"
    return [Offsets(*found.span()) for found in re.finditer(pattern, text, re.IGNORECASE)]
