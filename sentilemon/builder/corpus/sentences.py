"""Read a shard's parses as sentences of plain lists, which is many times faster than walking spaCy's tokens."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray


class Sentence(Struct, frozen=True, gc=False):
    """Parallel lists, with one item for each token."""

    words: list[str]
    lemmas: list[str]  # in lower case
    tags: list[str]  # Penn Treebank's: VBD
    pos: list[str]  # Universal Dependencies': VERB
    heads: list[int]  # positions in the sentence; the root is its own head
    deps: list[str]  # spaCy's English labels: dobj
    spaces: list[bool]  # whether a space follows

    def children(self, position: int) -> list[int]:
        return [child for child, head in enumerate(self.heads) if head == position and child != position]

    @property
    def text(self) -> str:
        return "".join([word + " " * space for word, space in zip(self.words, self.spaces, strict=True)]).rstrip()


def read_sentences(parses: bytes) -> Iterator[Sentence]:
    """The sentences of a serialized `DocBin`."""
    from spacy.attrs import IDS
    from spacy.parts_of_speech import NAMES
    from spacy.strings import get_string_id
    from spacy.tokens import DocBin

    shard = DocBin().from_bytes(parses)
    columns = dict(zip(shard.attrs, np.concatenate(shard.tokens).T, strict=True))
    strings = {get_string_id(string): string for string in shard.strings}
    words, tags, deps = (_decoded(columns[IDS[name]], strings) for name in ("ORTH", "TAG", "DEP"))
    lemmas = _decoded(columns[IDS["LEMMA"]], {key: string.lower() for key, string in strings.items()})
    pos = _decoded(columns[IDS["POS"]], NAMES)
    spaces = np.concatenate(shard.spaces).ravel().tolist()

    heads_in_shard = np.arange(len(words)) + columns[IDS["HEAD"]].astype(np.int64)
    bounds = _sentence_bounds(heads_in_shard)
    heads = (heads_in_shard - np.repeat(bounds[:-1], np.diff(bounds))).tolist()
    for start, end in pairwise(bounds.tolist()):
        span = slice(start, end)
        yield Sentence(words[span], lemmas[span], tags[span], pos[span], heads[span], deps[span], spaces[span])


def _decoded(column: NDArray[np.uint64], strings: Mapping[int, str]) -> list[str]:
    return list(map(strings.__getitem__, column.tolist()))


def _sentence_bounds(heads: NDArray[np.int64]) -> NDArray[np.int64]:
    """Where the sentences start, and where the last one ends: the places that no dependency reaches across."""
    positions = np.arange(len(heads))
    reach = positions.copy()
    np.maximum.at(reach, np.minimum(positions, heads), np.maximum(positions, heads))
    return np.concatenate([[0], np.flatnonzero(np.maximum.accumulate(reach) == positions) + 1])
