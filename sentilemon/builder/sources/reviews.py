"""The review corpus: texts, most of them with their writer's verdict."""

import lzma
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch
from sentilemon.builder.sources.sampling import Part, part_of

LABELLED_FILES = (catalogue.AMAZON_24_REVIEWS, catalogue.AMAZON_5_REVIEWS, catalogue.FILM_REVIEWS)
# "2 stars", "five-star", "3.5 out of 5", "8/10", "** 1/2". Any other "star" goes too, since it is mostly part of one.
_NUMBER = r"(?:\d+(?:\.\d+)?|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
_RATING = re.compile(
    rf"\b{_NUMBER} ?(?:/|out of) ?(?:4|5|10|four|five|ten)\b|\b(?:{_NUMBER}[ -]?)?stars?\b|(?<!\w)\*+(?!\w)",
    re.IGNORECASE,
)


class Review(NamedTuple):
    text: str
    is_positive: bool
    collection: str


class Line(msgspec.Struct):
    text: str
    label: str | None = None


def without_ratings(text: str) -> str:
    return _RATING.sub("", text)


def read_lines(file: SourceFile, part: Part) -> Iterator[tuple[int, Line]]:
    """The lines of one half of the file, with their numbers."""
    with lzma.open(fetch(file)) as lines:
        for row, line in enumerate(lines, 1):
            if part_of(f"{file.path}:{row}") is part:
                yield row, msgspec.json.decode(line, type=Line)


def read_reviews(file: SourceFile, part: Part) -> dict[int, Review]:
    """Those that are positive or negative, by line number."""
    collection = PurePosixPath(file.path).name.partition(".")[0]
    return {
        row: Review(line.text.replace("<br />", " "), line.label == "positive", collection)
        for row, line in read_lines(file, part)
        if line.label in ("positive", "negative")
    }
