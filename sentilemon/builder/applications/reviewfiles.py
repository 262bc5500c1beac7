"""Samples of the review corpus: whole reviews with their writers' verdicts, and sentences with common shifter verbs."""

import csv
import lzma
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

import msgspec

from sentilemon.builder.applications.cache import cached
from sentilemon.builder.applications.offsets import Offsets
from sentilemon.builder.applications.parts import Part, part_of
from sentilemon.builder.learning.draws import draw
from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.catalogue import SourceFile
from sentilemon.builder.sources.downloads import fetch
from sentilemon.home import PACKAGE_DATA

VERB_LABELS = PACKAGE_DATA / "evaluation" / "common-verbs.csv"
LABELLED_FILES = (catalogue.AMAZON_24_REVIEWS, catalogue.AMAZON_5_REVIEWS, catalogue.FILM_REVIEWS)
_REVIEWS_PER_LABEL = 1_000  # of each file


class Review(NamedTuple):
    text: str
    is_positive: bool
    collection: str


class VerbUse(NamedTuple):
    sentence: str
    verb: Offsets
    shifted: Offsets | None  # what the verb shifts in this sentence, if anything


class _Line(msgspec.Struct):
    text: str
    label: str | None = None


def all_reviews(file: SourceFile, part: Part) -> Iterator[Review]:
    """Every positive or negative review of the file's part."""
    return (review for _, review in _numbered_reviews(file, part))


def labelled_reviews(part: Part) -> list[Review]:
    """As many positive as negative reviews from each file that has labels."""
    return [review for file in LABELLED_FILES for review in _sample(file, part)]


def verb_uses(part: Part) -> list[VerbUse]:
    """The model-labelled sentences. The package holds their places and labels, and the corpus their text."""
    labels = list(csv.DictReader(VERB_LABELS.read_text(encoding="utf-8").splitlines()))

    def read() -> Iterator[VerbUse]:
        for file in LABELLED_FILES:
            wanted = {int(label["row"]): label for label in labels if label["file"] == file.path}
            for row, line in _lines(file, part) if wanted else ():
                if label := wanted.get(row):
                    shifted = Offsets.parse(label["shifted"]) if label["shifted"] else None
                    yield VerbUse(Offsets.parse(label["sentence"]).of(line.text), Offsets.parse(label["verb"]), shifted)

    return cached((LABELLED_FILES, labels, part), list[VerbUse], lambda: list(read()))


def _lines(file: SourceFile, part: Part) -> Iterator[tuple[int, _Line]]:
    with lzma.open(fetch(file)) as lines:
        for row, line in enumerate(lines, 1):
            if part_of(f"{file.path}:{row}") is part:
                yield row, msgspec.json.decode(line, type=_Line)


def _numbered_reviews(file: SourceFile, part: Part) -> Iterator[tuple[int, Review]]:
    collection = PurePosixPath(file.path).name.partition(".")[0]
    for row, line in _lines(file, part):
        if line.label in ("positive", "negative"):
            yield row, Review(line.text.replace("<br />", " "), line.label == "positive", collection)


def _sample(file: SourceFile, part: Part) -> list[Review]:
    def read() -> Iterator[Review]:
        shuffled = sorted(_numbered_reviews(file, part), key=lambda each: draw(f"{file.path}:{each[0]}"))
        for is_positive in (True, False):
            yield from [review for _, review in shuffled if review.is_positive is is_positive][:_REVIEWS_PER_LABEL]

    return cached((file, _REVIEWS_PER_LABEL, part), list[Review], lambda: list(read()))
