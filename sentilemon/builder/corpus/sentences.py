"""Parse a shard with spaCy, and read the parses as plain lists, which is much faster than spaCy's tokens."""

import importlib.metadata
import threading
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sentilemon.errors import SourceError

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"
_ATTRIBUTES = ["ORTH", "LEMMA", "TAG", "POS", "HEAD", "DEP"]
_parser_lock = threading.Lock()  # a Dask worker may have threads, and they would share a memory zone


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


def installed_model() -> str:
    """The model's name and version, which name the cache of its parses."""
    try:
        return f"{MODEL}-{importlib.metadata.version(MODEL)}"
    except importlib.metadata.PackageNotFoundError:
        raise SourceError(
            f"Parsing a corpus needs spaCy's model {MODEL}. On every machine that takes part, run: "
            f"python -m spacy download {MODEL}"
        ) from None


@cache
def _pipeline() -> "Language":
    import spacy

    return spacy.load(MODEL, exclude=["ner"])


def parse_shard(texts: list[str], model: str) -> bytes:
    """The shard's parses as a serialized `DocBin`. `model` is the client's `installed_model`, which has to match."""
    from spacy.tokens import DocBin

    if installed_model() != model:
        raise SourceError(f"A worker has {installed_model()}, not {model}. Install the same version everywhere.")
    parses = DocBin(attrs=_ATTRIBUTES)
    # The zone frees the shard's strings, so that a worker's memory stays flat.
    with _parser_lock, _pipeline().memory_zone():
        for doc in _pipeline().pipe(texts, batch_size=32):
            parses.add(doc)
        return parses.to_bytes()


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
    """Where the sentences start, and where the last one ends: the positions that no dependency crosses."""
    positions = np.arange(len(heads))
    reach = positions.copy()
    np.maximum.at(reach, np.minimum(positions, heads), np.maximum(positions, heads))
    return np.concatenate([[0], np.flatnonzero(np.maximum.accumulate(reach) == positions) + 1])
