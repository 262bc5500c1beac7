"""MAGPIE: sentences whose idioms people labelled as figurative or literal (Haagsma, Bos and Nissim, 2020)."""

import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from statistics import fmean
from typing import NamedTuple

from sentilemon.builder.sources import catalogue
from sentilemon.builder.sources.downloads import fetch

# MAGPIE writes "keep your head" where dictionaries write "keep one's head".
_DICTIONARY_SLOTS = {"your": "one's", "yourself": "oneself"}


class IdiomUse(NamedTuple):
    sentence: str
    idiom: str  # in dictionary form
    is_figurative: bool
    variant: str  # how the use differs from the dictionary form: identical, inflection, insertion-other, ...
    keywords: tuple[int, ...]  # the positions of the idiom's content words in `sentence.split()`
    tags: tuple[str, ...]  # the universal part of speech of each word of `sentence.split()`


def read_magpie() -> Iterator[IdiomUse]:
    with lzma.open(fetch(catalogue.MAGPIE_SENTENCES), "rt", encoding="utf-8") as lines:
        for line in lines:
            sentence, mask, idiom, usage, variant, tags = line.rstrip("\n").split("\t")
            yield IdiomUse(
                sentence=sentence,
                idiom=" ".join(_DICTIONARY_SLOTS.get(word, word) for word in idiom.split()),
                is_figurative=usage == "figurative",
                variant=variant,
                keywords=tuple(position for position, flag in enumerate(mask.split()) if flag == "1"),
                tags=tuple(tags.split()),
            )


def verbal_idioms(uses: Iterable[IdiomUse]) -> dict[str, int]:
    """The idioms that mostly begin with a verb, each with the number of its figurative uses."""
    by_idiom = defaultdict(list)
    for use in uses:
        by_idiom[use.idiom].append(use)
    return {
        idiom: sum(use.is_figurative for use in uses)
        for idiom, uses in by_idiom.items()
        if fmean(map(_begins_with_verb, uses)) >= 0.5
    }


def _begins_with_verb(use: IdiomUse) -> bool:
    return any(use.tags[position] in ("VERB", "AUX") for position in use.keywords[:1])
